package table

import (
	"testing"

	"github.com/nimbot/nimbot/strategy/internal/grundy"
)

func TestPrimeIndexAgreesWithTryingEveryTake(t *testing.T) {
	var got grundy.Sequence = &infinite{set: Primes}
	for _, n := range []int64{0, 1, 2, 777, 30_000} { // each step indexes the earlier values afresh
		got = got.Extended(t.Context(), n)
	}
	var want Span
	plain := new(reached)
	for size, v := range got.(*infinite).values {
		if n := int64(size); prime(n) {
			want.takes = append(want.takes, n)
		}
		if want.values = append(want.values, plain.mex(&want)); v != want.values[size] {
			t.Fatalf("G(%d) = %d, want %d", size, v, want.values[size])
		}
	}
}
