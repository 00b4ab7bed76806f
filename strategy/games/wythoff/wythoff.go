// Package wythoff is Wythoff's game: take any number from one of two piles, or the same from both.
package wythoff

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
	"github.com/nimbot/nimbot/strategy/internal/numeral"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

const gameName = "wythoff"

// Game declares the game.
var Game = game.Definition{
	Name:      gameName,
	Examples:  []string{"wythoff 2 4"},
	EdgeCases: []string{"wythoff 3 5", "wythoff 4 0"},
	Read:      read,
	Notation: game.Notation{
		Form:    "wythoff 3 5",
		Phrases: map[string]string{"wythoff": `wythoff(a|s|ova|ovu|ův), wijthoff`},
		Stems:   "wythoff",
	},
	Deal:  deal,
	Deals: []string{gameName},
	Puzzles: game.Puzzles{
		Practice: map[int]game.Draw{
			2: func(d game.Dice) string { return fmt.Sprint("wythoff ", d.Between(3, 9), d.Between(5, 15)) },
			7: func(d game.Dice) string { return fmt.Sprint("wythoff ", d.Between(1, 3), d.Between(2, 5)) },
		},
		Main: []game.Draw{func(d game.Dice) string { return fmt.Sprint("wythoff ", d.Between(1, 3), d.Between(4, 6)) }},
	},
	Rated: []string{gameName},
}

// What the game refuses in a board and in a move.
const (
	NotTwoPiles  game.Fault     = "not-two-piles" // "wythoff 3"
	PileTooSmall game.MoveFault = "pile-too-small"
	UnequalTakes game.MoveFault = "unequal-takes" // from both piles
)

// A Move takes from only one of the piles, or the same from both.
type Move struct{ FromFirst, FromSecond int64 }

// MoveOf reads a move on a board of this game.
func MoveOf(m game.Move) Move { return Move{m.First(), m.Second()} }

// On returns the move on a board of a sum.
func (m Move) On(board int) game.Move { return game.Pack(board, m.FromFirst, m.FromSecond) }

func read(word string, r *scan.Reader) (game.Reading, error) {
	r.SkipTitle()
	return game.Reading{Name: word, Rule: Piles{}, Pair: true, Shape: func(piles []int64) (game.Board, error) {
		if len(piles) != 2 {
			return game.Board{}, &game.SyntaxError{Fault: NotTwoPiles, Text: numeral.Write(piles)}
		}
		return Piles{piles[0], piles[1]}.board(), nil
	}}, nil
}

// deal draws piles too far apart for the win to be obvious.
func deal(_ game.Rule, _ int, rng *rand.Rand) []game.Board {
	return []game.Board{Piles{4 + rng.Int64N(5), 9 + rng.Int64N(7)}.board()}
}

const maxMatchPile = 100

// Piles are a board of the game.
type Piles struct{ First, Second int64 }

func (w Piles) board() game.Board { return game.Board{Size: w.First + w.Second, Rule: w} }

func (Piles) Game() *game.Definition { return &Game }
func (Piles) String() string         { return gameName }

// Both returns the piles in order.
func (w Piles) Both() []int64                            { return []int64{w.First, w.Second} }
func (w Piles) Holds(size int64) bool                    { return size == w.First+w.Second }
func (w Piles) Write(game.Board) string                  { return gameName + " " + numeral.Write(w.Both()) }
func (Piles) WriteMove(m game.Move) string               { return numeral.WritePair(m) }
func (Piles) ReadMove(r *scan.Reader) (game.Move, error) { return numeral.ReadPair(r, 2) }
func (Piles) Longest(b game.Board) int64                 { return b.Size }

func (w Piles) MatchLimits() []game.MatchLimit {
	return []game.MatchLimit{{Measure: "pile", Has: max(w.First, w.Second), Max: maxMatchPile}}
}

// EachMove yields the moves by what they take from the first pile, then from the second.
func (w Piles) EachMove(_ game.Board, yield func(game.Move) bool) {
	for take := int64(1); take <= w.Second; take++ {
		if !yield(Move{FromSecond: take}.On(0)) {
			return
		}
	}
	for take := int64(1); take <= w.First; take++ {
		if !yield(Move{FromFirst: take}.On(0)) || take <= w.Second && !yield(Move{FromFirst: take, FromSecond: take}.On(0)) {
			return
		}
	}
}

func (w Piles) countMoves() int64 { return w.First + w.Second + min(w.First, w.Second) }

func (w Piles) Check(b game.Board, move game.Move) game.MoveFault {
	switch m := MoveOf(move); {
	case b.Size == 0:
		return game.EmptyBoard
	case min(m.FromFirst, m.FromSecond) < 0, m.FromFirst == 0 && m.FromSecond == 0:
		return game.NothingTaken
	case m.FromFirst > w.First, m.FromSecond > w.Second:
		return PileTooSmall
	case m.FromFirst != 0 && m.FromSecond != 0 && m.FromFirst != m.FromSecond:
		return UnequalTakes
	}
	return ""
}

func (w Piles) Play(_ game.Board, move game.Move) (stays, splitOff game.Board) {
	m := MoveOf(move)
	return Piles{w.First - m.FromFirst, w.Second - m.FromSecond}.board(), game.Board{}
}

func (w Piles) Reach(game.Board) (boards, moves float64) {
	return float64(w.First+1) * float64(w.Second+1), float64(w.countMoves())
}

func (w Piles) Solve(ctx context.Context, tables *grundy.Tables, _ game.Board) (game.Values, error) {
	rows := rowCount(step * (min(w.First, w.Second)/step + 1))
	t, err := grundy.Cover(ctx, tables, rows, max(w.First, w.Second))
	return values{t}, err
}

type values struct{ table *table }

func (values) CountMoves(b game.Board) int64 { return b.Rule.(Piles).countMoves() }

func (v values) Value(b game.Board) int64 {
	w := b.Rule.(Piles)
	return v.table.Value(w.First, w.Second)
}

func (v values) AppendMoves(dst []game.Move, b game.Board, target int64) []game.Move {
	w := b.Rule.(Piles)
	w.EachMove(b, func(move game.Move) bool {
		if m := MoveOf(move); v.table.Value(w.First-m.FromFirst, w.Second-m.FromSecond) == target {
			dst = append(dst, move)
		}
		return true
	})
	return dst
}

func (w Piles) Canonical(game.Board) string {
	return fmt.Sprintf("%s [%d %d]", gameName, min(w.First, w.Second), max(w.First, w.Second))
}
