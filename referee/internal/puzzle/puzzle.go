// Package puzzle makes the positions of the daily puzzle and of practice, and marks their answers.
//
// [Make] gives the same position for the same level and seed, so a day's puzzle needs no storing until it is
// answered. [Harder] does the same for the two positions that follow it. [Solves] marks an answer, and
// [Recall] reads a stored one back.
package puzzle

import (
	"context"
	"slices"

	puzzlestore "github.com/nimbot/nimbot/storage/puzzle"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// Levels is the number of difficulties, one for each day of the week.
const Levels = 7

// A recipe gives each board's rule, and the range of the sizes.
type recipe struct {
	rules    []string
	from, to int64
	misere   bool
}

// Each level needs one idea more than the one before. Each must be able to give what [Make] looks for.
func recipes() [Levels]recipe {
	return [Levels]recipe{
		{rules: []string{"take 1-4"}, from: 11, to: 39},                                    // remainders
		{rules: []string{"take 1-4", "take 1-4"}, from: 5, to: 20},                         // matching two boards
		{rules: []string{"nim", "nim", "nim"}, from: 1, to: 7},                             // XOR
		{rules: []string{"take 1-4", "take 1-4", "take 1-4"}, from: 7, to: 20},             // XOR of values
		{rules: []string{"nim", "nim", "nim", "nim"}, from: 3, to: 15, misere: true},       // misère
		{rules: []string{"take 1,3,4", "take 2,3,5", "take 1,4,6"}, from: 9, to: 20},       // mex
		{rules: []string{"kayles", "dawson", "take 1,3,4", "take 2,5,6"}, from: 6, to: 10}, // splitting
	}
}

// Make returns the puzzle of a level, from 1, for a seed. One in five has no winning move.
// In the others at most a quarter of the moves win, so guessing does not pay.
func Make(ctx context.Context, engine *strategy.Engine, level int, seed int64) (strategy.Analysis, error) {
	r := recipes()[level-1]
	boards := make([]game.Board, len(r.rules))
	for i, text := range r.rules {
		var err error
		if boards[i].Rule, err = game.ParseRule(text); err != nil {
			return strategy.Analysis{}, err
		}
	}
	d := newDice(seed, 0)
	wantWin := d.IntN(5) != 0
	if seed < -HeapSeeds {
		return makeShaped(ctx, engine, level, d, wantWin)
	}
	for ctx.Err() == nil {
		for i := range boards {
			boards[i].Size = r.from + d.Int64N(r.to-r.from+1)
		}
		position, err := game.New(boards, r.misere)
		if err != nil {
			return strategy.Analysis{}, err
		}
		a, err := engine.Analyze(ctx, position)
		if err != nil || a.Win == wantWin && !hasTwins(boards) && 4*len(a.WinningMoves) <= len(slices.Collect(position.Moves())) {
			return a, err
		}
	}
	return strategy.Analysis{}, ctx.Err()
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

// Solves reports whether an answer is right. A nil move stands for "no winning move".
func Solves(ctx context.Context, engine *strategy.Engine, a strategy.Analysis, move *game.Move) (bool, error) {
	if move == nil {
		return !a.Win, nil
	}
	after, err := engine.AnalyzeAfter(ctx, a.Position, *move)
	return !after.Win, err
}

// Recall returns the position and the move of a stored answer. An earlier release may have made another puzzle for its day.
func Recall(ctx context.Context, engine *strategy.Engine, a puzzlestore.Answer) (analysis strategy.Analysis, move *game.Move, err error) {
	position, err := game.Parse(a.Position)
	if err == nil && a.Move != "" {
		move = new(game.Move)
		*move, err = position.ParseMove(a.Move)
	}
	if err == nil {
		analysis, err = engine.Analyze(ctx, position)
	}
	return analysis, move, err
}
