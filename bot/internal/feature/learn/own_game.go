package learn

import (
	"context"

	"github.com/nimbot/nimbot/bot/internal/choose"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

const (
	doExplainGame ui.Verb = "explain" // the Arg is a view

	errNothingToExplain serve.Refusal = "nothing_to_explain"
)

// explainGame explains the position of the user's game, and asks which if they have several.
func (f feature) explainGame(ctx context.Context, r *serve.Request, frame ui.Frame) (serve.Reply, error) {
	if err := f.referee.Guard.CheckHelp(ctx, r.Player.ID); err != nil {
		return serve.Reply{}, err
	}
	all, err := choose.Find(ctx, f.referee, r, r.Player.ID)
	live := all.Live()
	switch m := live.Nearest(); {
	case err != nil:
		return serve.Reply{}, err
	case m != nil:
		message, err := f.explanation(ctx, r, r.Voice, m.Game().Position, frame)
		return serve.Private(message), err
	case len(live.Matches) == 0:
		return all.NoneFits(errNothingToExplain)
	}
	return live.Ask(choose.Question{Text: r.Voice.Say("games.ask_explain", nil), Action: func(m *referee.Match) ui.Action {
		return ui.Action{Verb: doExplainGame, Match: m.ID, Turn: m.Turn(), Arg: string(frame.View)}
	}}), nil
}

func (f feature) explainPicked(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	frame, known := r.Action.Frame()
	m, err := f.referee.Match(ctx, r.Action.Match)
	switch {
	case err != nil:
		return serve.Reply{}, err
	case !known:
		return serve.Reply{}, serve.ErrOutdated
	case m.Seat(r.Player.ID) == match.Nobody:
		return serve.Reply{}, match.ErrNotYourMatch
	case m.Status != match.Live, m.Turn() != r.Action.Turn: // it would count as a hint on another turn
		return serve.Reply{}, choose.ErrQuestionOver
	}
	message, err := f.explanation(ctx, r, r.Voice, m.Game().Position, frame)
	return r.Again(message), err
}
