package turtles

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
	"github.com/nimbot/nimbot/strategy/internal/numeral"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

const maxMatchTurtles = 20

// A Row is a board of the game: an H for each head and a T for each tail.
type Row string

func (t Row) board() game.Board { return game.Board{Size: int64(len(t)), Rule: t} }

// heads yields their places.
func (t Row) heads(yield func(int64) bool) {
	for i := range len(t) {
		if t[i] == 'H' && !yield(int64(i+1)) {
			return
		}
	}
}

func (Row) Game() *game.Definition    { return &Game }
func (Row) String() string            { return gameName }
func (t Row) Holds(size int64) bool   { return t != "" && size == int64(len(t)) }
func (t Row) Write(game.Board) string { return gameName + " " + string(t) }

func (t Row) MatchLimits() []game.MatchLimit {
	return []game.MatchLimit{{Measure: "coins", Has: int64(len(t)), Max: maxMatchTurtles}}
}

// Coins returns 1 for each head and 0 for each tail.
func (t Row) Coins() []int64 {
	coins := make([]int64, len(t))
	for head := range t.heads {
		coins[head-1] = 1
	}
	return coins
}

func (Row) WriteMove(move game.Move) string {
	m := MoveOf(move)
	if m.Other == 0 {
		return ":" + numeral.Decimal(m.Head)
	}
	return numeral.WritePair(move)
}

// ReadMove takes the coins in either order, since the head is always the one on the right.
func (Row) ReadMove(r *scan.Reader) (game.Move, error) {
	m, err := numeral.ReadPair(r, 1)
	one, other := m.Unpack()
	return Move{max(one, other), min(one, other)}.On(m.Board), err
}

func (t Row) EachMove(_ game.Board, yield func(game.Move) bool) {
	for head := range t.heads {
		for other := range head {
			if !yield(Move{Head: head, Other: other}.On(0)) {
				return
			}
		}
	}
}

func (t Row) Check(b game.Board, move game.Move) game.MoveFault {
	m := MoveOf(move)
	switch {
	case m.Head < 1 || m.Head > b.Size || m.Other < 0:
		return NoSuchCoin
	case t[m.Head-1] != 'H':
		return NotAHead
	case m.Other >= m.Head:
		return NotToTheLeft
	}
	return ""
}

func (t Row) Play(_ game.Board, move game.Move) (stays, splitOff game.Board) {
	m := MoveOf(move)
	coins := []byte(t)
	if coins[m.Head-1] = 'T'; m.Other > 0 {
		coins[m.Other-1] ^= 'H' ^ 'T'
	}
	return Row(coins).board(), game.Board{}
}

// Longest moves each head left one place at a time.
func (t Row) Longest(game.Board) (moves int64) {
	for head := range t.heads {
		moves += head
	}
	return moves
}

// Reach reads the row as a binary number with its lowest digit first. Every move lowers that.
func (t Row) Reach(game.Board) (boards, moves float64) {
	for head := range t.heads {
		boards, moves = boards+math.Ldexp(1, int(head-1)), float64(head*(head+1)/2)
	}
	return boards + 1, moves
}

func (Row) Solve(context.Context, *grundy.Tables, game.Board) (game.Values, error) {
	return headHeaps{}, nil
}

// headHeaps knows that a head at place n is a Nim heap of n.
type headHeaps struct{}

// CountMoves is the sum of the places of the heads, as is the longest game.
func (headHeaps) CountMoves(b game.Board) int64 { return b.Rule.Longest(b) }

func (headHeaps) Value(b game.Board) (value int64) {
	for head := range b.Rule.(Row).heads {
		value ^= head
	}
	return value
}

func (v headHeaps) AppendMoves(dst []game.Move, b game.Board, target int64) []game.Move {
	change := v.Value(b) ^ target
	for head := range b.Rule.(Row).heads {
		if other := head ^ change; 0 <= other && other < head {
			dst = append(dst, Move{Head: head, Other: other}.On(0))
		}
	}
	return dst
}

func (t Row) Canonical(game.Board) string {
	return fmt.Sprint(gameName, " ", t.Coins()[:strings.LastIndexByte(string(t), 'H')+1])
}
