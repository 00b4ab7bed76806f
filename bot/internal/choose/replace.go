package choose

import (
	"context"
	"errors"

	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

// ErrQuestionOver refuses an answer to a question about a game that has changed since.
const ErrQuestionOver serve.Refusal = "question_over"

// BeforeReplacing starts a bot game with start, unless that would replace one in which the player has moved.
// Then it asks first, with a button of the given verb and argument, whose handler must be wrapped in [Confirmed].
func BeforeReplacing(ctx context.Context, ref *referee.Referee, r *serve.Request, verb ui.Verb, arg string, start serve.Handler) (serve.Reply, error) {
	if err := ref.Guard.CheckHelp(ctx, r.Player.ID); err != nil {
		return serve.Reply{}, err
	}
	old, err := ref.BotGame(ctx, r.Player.ID, r.Place)
	switch {
	case errors.Is(err, referee.ErrNoMatch), err == nil && !HasMoved(old.Game(), match.Host):
		return start(ctx, r)
	case err != nil:
		return serve.Reply{}, err
	}
	replace := ui.On(old, verb)
	replace.Arg = arg
	v := book.For(r.Voice)
	return serve.Private(ui.Message{Text: v.Say("games.ask_replace", v.Players(old)), Rows: []ui.Row{ui.Buttons(
		v.Button("replace", ui.Danger, replace),
		v.Button("keep_playing", ui.Quiet, ui.Action{Verb: ui.Nothing}),
	)}}), nil
}

// Confirmed runs start only while the player's bot game stands as it did when [BeforeReplacing] asked about it.
func Confirmed(ref *referee.Referee, start serve.Handler) serve.Handler {
	return func(ctx context.Context, r *serve.Request) (serve.Reply, error) {
		old, err := ref.BotGame(ctx, r.Player.ID, r.Place)
		switch {
		case errors.Is(err, referee.ErrNoMatch), err == nil && (old.ID != r.Action.Match || old.Turn() != r.Action.Turn):
			return serve.Reply{}, ErrQuestionOver
		case err != nil:
			return serve.Reply{}, err
		}
		return start(ctx, r)
	}
}

// HasMoved reports whether a seat has made a move in a game.
func HasMoved(g *match.Game, seat match.Seat) bool {
	return len(g.Plies) > 1 || len(g.Plies) == 1 && g.First == seat
}
