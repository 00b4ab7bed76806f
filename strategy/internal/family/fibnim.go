package family

import (
	"context"
	"math/rand/v2"

	"github.com/nimbot/nimbot/strategy/internal/grundy"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

const wordFibnim = "fibnim"

var fibnimFamily = Family{
	Words:    []string{wordFibnim},
	Form:     "fibnim 20",
	Examples: []string{"fibnim 7", "fibnim 8", "fibnim 9 max 2"},
	Read:     readFibnim,
}

// readFibnim also reads "Fibonacci Nim", and "nim Fibonacciego" once that is translated.
func readFibnim(word string, r *scan.Reader) (Reading, error) {
	start := r.Offset()
	named := word == wordFibnim || word == "fibonacci" && r.Peek(-2).Text == WordNim
	if skipTitle(r); !named && (word != "fibonacci" || r.Peek(-1).Text != WordNim) {
		r.Rewind(start)
		return Reading{}, nil
	}
	reading := Reading{Name: wordFibnim, Rule: fibnim{}}
	sizes, most, err := readMost(r)
	reading.Sizes, reading.Partial = sizes, most != nil
	reading.Shape = func(sizes []int64) (Board, error) {
		if len(sizes) != 1 || len(most) > 1 {
			return Board{}, &scan.Error{Problem: scan.NotOnePile}
		}
		if most == nil {
			return newFibnim(sizes[0], max(sizes[0]-1, 0)).board(), nil
		}
		return newFibnim(sizes[0], most[0]).board(), nil
	}
	return reading, err
}

// readMost reads "17 max 6" or "max 6". If neither comes next, it leaves r alone.
func readMost(r *scan.Reader) (sizes, most []int64, err error) {
	start := r.Offset()
	skipFillers := func() {
		for t := r.Peek(0); t.Opens() || t.Closes() || t.Is(",", ":", `"`, "game", "of", "tokens", "may", WordTake, "="); t = r.Peek(0) {
			r.Next()
		}
	}
	var size string
	if skipFillers(); r.Peek(0).Kind == scan.Numeral {
		size = r.Next().Text
	}
	skipFillers()
	said := r.Skip("most") || r.Skip("upto")
	if skipFillers(); !said || r.Peek(0).Kind != scan.Numeral {
		r.Rewind(start)
		return nil, nil, nil
	}
	if sizes, err = scan.Numbers(size, scan.CommaMayGroup); err == nil {
		most, err = scan.Numbers(r.Next().Text, scan.CommaMayGroup)
	}
	return sizes, most, err
}

// fibnim is Fibonacci Nim: a pile, and the most that the next move may take, which is no more than the pile.
type fibnim struct{ tokens, most int64 }

func newFibnim(tokens, most int64) fibnim { return fibnim{tokens, min(most, tokens)} }

func (f fibnim) board() Board { return Board{f.tokens, f} }

func (fibnim) Kind() Kind                            { return FibonacciNim }
func (fibnim) String() string                        { return wordFibnim }
func (f fibnim) Numbers() []int64                    { return []int64{f.tokens, f.most} }
func (f fibnim) Holds(size int64) bool               { return size == f.tokens }
func (fibnim) WriteMove(m Move) string               { return NimRule.WriteMove(m) }
func (fibnim) ReadMove(r *scan.Reader) (Move, error) { return NimRule.ReadMove(r) }
func (fibnim) Tame() bool                            { return false }

func (f fibnim) Write(Board) string {
	text := wordFibnim + " " + decimal(f.tokens)
	if f.most == max(f.tokens-1, 0) { // as on the first move
		return text
	}
	return text + " max " + decimal(f.most)
}

func (f fibnim) EachMove(_ Board, yield func(Move) bool) {
	for take := int64(1); take <= f.most && yield(Move{Take: take}); {
		take++
	}
}

func (f fibnim) Check(_ Board, m Move) MoveProblem {
	switch {
	case f.tokens == 0:
		return EmptyBoard
	case m.Take < 1:
		return NothingTaken
	case m.Take > f.most:
		return OverTheMost
	case m.Leave != 0:
		return IllegalSplit
	}
	return ""
}

func (f fibnim) Play(_ Board, m Move) (stays, splitOff Board) {
	return newFibnim(f.tokens-m.Take, 2*m.Take).board(), Board{}
}

func (f fibnim) Longest(Board) int64 {
	if f.most == 0 {
		return 0
	}
	return f.tokens
}

func (f fibnim) Reach(Board) (boards, moves float64) {
	n := float64(f.tokens)
	return n*(n+1)/2 + 1, n
}

func (fibnim) Deal(_ int, rng *rand.Rand) []Board {
	tokens := 15 + rng.Int64N(36)
	return []Board{fibnim{tokens, tokens - 1}.board()}
}

func (f fibnim) Solve(ctx context.Context, tables *grundy.Tables, _ Board) (Values, error) {
	if f.most == 0 { // however many tokens are left
		return zeckendorf{}, nil
	}
	table, err := tables.FibonacciNim(ctx, f.tokens)
	return fibnimValues{table}, err
}

type fibnimValues struct{ table *grundy.FibonacciNimTable }

func (fibnimValues) CountMoves(b Board) int64 { return b.Rule.(fibnim).most }

func (v fibnimValues) Value(b Board) int64 { return v.table.Value(b.Size, b.Rule.(fibnim).most) }

func (v fibnimValues) AppendMoves(dst []Move, b Board, target int64) []Move {
	for take, most := int64(1), v.CountMoves(b); take <= most; take++ {
		if v.table.Value(b.Size-take, 2*take) == target {
			dst = append(dst, Move{Take: take})
		}
	}
	return dst
}
