// Package deal makes the positions of the daily puzzle and of practice.
//
// [Make] gives the same position for the same level and seed, so a day's puzzle needs no storing until it is
// answered. [Harder] does the same for the two positions that follow it. [Recall] reads a stored answer back.
package deal

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	puzzlestore "github.com/nimbot/nimbot/storage/puzzle"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games"
	"github.com/nimbot/nimbot/strategy/notation"
)

// Levels is the number of difficulties, one for each day of the week.
const Levels = 7

// HeapSeeds is how many negative seeds give puzzles like the daily ones. Those below give [game.Puzzles.Practice].
const HeapSeeds = 1 << 30

// Make returns the puzzle of a level, from 1, for a seed. One in five has no winning move.
// In the others at most a quarter of the moves win, so guessing does not pay.
func Make(ctx context.Context, engine *strategy.Engine, level int, seed int64) (strategy.Analysis, error) {
	const fewestMoves = 4
	var mix []game.Draw
	for _, g := range games.All() {
		levels := g.Puzzles.Daily
		if seed < -HeapSeeds {
			levels = g.Puzzles.Practice
		}
		if draw := levels[level]; draw != nil {
			mix = append(mix, draw)
		}
	}
	d := newDice(seed, 0)
	wantWin := d.IntN(5) != 0
	for ctx.Err() == nil {
		position, err := sum(d, mix)
		if err != nil {
			return strategy.Analysis{}, err
		}
		a, err := engine.Analyze(ctx, position)
		if err != nil || a.Win == wantWin && !hasTwins(position.Boards()) &&
			len(slices.Collect(position.Moves())) >= max(fewestMoves, 4*len(a.WinningMoves)) {
			return a, err
		}
	}
	return strategy.Analysis{}, ctx.Err()
}

func newDice(seed int64, stream byte) game.Dice {
	return game.Dice{Rand: rand.New(rand.NewChaCha8([32]byte{byte(seed), byte(seed >> 8), byte(seed >> 16), byte(seed >> 24), stream}))}
}

// sum draws the boards of a position.
func sum(d game.Dice, mix []game.Draw) (game.Position, error) {
	boards := make([]string, len(mix))
	for i, draw := range mix {
		boards[i] = draw(d)
	}
	return notation.Parse(strings.Join(boards, "; "))
}

// hasTwins reports whether two boards are equal, and so cancel out at a glance.
func hasTwins(boards []game.Board) bool {
	for i, b := range boards {
		if slices.Contains(boards[:i], b) {
			return true
		}
	}
	return false
}

// Recall returns the position and the move of a stored answer. An earlier release may have made another puzzle for its day.
func Recall(ctx context.Context, engine *strategy.Engine, a puzzlestore.Answer) (analysis strategy.Analysis, move *game.Move, err error) {
	position, err := notation.Parse(a.Position)
	if err == nil && a.Move != "" {
		move = new(game.Move)
		*move, err = notation.ParseMove(position, a.Move)
	}
	if err == nil {
		analysis, err = engine.Analyze(ctx, position)
	}
	return analysis, move, err
}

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
