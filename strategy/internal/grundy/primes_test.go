package grundy

import (
	"testing"

	"github.com/nimbot/nimbot/strategy/game"
)

func TestPrimeIndexAgreesWithTryingEveryTake(t *testing.T) {
	rule, err := game.ParseRule("take primes")
	if err != nil {
		t.Fatal(err)
	}
	var got sequence = &infinite{rule: rule}
	for _, n := range []int64{0, 1, 2, 777, 30_000} { // each step indexes the earlier values afresh
		got = got.extended(t.Context(), n)
	}
	var want span
	plain := new(reached)
	for size, v := range got.(*infinite).values {
		if n := int64(size); rule.Allows(n, n) {
			want.takes = append(want.takes, n)
		}
		if want.values = append(want.values, plain.mex(&want)); v != want.values[size] {
			t.Fatalf("G(%d) = %d, want %d", size, v, want.values[size])
		}
	}
}
