package grundy

import (
	"context"
	"math"
	"slices"

	"github.com/nimbot/nimbot/strategy/game"
)

// maxInfiniteLen bounds the values kept for an infinite set. All of them are
// needed for the next one, and no period is ever claimed.
const maxInfiniteLen = 1 << 24

// An infinite is the first values of a game that takes from an infinite set,
// with the takes that they need.
type infinite struct {
	span
	rule game.Rule
}

func (t *infinite) length() int64       { return int64(len(t.values)) }
func (t *infinite) covers(n int64) bool { return n < t.length() }
func (t *infinite) bytes() int          { return cap(t.values)*valueBytes + 8*cap(t.takes) + chunk }

func (t *infinite) extended(ctx context.Context, n int64) sequence {
	// Clipped, the slices are copied by the first append, so t stays as it is.
	next := &infinite{span{takes: slices.Clip(t.takes), values: slices.Clip(t.values)}, t.rule}
	var mex func(*span) value
	if t.rule.Kind() == game.Primes {
		mex = new(primeIndex).mex
	} else {
		mex = new(reached).mex
	}
	for size := next.length(); size <= n && ctx.Err() == nil; size++ {
		if t.rule.Allows(size, size) {
			next.takes = append(next.takes, size)
		}
		next.values = append(next.values, mex(&next.span))
	}
	return next
}

// reached holds, for each value, 1 + the last size with a move to it.
type reached [math.MaxUint16 + 1]int64

// mex returns the value of the size after those of s, by trying every take.
func (r *reached) mex(s *span) value {
	values, size := s.values, int64(len(s.values))
	for _, take := range s.takes {
		r[values[size-take]] = size + 1
	}
	var v value
	for r[v] == size+1 {
		v++
	}
	return v
}
