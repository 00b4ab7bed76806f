package fibnim

import (
	"context"
	"slices"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

// easyPile is the largest pile whose values take only a moment.
const easyPile = 2000

// maxPile keeps every take within 16 bits.
const maxPile = 65_000

type source struct{}

func (source) Start() *table              { return &table{} }
func (source) Limits() (easy, most int64) { return easyPile, maxPile }

// A table relies on this: a larger allowance only adds moves, so it never lowers a pile's value.
type table struct {
	// rises[n][v] is the least allowance with which n tokens have a value above v.
	rises [][]uint16
	count int // of all the rises
}

// Value returns the value of a pile, of which the next move may take up to most.
func (t *table) Value(tokens, most int64) int64 {
	rises := t.rises[tokens]
	if most >= tokens {
		return int64(len(rises))
	}
	v, _ := slices.BinarySearch(rises, uint16(most+1))
	return int64(v)
}

func (t *table) Length() int64 { return int64(len(t.rises)) }
func (t *table) Bytes() int    { return 32*len(t.rises) + 2*t.count + 64 }

func (t *table) Extend(ctx context.Context, n int64) *table {
	next := &table{slices.Clone(t.rises), t.count}
	reached := make([]bool, n+2)
	var rises []uint16
	for tokens := t.Length(); tokens <= n && ctx.Err() == nil; tokens++ {
		clear(reached)
		rises = rises[:0]
		for take := int64(1); take <= tokens; take++ {
			for reached[next.Value(tokens-take, 2*take)] = true; reached[len(rises)]; {
				rises = append(rises, uint16(take))
			}
		}
		next.rises, next.count = append(next.rises, slices.Clone(rises)), next.count+len(rises)
	}
	return next
}

func (f Pile) Outcomes() game.Values {
	if f.Tokens <= easyPile {
		return nil
	}
	return zeckendorf{}
}

// zeckendorf knows Whinihan's theorem. Write the pile as a sum of Fibonacci numbers, of which no
// two are neighbours: it is lost when the smallest of them is more than may be taken.
type zeckendorf struct{}

// zeckendorfTerms returns that sum, ascending.
func zeckendorfTerms(n int64) (terms []int64) {
	term, next := int64(1), int64(2)
	for next <= n {
		term, next = next, term+next
	}
	for ; n > 0; term, next = next-term, term {
		if term <= n {
			terms, n = append(terms, term), n-term
		}
	}
	slices.Reverse(terms)
	return terms
}

func (zeckendorf) CountMoves(b game.Board) int64 { return b.Rule.(Pile).Most }

func (z zeckendorf) Value(b game.Board) int64 {
	return game.Outcome(b.Size == 0 || zeckendorfTerms(b.Size)[0] > z.CountMoves(b))
}

// AppendMoves takes the smallest few terms, wherever the next one is more than twice their sum.
func (z zeckendorf) AppendMoves(dst []game.Move, b game.Board, _ int64) []game.Move {
	terms := zeckendorfTerms(b.Size)
	var take int64
	for i, term := range terms {
		if take += term; take <= z.CountMoves(b) && (take == b.Size || terms[i+1] > 2*take) {
			dst = append(dst, heap.Move{Take: take}.On(0))
		}
	}
	return dst
}
