// Package daily is /nim-admin daily, and the card that it has posted each day: an invitation to the day's
// puzzle, with yesterday's answer and solvers.
//
// The referee decides when a card is due, and package live posts it. Its button leads to the puzzle,
// which another feature serves. It names no day, so an old card opens today's.
package daily

import (
	"context"
	"embed"
	"errors"
	"time"

	"github.com/nimbot/nimbot/bot/internal/live"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/puzzle"
)

//go:embed locales
var locales embed.FS

var book = words.NewBook(locales)

const (
	errHourAndOff serve.Refusal = "daily_hour_and_off"
	errCannotPost serve.Refusal = "daily_cannot_post"
)

type feature struct {
	referee *referee.Referee
	puzzles *puzzle.Rules
}

// Routes returns the feature's command and its kind of card.
func Routes(ref *referee.Referee, puzzles *puzzle.Rules) serve.Routes {
	f := feature{ref, puzzles}
	return serve.Routes{
		Book: book,
		Commands: []serve.Command{{
			Name: "daily", Handle: f.daily, Cost: serve.Costly, Admin: true,
			Options: []serve.Option{serve.Integer("hour", 0, 23), serve.YesOrNo("off")},
		}},
		Cards: []live.CardKind{{Kind: puzzle.DailyCard, Draw: f.draw, Once: true}},
	}
}

func (f feature) daily(ctx context.Context, r *serve.Request) (serve.Reply, error) {
	off := r.Options.Bool("off")
	switch {
	case off && r.Options.Has("hour"):
		return serve.Reply{}, errHourAndOff
	case off:
		return serve.Private(r.Voice.Notice("daily_off")), f.puzzles.StopDaily(ctx, r.Place.Guild)
	case r.Place.TokensOnly():
		return serve.Reply{}, puzzle.ErrDailyNeedsBot
	}
	d, err := f.puzzles.Daily(ctx, r.Place.Guild)
	if err != nil {
		return serve.Reply{}, err
	}
	hour, isNumber := r.Options.Int("hour")
	switch {
	case isNumber:
	case r.Options.Has("hour"):
		return serve.Reply{}, puzzle.ErrDailyHour
	case !r.Options.Has("off"):
		return serve.Private(stateScreen(r.Voice, d)), nil
	case d.Channel == "": // off:False turns it on
		hour = time.Now().UTC().Hour()
	default:
		hour = d.Hour
	}
	return f.start(ctx, r, hour)
}

func (f feature) start(ctx context.Context, r *serve.Request, hour int) (serve.Reply, error) {
	if !r.BotMayPost() {
		return serve.Reply{}, errCannotPost
	}
	posting, err := f.puzzles.StartDaily(ctx, r.Place, hour)
	if err != nil {
		return serve.Reply{}, err
	}
	d, err := f.puzzles.Daily(ctx, r.Place.Guild)
	return serve.Private(startedScreen(r.Voice, d, posting)), err
}

func (f feature) draw(ctx context.Context, v words.Voice, c referee.Card) (live.Face, error) {
	v = book.For(v)
	d, err := f.puzzles.Daily(ctx, c.Place.Guild)
	if err != nil {
		return live.Face{}, err
	}
	recap, err := f.puzzles.Recap(ctx, c.Place.Guild, d.Puzzle, mostSolvers)
	if d.Next.IsZero() || errors.Is(err, puzzle.ErrOver) { // it was turned off, or its day passed, before its turn came
		return live.Face{}, live.ErrSkip
	}
	face := live.Face{Message: cardScreen(v, d.Puzzle, recap)}
	recap.Solvers = nil
	face.Nameless = cardScreen(v, d.Puzzle, recap).Text
	return face, err
}
