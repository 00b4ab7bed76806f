package table

import (
	"testing"
)

func TestPrimeIndexAgreesWithTryingEveryTake(t *testing.T) {
	got := &Prefix{set: Primes}
	for _, n := range []int64{0, 1, 2, 777, 30_000} { // each step indexes the earlier values afresh
		got = got.Extend(t.Context(), n)
	}
	var want Span
	plain := new(reached)
	for size, v := range got.Values {
		if n := int64(size); prime(n) {
			want.Takes = append(want.Takes, n)
		}
		if want.Values = append(want.Values, plain.mex(&want)); v != want.Values[size] {
			t.Fatalf("G(%d) = %d, want %d", size, v, want.Values[size])
		}
	}
}
