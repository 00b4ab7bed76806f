package learn

import (
	"cmp"
	"context"
	"strconv"

	"github.com/nimbot/nimbot/bot/internal/choose"
	"github.com/nimbot/nimbot/bot/internal/explain"
	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/position"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/notation"
)

func (f feature) review(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	review, err := f.referee.Review(ctx, cmp.Or(r.Action.Match, r.Options.String("match")), r.Player.ID, r.Place)
	if err != nil {
		return serve.Reply{}, err
	}
	picked, _ := strconv.Atoi(r.Chosen()) // else 0: none
	shown := r.Action.Turn
	if len(r.Values) > 0 {
		shown.Move = picked
	}
	plain, err := r.WantsPlain(ctx)
	if d := review.Match.Decider; d != nil && shown.Game == deciderPage && err == nil {
		why, err := explain.Why(ctx, r.Voice, f.engine, d.Question)
		message := position.Solution(r.Voice, d.Question, position.Decider(r.Voice, review.Match), why, face.Look{Plain: plain})
		message.Rows = []ui.Row{ui.Buttons(toGame(r.Voice, review.Match, 1), toGame(r.Voice, review.Match, 2))}
		return r.Again(message), err
	}
	return r.Again(reviewScreen(r.Voice, review, shown, picked, r.Player.ID, plain)), err
}

// retry starts a bot game from a turn of a reviewed game: at that game's level, else against perfect play.
func (f feature) retry(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	review, err := f.referee.Review(ctx, r.Action.Match, r.Player.ID, r.Place)
	if err != nil {
		return serve.Reply{}, err
	}
	position, ok := retryPosition(review, r.Action.Turn)
	if !ok {
		return serve.Reply{}, serve.ErrOutdated
	}
	level, isBot := review.Match.Players[match.Guest].Level()
	if !isBot {
		level = strategy.Perfect
	}
	return choose.PlayBot(ctx, f.referee, r, doPlayAnyway, level, match.Terms{Setup: notation.Given(position)})
}
