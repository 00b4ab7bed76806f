package strategy

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/budget"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
	"github.com/nimbot/nimbot/strategy/internal/misere"
)

// A sum is a position together with its boards' values. It can look one move
// ahead, and at the replies to that move.
type sum struct {
	boards []game.Board
	terms  []term // one for each board
	misere bool
	xor    int64
	large  int   // how many values exceed 1
	moves  int64 // how many moves are legal; meaningful within a match's limits

	// search is nil where the values decide who wins.
	search *misere.Search
	// err is the first failure. After one, the sum's answers mean nothing.
	err error
}

// A term is what is known of one board of a sum.
type term struct {
	values       game.Values
	value, moves int64
}

// spareSums are used again, because for a small position a new sum costs more than solving it.
var spareSums = sync.Pool{New: func() any { return new(sum) }}

// recycle empties s, so that it keeps no table alive, and leaves its memory to a later sum.
func (s *sum) recycle() {
	clear(s.terms[:cap(s.terms)])
	*s = sum{boards: s.boards[:0], terms: s.terms[:0]}
	spareSums.Put(s)
}

// withSum lends the sum of p to use. What use learnt is exact only if there is no error.
func (e *Engine) withSum(ctx context.Context, p game.Position, use func(*sum)) error {
	s := spareSums.Get().(*sum)
	defer s.recycle()
	for i := range p.Len() {
		s.boards = append(s.boards, p.Board(i))
	}
	s.terms, s.misere = slices.Grow(s.terms, p.Len())[:p.Len()], p.Misere()
	searched := s.misere && misere.Needed(s.boards)
	if searched && misere.TooDeep(s.boards) {
		return searchFailed(budget.ErrTooLarge)
	}
	for i, b := range s.boards {
		values, err := s.solve(ctx, e.tables, i)
		if err == nil {
			s.terms[i].values = values
			s.set(i, b)
			err = grundy.Failed(values)
		}
		if err != nil {
			return tableFailed(err, i, p.Board(i).Rule)
		}
	}
	if searched { // after the values, because one search must not start another
		search, err := e.solver.Open(ctx, s.boards)
		if err != nil {
			return searchFailed(err)
		}
		defer search.Close()
		s.search = search
	}
	use(s)
	for i, t := range s.terms {
		if err := grundy.Failed(t.values); err != nil {
			return tableFailed(err, i, p.Board(i).Rule)
		}
	}
	return s.err
}

// solve returns the values of a board. Of the only one in play, it may be enough to know who wins.
func (s *sum) solve(ctx context.Context, tables *grundy.Tables, board int) (game.Values, error) {
	b := s.boards[board]
	if rule, ok := b.Rule.(game.Decidable); ok && !s.misere &&
		!slices.ContainsFunc(s.boards[:board], game.Board.HasMove) && !slices.ContainsFunc(s.boards[board+1:], game.Board.HasMove) {
		if outcomes := rule.Outcomes(); outcomes != nil {
			return outcomes, nil
		}
	}
	return b.Rule.Solve(ctx, tables, b)
}

// set replaces a board, and brings the totals up to date.
func (s *sum) set(board int, b game.Board) {
	t := &s.terms[board]
	value, moves := t.value, t.values.CountMoves(b)
	if s.search == nil {
		value = t.values.Value(b)
	}
	s.xor ^= t.value ^ value
	s.large += countLarge(value) - countLarge(t.value)
	s.moves += moves - t.moves
	s.boards[board], t.value, t.moves = b, value, moves
}

func countLarge(value int64) int {
	if value > 1 {
		return 1
	}
	return 0
}

// after calls look with m played, and then takes m back.
func (s *sum) after(m game.Move, look func()) {
	b, t, count := s.boards[m.Board], s.terms[m.Board], len(s.boards)
	xor, large, moves := s.xor, s.large, s.moves
	stays, splitOff := b.Rule.Play(b, m)
	s.set(m.Board, stays)
	if splitOff.Size > 0 {
		s.boards, s.terms = append(s.boards, splitOff), append(s.terms, term{values: t.values})
		s.set(count, splitOff)
	}
	look()
	s.boards, s.terms = s.boards[:count], s.terms[:count]
	s.boards[m.Board], s.terms[m.Board] = b, t
	s.xor, s.large, s.moves = xor, large, moves
}

// losingXOR is the XOR at which the player to move loses, given how many values
// exceed 1. Without a search all boards are tame: in misère play they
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

// winningMoves appends the winning moves to dst, board by board until it has
// more than enough. On a board too large for a match it may find only the
// first [game.MaxListed].
func (s *sum) winningMoves(ctx context.Context, dst []game.Move, enough int) []game.Move {
	for board := 0; board < len(s.terms) && len(dst) <= enough && s.err == nil; board++ {
		switch b, t := &s.boards[board], &s.terms[board]; {
		case t.moves == 0:
		case s.search != nil:
			dst = s.appendSearched(ctx, dst, board)
		case b.Size > game.MaxMatchTokens && game.Splits(b.Rule) && ctx.Err() != nil:
			// Millions of splits may need a look, even when the values are at hand.
			s.err = &LimitError{Limit: LimitTime, Board: board, Rule: b.Rule, Reached: b.Size, cause: ctx.Err()}
		default:
			// With the other boards fixed, exactly one value of this one loses for the opponent.
			// It may be higher than the present one.
			first, target := len(dst), s.xor^t.value
			if s.misere {
				target ^= s.losingXOR(s.large - countLarge(t.value))
			}
			dst = t.values.AppendMoves(dst, *b, target)
			for i := first; i < len(dst); i++ {
				dst[i].Board = board
			}
		}
	}
	return dst
}

// allMoves is enough for winningMoves to list every move in a match.
const allMoves = math.MaxInt

func (s *sum) appendSearched(ctx context.Context, dst []game.Move, board int) []game.Move {
	for m := range s.boards[board].Moves() {
		m.Board = board
		s.after(m, func() {
			if !s.won(ctx) {
				dst = append(dst, m)
			}
		})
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
