package game

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Position is a row of boards, of which a move changes one. In normal play whoever cannot
// move loses; in misère play they win. The zero Position has no boards.
type Position struct {
	boards []Board
	misere bool
}

// New returns the position with the given boards. An error is a [*SyntaxError].
func New(boards []Board, misere bool) (Position, error) {
	if len(boards) == 0 {
		return Position{}, &SyntaxError{Fault: NoBoards}
	}
	if len(boards) > MaxBoards {
		return Position{}, &SyntaxError{Fault: TooManyBoards, Limit: MaxBoards}
	}
	for _, board := range boards {
		if err := board.Validate(); err != nil {
			return Position{}, err
		}
	}
	return Position{slices.Clone(boards), misere}, nil
}

// Boards returns a copy of the boards.
func (p Position) Boards() []Board { return slices.Clone(p.boards) }

// Len returns the number of boards, empty ones included.
func (p Position) Len() int { return len(p.boards) }

// Has reports whether there is a board i, counting from 0.
func (p Position) Has(i int) bool { return 0 <= i && i < len(p.boards) }

// Board returns board i, counting from 0. It panics if there is none.
func (p Position) Board(i int) Board { return p.boards[i] }

// Misere reports whether whoever cannot move wins.
func (p Position) Misere() bool { return p.misere }

// Equal reports whether both positions have the same boards, in order, and the same ending.
func (p Position) Equal(q Position) bool {
	return p.misere == q.misere && slices.Equal(p.boards, q.boards)
}

// Over reports whether no move is left. Tokens may be.
func (p Position) Over() bool {
	return !slices.ContainsFunc(p.boards, Board.HasMove)
}

// Tokens returns the number of tokens on all boards, or [math.MaxInt64] if there are more.
func (p Position) Tokens() int64 {
	var sum int64
	for _, board := range p.boards {
		sum += min(board.Size, math.MaxInt64-sum)
	}
	return sum
}

// Moves yields the legal moves board by board, each in its game's order.
// There may be 10^18 moves for each board.
func (p Position) Moves() iter.Seq[Move] {
	return func(yield func(Move) bool) {
		board, more := 0, true
		each := func(m Move) bool { // one closure for all boards, since each costs allocations
			m.Board = board
			more = yield(m)
			return more
		}
		for ; more && board < len(p.boards); board++ {
			b := p.boards[board]
			b.Rule.EachMove(b, each)
		}
	}
}

// Play returns the position after m. An emptied board stays, so that every board keeps its letter.
// Either part of a split may stay, and the other becomes the last board; with [MaxBoards] there
// is no room for it. An error is a [*MoveError].
func (p Position) Play(m Move) (Position, error) {
	if fault := p.check(m); fault != "" {
		return Position{}, &MoveError{Move: m, Position: p, Fault: fault}
	}
	boards, b := p.Boards(), p.boards[m.Board]
	stays, splitOff := b.Rule.Play(b, m)
	boards[m.Board] = stays
	if splitOff.Size > 0 {
		if len(boards) == MaxBoards {
			return Position{}, &MoveError{Move: m, Position: p, Fault: NoRoom}
		}
		boards = append(boards, splitOff)
	}
	return Position{boards, p.misere}, nil
}

// check returns what makes m illegal, short of a split that has no room.
func (p Position) check(m Move) MoveFault {
	if p.Over() {
		return GameOver
	}
	if !p.Has(m.Board) {
		return NoSuchBoard
	}
	b := p.boards[m.Board]
	return b.Rule.Check(b, m)
}

// Leaves returns the sizes of the non-empty boards that the legal move m leaves of its board,
// smallest first. The result is never nil.
func (p Position) Leaves(m Move) []int64 {
	a, b := p.boards[m.Board].Rule.Play(p.boards[m.Board], m)
	return slices.DeleteFunc([]int64{min(a.Size, b.Size), max(a.Size, b.Size)}, func(size int64) bool { return size == 0 })
}

// WordMisere asks for misère play. It ends the notation of any position or deal.
const WordMisere = "misere"

// String returns the canonical notation, which reads back as an equal position.
func (p Position) String() string {
	implied := !slices.ContainsFunc(p.boards, func(b Board) bool { return !Implied(b.Rule) })
	var words []string
	for i, b := range p.boards {
		switch last := i == len(p.boards)-1; {
		case implied, b.Rule.Game().Sized && !last && b.Rule == p.boards[i+1].Rule: // the rule is written once, if at all
			words = append(words, decimal(b.Size))
		case last:
			words = append(words, b.String())
		default:
			words = append(words, b.String()+";")
		}
	}
	if p.misere {
		words = append(words, WordMisere)
	}
	return strings.Join(words, " ")
}

// FormatMove writes a move in the notation of its board. On a board that p lacks, only the
// first number is written: that is enough to read back as a move on no such board.
func (p Position) FormatMove(m Move) string {
	if !p.Has(m.Board) {
		return Letter(m.Board) + decimal(m.first)
	}
	return Letter(m.Board) + p.boards[m.Board].Rule.WriteMove(m)
}

func decimal(n int64) string { return strconv.FormatInt(n, 10) }
