package choose

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy"
)

// ErrQuestionOver refuses an answer to a question about a game that has changed since.
const ErrQuestionOver serve.Refusal = "question_over"

// PlayBot starts a bot game, after [BeforeReplacing] has asked if need be. [PlayAnyway] must serve the verb.
func PlayBot(ctx context.Context, ref *referee.Referee, r *serve.Request, verb ui.Verb, level strategy.Level, terms match.Terms) (serve.Reply, error) {
	bookmark, err := ref.Bookmark(ctx, terms.Setup)
	if err != nil {
		return serve.Reply{}, err
	}
	return BeforeReplacing(ctx, ref, r, verb, fmt.Sprintf("%s %d:%s", level, terms.First, bookmark), func(ctx context.Context, r *serve.Request) (serve.Reply, error) {
		return r.NewBoard(ref.Challenge(ctx, r.Player, match.Bot(level), r.Place, terms))
	})
}

// PlayAnyway returns the handler of the answer to [PlayBot]. Older buttons do not say who starts, or anything at all.
func PlayAnyway(ref *referee.Referee) serve.Handler {
	return Confirmed(ref, func(ctx context.Context, r *serve.Request) (serve.Reply, error) {
		how, bookmark, _ := strings.Cut(cmp.Or(r.Action.Arg, "medium"), ":")
		name, first, _ := strings.Cut(how, " ")
		level, err := strategy.ParseLevel(name)
		seat, known := map[string]match.Seat{"": match.Host, "0": match.Host, "1": match.Guest, "-1": match.Nobody}[first]
		if err != nil || !known {
			return serve.Reply{}, serve.ErrOutdated
		}
		setup, err := ref.Recall(ctx, bookmark)
		if err != nil {
			return serve.Reply{}, err
		}
		return r.NewBoard(ref.Challenge(ctx, r.Player, match.Bot(level), r.Place, match.Terms{Setup: setup, First: seat}))
	})
}

// BeforeReplacing starts a bot game with start, unless that would replace one in which the player has moved.
// Then it asks first, with a button of the given verb and argument, whose handler must be wrapped in [Confirmed].
func BeforeReplacing(ctx context.Context, ref *referee.Referee, r *serve.Request, verb ui.Verb, arg string, start serve.Handler) (serve.Reply, error) {
	if err := ref.Guard.CheckHelp(ctx, r.Player.ID); err != nil {
		return serve.Reply{}, err
	}
	old, err := ref.BotGame(ctx, r.Player.ID, r.Place)
	switch {
	case errors.Is(err, referee.ErrNoMatch), err == nil && !old.HasMoved(match.Host):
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
