package bot

import (
	"context"
	"time"

	"github.com/nimbot/nimbot/bot/present"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy/game"
)

// thinkingTime bounds the work on one explanation.
const thinkingTime = 2 * time.Second

func (b *Bot) explain(ctx context.Context, r *request) (reply, error) {
	position, err := b.subject(ctx, r)
	if err != nil {
		return reply{}, err
	}
	thinking, cancel := context.WithTimeout(ctx, thinkingTime)
	defer cancel()
	analysis, err := b.engine.Analyze(thinking, position)
	if err != nil {
		return reply{}, err
	}
	counted, err := b.referee.Consult(ctx, r.player.ID, position)
	if err != nil {
		return reply{}, err
	}
	text := r.voice.Summary(analysis)
	if counted {
		text += "\n" + r.voice.CountedAsHint()
	}
	return private(present.Message{Text: text}), nil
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
