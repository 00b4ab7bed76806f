package learn

import (
	"context"
	"errors"
	"time"

	"github.com/nimbot/nimbot/bot/internal/choose"
	"github.com/nimbot/nimbot/bot/internal/explain"
	"github.com/nimbot/nimbot/bot/internal/position"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee/guard"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

// thinkingTime bounds the work on one explanation.
const thinkingTime = 2 * time.Second

func (f feature) explain(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	frame := ui.Frame{View: ui.View(r.Option("view", string(ui.ViewSummary)))}
	if !r.Options.Has("position") {
		return f.explainGame(ctx, r, frame)
	}
	position, err := notation.Parse(position.Chosen(r.Options.String("position")))
	if err != nil {
		return serve.Reply{}, err
	}
	message, err := f.explanation(ctx, r, r.Voice, position, frame)
	return serve.Private(message), err
}

func (f feature) switchView(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	position, frame, err := f.recall(ctx, r)
	if err != nil {
		return serve.Reply{}, err
	}
	message, err := f.explanation(ctx, r, r.Voice, position, frame)
	if r.Action.Turn.Game == ui.Beside {
		return serve.Private(message), err
	}
	return r.Again(message), err
}

// acceptHelp lifts a warning of a spoiler, and shows the explanation that waited for that, if any.
func (f feature) acceptHelp(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	accepted, err := r.AcceptHelp(ctx)
	if err != nil || r.Action.Arg == "" {
		return r.Again(accepted), err
	}
	return f.switchView(ctx, r)
}

func (f feature) share(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	position, frame, err := f.recall(ctx, r)
	if err == nil {
		err = f.referee.Guard.CheckHelp(ctx, r.Player.ID)
	}
	if err == nil {
		err = f.referee.Guard.Ask(ctx, guard.Question{Player: r.Player.ID, Venue: r.Place.Venue(), Public: true, Positions: []game.Position{position}})
	}
	if err != nil {
		return serve.Reply{}, err
	}
	voice, err := r.AuthorVoice(ctx)
	if err != nil {
		return serve.Reply{}, err
	}
	frame.SharedBy = new(r.Player)
	if err := f.referee.People.TellApart(ctx, r.Place.TableOwner(), frame.SharedBy); err != nil {
		return serve.Reply{}, err
	}
	message, err := f.explanation(ctx, r, voice, position, frame)
	if err != nil {
		return serve.Reply{}, err
	}
	return r.Share(ctx, message, 10*time.Minute) // a teacher may want it again in the next lesson
}

func (f feature) playThis(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	position, _, err := f.recall(ctx, r)
	if err != nil {
		return serve.Reply{}, err
	}
	return choose.PlayBot(ctx, f.referee, r, doPlayAnyway, strategy.Medium, match.Terms{Setup: notation.Given(position)})
}

// recall returns what the pressed button of an explanation is about.
func (f feature) recall(ctx context.Context, r *serve.Request) (game.Position, ui.Frame, error) {
	frame, ok := r.Action.Frame()
	if !ok {
		return game.Position{}, frame, serve.ErrOutdated
	}
	setup, err := f.referee.Recall(ctx, frame.Bookmark)
	position, given := setup.Position()
	if err == nil && !given {
		err = serve.ErrOutdated
	}
	return position, frame, err
}

func (f feature) explanation(ctx context.Context, r *serve.Request, voice words.Voice, position game.Position, frame ui.Frame) (message ui.Message, err error) {
	if err := f.referee.Guard.CheckHelp(ctx, r.Player.ID); err != nil {
		return message, err
	}
	thinking, cancel := context.WithTimeout(ctx, thinkingTime)
	defer cancel()
	analysis, err := f.engine.Analyze(thinking, position)
	if err != nil {
		return message, err
	}
	if message, err = explain.Show(thinking, voice, f.engine, analysis, frame.View); err != nil {
		return message, err
	}
	frame.Playable = strategy.Playable(position) == nil
	if frame.Bookmark == "" {
		if frame.Bookmark, err = f.referee.Bookmark(ctx, notation.Given(position)); err != nil {
			return message, err
		}
	}
	// Last, so that only an explanation that is given counts as a hint.
	frame.Counted, err = f.referee.Consult(ctx, guard.Question{Player: r.Player.ID, Venue: r.Place.Venue(), Positions: []game.Position{position}})
	if spoiler, ok := errors.AsType[*guard.SpoilerError](err); ok && frame.SharedBy == nil {
		return serve.SpoilerWarning(voice, spoiler, frameArg(frame.View, frame.Bookmark)), nil
	}
	if err != nil {
		return message, err
	}
	return r.Permitted(voice, Framed(voice, message, frame)), nil
}
