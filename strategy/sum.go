package strategy

import (
	"context"
	"math"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
	"github.com/nimbot/nimbot/strategy/internal/misere"
)

// A sum is a position together with its boards' values. It can look one move
// ahead, and at the replies to that move.
type sum struct {
	terms  []term
	misere bool
	xor    int64
	large  int   // how many values exceed 1
	moves  int64 // how many moves are legal; meaningful within a match's limits

	// search is nil where the values decide who wins.
	search *misere.Search
	// err is the first failure. After one, the sum's answers mean nothing.
	err error
}

type term struct {
	game.Board
	view         grundy.View
	value, moves int64
}

// withSum lends the sum of p to use. If that returns nil, what use learnt is exact.
func (e *Engine) withSum(ctx context.Context, p game.Position, use func(*sum)) error {
	s := &sum{terms: make([]term, p.Len()), misere: p.Misere()}
	if misere.Needed(p) {
		search, err := e.solver.Open(ctx, p)
		if err != nil {
			return searchFailed(err)
		}
		defer search.Close()
		s.search = search
	}
	for i := range s.terms {
		b := p.Board(i)
		view, err := e.tables.Near(ctx, b)
		if err != nil {
			return tableFailed(err, i, b.Rule)
		}
		s.terms[i].view, s.terms[i].Rule = view, b.Rule
		s.resize(i, b.Size)
	}
	use(s)
	return s.err
}

func (s *sum) resize(board int, size int64) {
	t := &s.terms[board]
	value, moves := t.view.Value(size), t.view.Moves(size)
	s.xor ^= t.value ^ value
	s.large += countLarge(value) - countLarge(t.value)
	s.moves += moves - t.moves
	t.Size, t.value, t.moves = size, value, moves
}

func countLarge(value int64) int {
	if value > 1 {
		return 1
	}
	return 0
}

func (s *sum) play(m game.Move) {
	t := s.terms[m.Board]
	if m.Leave == 0 {
		s.resize(m.Board, t.Size-m.Take)
		return
	}
	s.terms = append(s.terms, term{Board: game.Board{Rule: t.Rule}, view: t.view})
	s.resize(len(s.terms)-1, t.Size-m.Take-m.Leave)
	s.resize(m.Board, m.Leave)
}

// undo takes back m, which must be the last move played.
func (s *sum) undo(m game.Move) {
	size := s.terms[m.Board].Size + m.Take
	if last := len(s.terms) - 1; m.Leave != 0 {
		size += s.terms[last].Size
		s.resize(last, 0)
		s.terms = s.terms[:last]
	}
	s.resize(m.Board, size)
}

// losingXOR is the XOR at which the player to move loses, given how many values
// exceed 1. Subtraction games are tame: in misère play they
// behave like the Nim heaps of their values.
func (s *sum) losingXOR(large int) int64 {
	if s.misere && large == 0 {
		return 1
	}
	return 0
}

func (s *sum) won(ctx context.Context) bool {
	if s.search == nil {
		return s.xor != s.losingXOR(s.large)
	}
	if s.err != nil {
		return false
	}
	won, err := s.search.Wins(ctx, s.boards)
	if err != nil {
		s.err = searchFailed(err)
	}
	return won
}

func (s *sum) boards(yield func(game.Board) bool) {
	for _, t := range s.terms {
		if !yield(t.Board) {
			return
		}
	}
}

// winningMoves appends the winning moves to dst, board by board until it has
// more than enough. On a board too large for a match it may find only the
// first [grundy.MaxListed].
func (s *sum) winningMoves(ctx context.Context, dst []game.Move, enough int) []game.Move {
	for board := 0; board < len(s.terms) && len(dst) <= enough && s.err == nil; board++ {
		if s.search != nil {
			dst = s.appendSearched(ctx, dst, board)
		} else {
			dst = s.appendValued(ctx, dst, board)
		}
	}
	return dst
}

// allMoves is enough for winningMoves to list every move in a match.
const allMoves = math.MaxInt

// appendValued relies on this: with the other boards fixed, exactly one value
// of a board loses for the opponent. It may be higher than the present one.
func (s *sum) appendValued(ctx context.Context, dst []game.Move, board int) []game.Move {
	t := &s.terms[board]
	// Millions of splits may need a look, even when the values are at hand.
	if t.Size > MaxMatchTokens && t.Rule.Splits() && ctx.Err() != nil {
		s.err = &LimitError{Limit: LimitTime, Board: board, Rule: t.Rule, Reached: t.Size, cause: ctx.Err()}
		return dst
	}
	target := s.xor ^ t.value ^ s.losingXOR(s.large-countLarge(t.value))
	first := len(dst)
	dst = t.view.AppendMoves(dst, t.Size, target)
	for i := first; i < len(dst); i++ {
		dst[i].Board = board
	}
	return dst
}

func (s *sum) appendSearched(ctx context.Context, dst []game.Move, board int) []game.Move {
	t := s.terms[board]
	for m := range t.Rule.Moves(t.Size) {
		m.Board = board
		s.play(m)
		if !s.won(ctx) {
			dst = append(dst, m)
		}
		s.undo(m)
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
