package strategy

import (
	"context"
	"math"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
)

// A sum is a position together with its boards' values. It can look one move
// ahead, and at the replies to that move, without computing anything further.
type sum struct {
	terms  []term
	misere bool
	xor    int64
	large  int   // how many values exceed 1
	moves  int64 // how many moves are legal; meaningful within a match's limits
}

type term struct {
	view               grundy.View
	size, value, moves int64
}

func (e *Engine) sum(ctx context.Context, p game.Position) (*sum, error) {
	s := &sum{terms: make([]term, p.Len()), misere: p.Misere()}
	for i := range s.terms {
		b := p.Board(i)
		view, err := e.tables.Near(ctx, b)
		if err != nil {
			return nil, outOfTime(err, i, b.Rule)
		}
		s.terms[i].view = view
		s.resize(i, b.Size)
	}
	return s, nil
}

func (s *sum) resize(board int, size int64) {
	t := &s.terms[board]
	value, moves := t.view.Value(size), t.view.Moves(size)
	s.xor ^= t.value ^ value
	s.large += countLarge(value) - countLarge(t.value)
	s.moves += moves - t.moves
	t.size, t.value, t.moves = size, value, moves
}

func countLarge(value int64) int {
	if value > 1 {
		return 1
	}
	return 0
}

func (s *sum) play(m game.Move) { s.resize(m.Board, s.terms[m.Board].size-m.Take) }
func (s *sum) undo(m game.Move) { s.resize(m.Board, s.terms[m.Board].size+m.Take) }

// losingXOR is the XOR at which the player to move loses, given how many values
// exceed 1. Subtraction games are tame: in misère play they
// behave like the Nim heaps of their values.
func (s *sum) losingXOR(large int) int64 {
	if s.misere && large == 0 {
		return 1
	}
	return 0
}

func (s *sum) won() bool { return s.xor != s.losingXOR(s.large) }

// winningMoves appends every winning move to dst. With the other boards fixed,
// exactly one value of a board loses for the opponent. It may be higher than
// the present one.
func (s *sum) winningMoves(dst []game.Move) []game.Move {
	for board, t := range s.terms {
		target := s.xor ^ t.value ^ s.losingXOR(s.large-countLarge(t.value))
		first := len(dst)
		dst = t.view.AppendMoves(dst, t.size, target)
		for i := first; i < len(dst); i++ {
			dst[i].Board = board
		}
	}
	return dst
}

// ease is the chance that a random move wins a won position. Having won
// already, with no move left, is easier than any.
func (s *sum) ease(winning []game.Move) float64 {
	if s.moves == 0 {
		return math.Inf(1)
	}
	return float64(len(winning)) / float64(s.moves)
}
