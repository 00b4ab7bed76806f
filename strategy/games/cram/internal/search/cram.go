// Package search computes the Grundy values of Cram, by a search that uses every core.
//
// A grid falls into regions that no domino can join, and its value is the XOR of theirs. The search
// mostly asks "is this region's value k?", which the first move to a k refutes, so it sees few of
// the positions that a mex of all moves would. Make a [Solver] for a grid with [New], and ask it
// about that grid or any that play can make of it.
package search

import (
	"cmp"
	"context"
	"math/bits"
	"slices"

	"github.com/nimbot/nimbot/strategy/internal/budget"
)

// Free marks a square that is not covered. A grid is a string of marks, row after row.
const Free = '.'

// MatchSquares is the most free squares that a board of a match has. Larger regions are hard searches.
const MatchSquares = 30

// A Solver answers about one grid and those that follow from it. Its errors are
// [budget.ErrTooLarge] or the context's.
type Solver struct {
	memory   *budget.Budget
	regions  []*region
	columns  int
	tooLarge bool // a region does not fit in a word
}

// New returns the Solver of a grid.
func New(memory *budget.Budget, columns int, marks string) *Solver {
	s, seen := &Solver{memory: memory, columns: columns}, make([]bool, len(marks))
	for first := range len(marks) {
		var squares []int
		visit := func(square int) {
			if 0 <= square && square < len(marks) && marks[square] == Free && !seen[square] {
				seen[square], squares = true, append(squares, square)
			}
		}
		visit(first)
		for i := 0; i < len(squares); i++ { //nolint:intrange // visit adds squares
			square := squares[i]
			visit(square - columns)
			visit(square + columns)
			if square%columns > 0 {
				visit(square - 1)
			}
			if (square+1)%columns > 0 {
				visit(square + 1)
			}
		}
		if len(squares) > wordBits {
			s.tooLarge = true
			break
		}
		if slices.Sort(squares); len(squares) > 1 {
			s.regions = append(s.regions, newRegion(columns, squares))
		}
	}
	return s
}

// mirrored reports whether the second player can answer every move by its image half a turn round.
func (s *Solver) mirrored(marks string) bool {
	for a := range (len(marks) + 1) / 2 {
		b := len(marks) - 1 - a
		if marks[a] != marks[b] || marks[a] == Free && (a == b || b-a == 1 && b%s.columns > 0 || b-a == s.columns) {
			return false
		}
	}
	return true
}

// Value returns the value of a grid.
func (s *Solver) Value(ctx context.Context, marks string) (int64, error) {
	if s.mirrored(marks) {
		return 0, nil
	}
	if s.tooLarge {
		return 0, budget.ErrTooLarge
	}
	var sum int64
	for _, r := range s.regions {
		value, err := s.regionValue(ctx, r, marks)
		if err != nil {
			return 0, err
		}
		sum ^= value
	}
	return sum, nil
}

func (s *Solver) regionValue(ctx context.Context, r *region, marks string) (int64, error) {
	free := r.free(marks)
	return run(ctx, s.memory, r, free, func(w *search) int64 {
		largest, others := w.split(free)
		return int64(others ^ w.value(largest))
	})
}

// A Move is the two squares that it covers, as places in a grid's marks, the lower first.
type Move [2]int

// MovesTo returns the moves that give a grid the target value, in ascending order.
func (s *Solver) MovesTo(ctx context.Context, marks string, target int64) ([]Move, error) {
	sum, err := s.Value(ctx, marks)
	if err != nil || sum == target {
		return nil, err
	}
	if s.tooLarge {
		return nil, budget.ErrTooLarge
	}
	var moves []Move
	for _, r := range s.regions {
		value, err := s.regionValue(ctx, r, marks)
		if err != nil {
			return nil, err
		}
		free, wanted := r.free(marks), target^sum^value
		if wanted > maxValue {
			continue
		}
		dominoes, err := run(ctx, s.memory, r, free, func(w *search) []uint64 { return w.movesTo(free, uint8(wanted)) })
		if err != nil {
			return nil, err
		}
		for _, domino := range dominoes {
			a, b := r.squares[bits.TrailingZeros64(domino)], r.squares[bits.Len64(domino)-1]
			moves = append(moves, Move{min(a, b), max(a, b)})
		}
	}
	slices.SortFunc(moves, func(a, b Move) int { return cmp.Or(a[0]-b[0], a[1]-b[1]) })
	return moves, nil
}
