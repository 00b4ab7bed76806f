package deal

import (
	"context"
	"slices"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games"
)

// Rounds is the number of positions in a day's puzzle.
const Rounds = 3

// drawsPerMix is how many sizes are tried for one mix of games. Not every mix can give what [Harder] looks for.
const drawsPerMix = 40

// Harder returns the position of a day's round 2 or 3. Round 2 sums two games and has 24 to 29 moves; round 3 sums
// four and has 30 to 45. One in five has no winning move, and the others have exactly one.
func Harder(ctx context.Context, engine *strategy.Engine, day int64, round int) (strategy.Analysis, error) {
	d := newDice(day, byte(round))
	winning := min(1, d.IntN(5))
	for ctx.Err() == nil {
		var main, side []game.Draw
		var filler game.Draw
		for _, g := range games.All() {
			if main, side = append(main, g.Puzzles.Main...), append(side, g.Puzzles.Side...); g.Puzzles.Filler != nil {
				filler = g.Puzzles.Filler
			}
		}
		d.Shuffle(len(main), func(i, j int) { main[i], main[j] = main[j], main[i] })
		mix, fewest, most := []game.Draw{main[0], filler, filler}, 24, 29
		if round == Rounds {
			mix, fewest, most = []game.Draw{main[0], main[1], side[d.IntN(len(side))], filler}, 30, 45
		}
		for range drawsPerMix {
			position, err := sum(d, mix)
			if err != nil {
				return strategy.Analysis{}, err
			}
			if moves := len(slices.Collect(position.Moves())); moves < fewest || moves > most || hasTwins(position.Boards()) {
				continue
			}
			if a, err := engine.Analyze(ctx, position); err != nil || len(a.WinningMoves) == winning {
				return a, err
			}
		}
	}
	return strategy.Analysis{}, ctx.Err()
}
