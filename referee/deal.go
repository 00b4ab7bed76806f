package referee

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

// deal starts a game with an event of a kind. If first is Nobody, it draws lots.
func (r *Referee) deal(ctx context.Context, d *draft, kind match.Kind, first match.Seat) error {
	small, err := r.forBeginner(ctx, d)
	if err != nil {
		return err
	}
	setup := d.Terms.Setup
	if len(d.Games) > 0 { // both games of a set are the same surprise, or one player might get the easier start
		setup = setup.Revealed(d.Games[0].Start)
	}
	var position game.Position
	if small {
		position, err = r.dealSmall(ctx)
	} else {
		position, err = r.engine.Deal(ctx, setup, NewRand())
	}
	if err != nil {
		return err
	}
	if first == match.Nobody {
		first = match.Seat(rand.IntN(2))
	}
	return d.do(kind, first, position.String())
}

// forBeginner reports whether a match is dealt Nim against the easy bot, or against medium for someone who has never beaten the bot.
func (r *Referee) forBeginner(ctx context.Context, d *draft) (bool, error) {
	level, isBot := d.Players[match.Guest].Level()
	switch {
	case !isBot, level > strategy.Medium, d.Terms.Setup.String() != notation.Setup{}.String():
		return false, nil
	case level == strategy.Easy:
		return true, nil
	}
	beaten, err := r.store.HasBeatenBot(ctx, d.Players[match.Host].ID)
	return !beaten, err
}

// dealSmall draws three different boards of up to five tokens, ascending, that the first player can win.
func (r *Referee) dealSmall(ctx context.Context) (game.Position, error) {
	for {
		sizes := rand.Perm(5)[:3]
		slices.Sort(sizes)
		boards := make([]game.Board, len(sizes))
		for i, size := range sizes {
			boards[i] = game.Board{Size: int64(size + 1), Rule: notation.Setup{}.Rule()}
		}
		position, err := game.New(boards, false)
		if err != nil {
			return position, err
		}
		if a, err := r.engine.Analyze(ctx, position); err != nil || a.Win {
			return position, err
		}
	}
}
