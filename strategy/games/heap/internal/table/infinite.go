package table

import (
	"context"
	"math"
	"math/big"
	"slices"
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

func (k Infinite) Start() *Prefix { return &Prefix{set: k} }

// Limits makes fewer sizes easy than a finite set does, because a value costs more the larger its heap.
func (Infinite) Limits() (easy, most int64) { return 12 * chunk, maxInfiniteLen - 1 }

// A Prefix is the first values of a game that takes from an infinite set,
// with the takes that they need.
type Prefix struct {
	Span
	set Infinite
}

func (t *Prefix) Length() int64 { return int64(len(t.Values)) }
func (t *Prefix) Bytes() int    { return cap(t.Values)*valueBytes + 8*cap(t.Takes) + chunk }

func (t *Prefix) Extend(ctx context.Context, n int64) *Prefix {
	// Clipped, the slices are copied by the first append, so t stays as it is.
	next := &Prefix{Span{Takes: slices.Clip(t.Takes), Values: slices.Clip(t.Values)}, t.set}
	mex := new(primeIndex).mex
	if t.set != Primes {
		mex = new(reached).mex
	}
	take := t.set.After(max(t.Length()-1, 0))
	for size := t.Length(); size <= n && ctx.Err() == nil; size++ {
		if size == take {
			next.Takes, take = append(next.Takes, take), t.set.After(take)
		}
		next.Values = append(next.Values, mex(&next.Span))
	}
	return next
}

// reached holds, for each value, 1 + the last size with a move to it.
type reached [math.MaxUint16 + 1]int64

// mex returns the value of the size after those of s, by trying every take.
func (r *reached) mex(s *Span) value {
	values, size := s.Values, int64(len(s.Values))
	for _, take := range s.Takes {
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
	for size := max(len(x.prime)-1, 0); size < len(s.Values); size++ {
		v := s.Values[size]
		if int(v) == len(x.sizes) { // a mex never skips a value
			x.sizes = append(x.sizes, [2][]int32{})
		}
		if sizes := &x.sizes[v][size%2]; len(*sizes) < maxIndexed {
			*sizes = append(*sizes, int32(size))
		}
	}
	x.prime = append(x.prime, make([]bool, len(s.Values)+1-len(x.prime))...)
	for _, take := range s.Takes[x.takes:] {
		x.prime[take] = true
	}
	x.takes = len(s.Takes)
}

// reaches reports whether a move from the size after those of s leaves the value v.
func (x *primeIndex) reaches(s *Span, v value) bool {
	size := len(s.Values)
	if sizes := x.sizes[v][1-size%2]; len(sizes) < min(maxIndexed, len(s.Takes)) {
		for _, left := range sizes {
			if x.prime[size-int(left)] {
				return true
			}
		}
		return s.Values[size-2] == v
	}
	for _, take := range s.Takes {
		if s.Values[size-int(take)] == v {
			return true
		}
	}
	return false
}
