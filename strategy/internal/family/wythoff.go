package family

import (
	"context"
	"math/rand/v2"

	"github.com/nimbot/nimbot/strategy/internal/grundy"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

const (
	wordWythoff  = "wythoff"
	maxMatchPile = 100
)

var wythoffFamily = Family{
	Words:    []string{wordWythoff},
	Form:     "wythoff 3 5",
	Examples: []string{"wythoff 2 4", "wythoff 3 5", "wythoff 4 0"},
	Read: func(word string, r *scan.Reader) (Reading, error) {
		if word != wordWythoff {
			return Reading{}, nil
		}
		skipTitle(r)
		return Reading{Name: word, Rule: wythoff{}, Pair: true, Shape: func(piles []int64) (Board, error) {
			if len(piles) != 2 {
				return Board{}, &scan.Error{Problem: scan.NotTwoPiles, Text: writeNumbers(piles)}
			}
			return wythoff{piles[0], piles[1]}.board(), nil
		}}, nil
	},
}

// wythoff is two piles. A move takes Take from the first and Leave from the second: from only one
// of them, or the same from both.
type wythoff struct{ first, second int64 }

func (w wythoff) board() Board { return Board{w.first + w.second, w} }

func (wythoff) Kind() Kind                            { return Wythoff }
func (wythoff) String() string                        { return wordWythoff }
func (w wythoff) Numbers() []int64                    { return []int64{w.first, w.second} }
func (w wythoff) Holds(size int64) bool               { return size == w.first+w.second }
func (w wythoff) Write(Board) string                  { return wordWythoff + " " + writeNumbers(w.Numbers()) }
func (wythoff) WriteMove(m Move) string               { return writePair(m) }
func (wythoff) ReadMove(r *scan.Reader) (Move, error) { return readPair(r, 2) }
func (wythoff) Longest(b Board) int64                 { return b.Size }
func (wythoff) Tame() bool                            { return false }

func (w wythoff) MatchLimits() []MatchLimit {
	return []MatchLimit{{PileTokens, max(w.first, w.second), maxMatchPile}}
}

// EachMove yields the moves by what they take from the first pile, then from the second.
func (w wythoff) EachMove(_ Board, yield func(Move) bool) {
	for take := int64(1); take <= w.second; take++ {
		if !yield(Move{Leave: take}) {
			return
		}
	}
	for take := int64(1); take <= w.first; take++ {
		if !yield(Move{Take: take}) || take <= w.second && !yield(Move{Take: take, Leave: take}) {
			return
		}
	}
}

func (w wythoff) countMoves() int64 { return w.first + w.second + min(w.first, w.second) }

func (w wythoff) Check(b Board, m Move) MoveProblem {
	switch {
	case b.Size == 0:
		return EmptyBoard
	case min(m.Take, m.Leave) < 0, m.Take == 0 && m.Leave == 0:
		return NothingTaken
	case m.Take > w.first, m.Leave > w.second:
		return PileTooSmall
	case m.Take != 0 && m.Leave != 0 && m.Take != m.Leave:
		return UnequalTakes
	}
	return ""
}

func (w wythoff) Play(_ Board, m Move) (stays, splitOff Board) {
	return wythoff{w.first - m.Take, w.second - m.Leave}.board(), Board{}
}

func (w wythoff) Reach(Board) (boards, moves float64) {
	return float64(w.first+1) * float64(w.second+1), float64(w.countMoves())
}

// Deal draws piles too far apart for the win to be obvious.
func (wythoff) Deal(_ int, rng *rand.Rand) []Board {
	first := 6 + rng.Int64N(10)
	return []Board{wythoff{first, first + 3 + rng.Int64N(10)}.board()}
}

func (w wythoff) Solve(ctx context.Context, tables *grundy.Tables, _ Board) (Values, error) {
	table, err := tables.Wythoff(ctx, w.first, w.second)
	return wythoffValues{table}, err
}

type wythoffValues struct{ table *grundy.WythoffTable }

func (wythoffValues) CountMoves(b Board) int64 { return b.Rule.(wythoff).countMoves() }

func (v wythoffValues) Value(b Board) int64 {
	w := b.Rule.(wythoff)
	return v.table.Value(w.first, w.second)
}

func (v wythoffValues) AppendMoves(dst []Move, b Board, target int64) []Move {
	w := b.Rule.(wythoff)
	w.EachMove(b, func(m Move) bool {
		if v.table.Value(w.first-m.Take, w.second-m.Leave) == target {
			dst = append(dst, m)
		}
		return true
	})
	return dst
}
