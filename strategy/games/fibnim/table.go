package fibnim

import (
	"context"
	"slices"

	"github.com/nimbot/nimbot/strategy/internal/grundy"
)

// easyPile is the largest pile whose values take only a moment.
const easyPile = 2000

// maxPile keeps every take within 16 bits.
const maxPile = 65_000

// tableOf returns the values of piles of up to a number of tokens.
func tableOf(ctx context.Context, ts *grundy.Tables, tokens int64) (*table, error) {
	if tokens > maxPile {
		return nil, &grundy.FullError{Max: maxPile}
	}
	return grundy.Cover[*table](ctx, ts, source{}, tokens)
}

type source struct{}

func (source) Start() grundy.Sequence { return &table{} }
func (source) Easy() int64            { return easyPile }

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

func (t *table) Length() int64       { return int64(len(t.rises)) }
func (t *table) Bytes() int          { return 32*len(t.rises) + 2*t.count + 64 }
func (t *table) Covers(n int64) bool { return n < t.Length() }

func (t *table) Extended(ctx context.Context, n int64) grundy.Sequence {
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
