package bot

import (
	"context"
	"slices"
	"time"

	"github.com/nimbot/nimbot/bot/present"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// thinkingTime bounds the work on one explanation.
const thinkingTime = 2 * time.Second

func (b *Bot) explain(ctx context.Context, r *request) (reply, error) {
	frame := present.Frame{View: present.View(r.option("view", string(present.ViewSummary)))}
	if !slices.Contains(present.Views(), frame.View) {
		return reply{}, present.ErrOutdated
	}
	position, err := b.subject(ctx, r)
	if err != nil {
		return reply{}, err
	}
	message, err := b.explanation(ctx, r, r.voice, position, frame)
	return private(message), err
}

// subject returns the position to explain: the one given, or that of the user's game.
func (b *Bot) subject(ctx context.Context, r *request) (game.Position, error) {
	if r.Options.Has("position") {
		return game.Parse(present.Chosen(r.Options.String("position")))
	}
	m, err := b.referee.Current(ctx, r.player.ID, r.place)
	if err != nil {
		return game.Position{}, err
	}
	if m.Game() == nil {
		return game.Position{}, match.ErrNotStarted
	}
	return m.Game().Position, nil
}

func (b *Bot) switchView(ctx context.Context, r *request) (reply, error) {
	position, frame, err := b.recall(ctx, r)
	if err != nil {
		return reply{}, err
	}
	message, err := b.explanation(ctx, r, r.voice, position, frame)
	return r.again(message), err
}

func (b *Bot) share(ctx context.Context, r *request) (reply, error) {
	position, frame, err := b.recall(ctx, r)
	if err != nil {
		return reply{}, err
	}
	voice, err := b.sharedVoice(ctx, r)
	if err != nil {
		return reply{}, err
	}
	frame.SharedBy = &r.player
	message, err := b.explanation(ctx, r, voice, position, frame)
	return public(message), err
}

func (b *Bot) playThis(ctx context.Context, r *request) (reply, error) {
	position, _, err := b.recall(ctx, r)
	if err != nil {
		return reply{}, err
	}
	return b.playFrom(ctx, r, position, strategy.Medium)
}

func (b *Bot) playFrom(ctx context.Context, r *request, position game.Position, level strategy.Level) (reply, error) {
	return r.newBoard(b.referee.Challenge(ctx, r.player, match.Bot(level), r.place, match.Terms{Setup: game.Given(position)}))
}

// recall returns what the pressed button of an explanation is about.
func (b *Bot) recall(ctx context.Context, r *request) (game.Position, present.Frame, error) {
	frame, ok := r.action.Frame()
	if !ok {
		return game.Position{}, frame, present.ErrOutdated
	}
	position, err := b.referee.Recall(ctx, frame.Bookmark)
	return position, frame, err
}

func (b *Bot) explanation(ctx context.Context, r *request, voice present.Voice, position game.Position, frame present.Frame) (message present.Message, err error) {
	if err := b.referee.CheckHelp(ctx, r.player.ID); err != nil {
		return message, err
	}
	thinking, cancel := context.WithTimeout(ctx, thinkingTime)
	defer cancel()
	analysis, err := b.engine.Analyze(thinking, position)
	if err != nil {
		return message, err
	}
	if message, err = voice.Explain(thinking, b.engine, analysis, frame.View); err != nil {
		return message, err
	}
	frame.Playable = b.engine.Playable(thinking, position) == nil
	if frame.Bookmark == "" {
		if frame.Bookmark, err = b.referee.Bookmark(ctx, position); err != nil {
			return message, err
		}
	}
	// Last, so that only an explanation that is given counts as a hint.
	if frame.Counted, err = b.referee.Consult(ctx, r.player.ID, position); err != nil {
		return message, err
	}
	return r.permitted(voice, voice.Framed(message, frame)), nil
}
