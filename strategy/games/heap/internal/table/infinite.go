package table

import (
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/nimbot/nimbot/strategy/internal/grundy"
)

// maxInfiniteLen bounds the values kept for an infinite set. All of them are
// needed for the next one, and no period is ever claimed.
const maxInfiniteLen = 1 << 24

// An Infinite is an infinite set of takes.
type Infinite int

// The infinite sets.
const (
	Squares Infinite = iota
	Primes
	Fibonacci
)

// After returns the least member of the set that exceeds n, for n from 0 to 10^18.
func (k Infinite) After(n int64) int64 {
	switch k {
	case Squares:
		root := int64(math.Sqrt(float64(n))) // off by one at most
		for root*root <= n {
			root++
		}
		return root * root
	case Primes:
		for n++; !prime(n); {
			n++
		}
		return n
	default:
		a, b := int64(1), int64(2)
		for a <= n {
			a, b = b, a+b
		}
		return a
	}
}

// has reports whether the set holds n, for n from 1 to 10^18.
func (k Infinite) has(n int64) bool {
	if k == Primes {
		return prime(n) // without the walk to the next prime
	}
	return k.After(n-1) == n
}

func prime(n int64) bool {
	const dividesFaster = 1 << 26
	if n > dividesFaster {
		return big.NewInt(n).ProbablyPrime(0) // exact below 2^64
	}
	for d := int32(2); d*d <= int32(n); d += 1 + d%2 {
		if int32(n)%d == 0 {
			return false
		}
	}
	return n > 1
}

func (k Infinite) Start() grundy.Sequence { return &infinite{set: k} }

// OfInfinite returns the values of the sizes up to hi.
func OfInfinite(ctx context.Context, ts *grundy.Tables, set Infinite, hi int64) (*Span, error) {
	if hi >= maxInfiniteLen {
		return nil, &grundy.FullError{Max: maxInfiniteLen - 1}
	}
	t, err := grundy.Cover[*infinite](ctx, ts, set, hi)
	if err != nil {
		return nil, err
	}
	return &t.Span, nil
}

// An infinite is the first values of a game that takes from an infinite set,
// with the takes that they need.
type infinite struct {
	Span
	set Infinite
}

func (t *infinite) Length() int64       { return int64(len(t.values)) }
func (t *infinite) Covers(n int64) bool { return n < t.Length() }
func (t *infinite) Bytes() int          { return cap(t.values)*valueBytes + 8*cap(t.takes) + chunk }

func (t *infinite) Extended(ctx context.Context, n int64) grundy.Sequence {
	// Clipped, the slices are copied by the first append, so t stays as it is.
	next := &infinite{Span{takes: slices.Clip(t.takes), values: slices.Clip(t.values)}, t.set}
	var mex func(*Span) value
	if t.set == Primes {
		mex = new(primeIndex).mex
	} else {
		mex = new(reached).mex
	}
	for size := next.Length(); size <= n && ctx.Err() == nil; size++ {
		if size > 0 && t.set.has(size) {
			next.takes = append(next.takes, size)
		}
		next.values = append(next.values, mex(&next.Span))
	}
	return next
}

// reached holds, for each value, 1 + the last size with a move to it.
type reached [math.MaxUint16 + 1]int64

// mex returns the value of the size after those of s, by trying every take.
func (r *reached) mex(s *Span) value {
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

// maxIndexed is how many sizes a primeIndex lists for one value and parity.
const maxIndexed = 1 << 16

// A primeIndex finds the values of "take primes" without trying every prime.
// A value that some move reaches tends to turn up after a few tries, and the
// cost lies in showing that no move reaches the mex. But every prime except 2
// changes a size's parity, and each value keeps almost wholly to one parity, so
// the few sizes that could refute the mex can be tried instead. That pattern is
// not assumed: where it fails, the primes are tried.
type primeIndex struct {
	prime []bool       // by number
	sizes [][2][]int32 // by value, then by parity; complete while shorter than maxIndexed
	takes int          // how many takes prime has marked
}

// mex returns the value of the size after those of s, whose takes must reach that size.
func (x *primeIndex) mex(s *Span) value {
	x.update(s)
	var v value
	for int(v) < len(x.sizes) && x.reaches(s, v) {
		v++
	}
	return v
}

// update indexes what s has gained since the last call.
func (x *primeIndex) update(s *Span) {
	for size := max(len(x.prime)-1, 0); size < len(s.values); size++ {
		v := s.values[size]
		if int(v) == len(x.sizes) { // a mex never skips a value
			x.sizes = append(x.sizes, [2][]int32{})
		}
		if sizes := &x.sizes[v][size%2]; len(*sizes) < maxIndexed {
			*sizes = append(*sizes, int32(size))
		}
	}
	x.prime = append(x.prime, make([]bool, len(s.values)+1-len(x.prime))...)
	for _, take := range s.takes[x.takes:] {
		x.prime[take] = true
	}
	x.takes = len(s.takes)
}

// reaches reports whether a move from the size after those of s leaves the value v.
func (x *primeIndex) reaches(s *Span, v value) bool {
	size := len(s.values)
	if sizes := x.sizes[v][1-size%2]; len(sizes) < min(maxIndexed, len(s.takes)) {
		for _, left := range sizes {
			if x.prime[size-int(left)] {
				return true
			}
		}
		return s.values[size-2] == v
	}
	for _, take := range s.takes {
		if s.values[size-int(take)] == v {
			return true
		}
	}
	return false
}
