package wythoff

import (
	"context"
	"fmt"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
	"github.com/nimbot/nimbot/strategy/internal/numeral"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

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
	m := MoveOf(move)
	switch {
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
	t, err := tableOf(ctx, tables, w.First, w.Second)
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
