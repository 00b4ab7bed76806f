package factor

import (
	"slices"
	"testing"
)

func TestDivisorsAgreeWithTrialDivision(t *testing.T) {
	sizes := []int64{1021 * 1021, 1031 * 1031, 1031 * 1033, 2 * 1031 * 1031}
	for n := range int64(1100) {
		sizes = append(sizes, n+1)
	}
	for _, n := range sizes {
		var want []int64
		for d := int64(1); d <= n; d++ {
			if n%d == 0 {
				want = append(want, d)
			}
		}
		if got := Divisors(n); !slices.Equal(got, want) {
			t.Errorf("%d has the divisors %v, want %v", n, got, want)
		}
	}
}

func TestDivisorsOfHardNumbers(t *testing.T) {
	for n, want := range map[int64]int{
		1e18:                     19 * 19,
		999999999999999989:       2, // a prime
		999999937 * 999999929:    4,
		999999937 * 999999937:    3,
		999983 * 999983 * 999983: 4,
		341550071728321:          4,      // a strong pseudoprime to the first seven prime bases
		897612484786617600:       103680, // no smaller number has as many
	} {
		got := Divisors(n)
		if len(slices.Compact(got)) != want || slices.ContainsFunc(got, func(d int64) bool { return d == 0 || n%d != 0 }) {
			t.Errorf("%d has %d divisors, want %d true ones", n, len(got), want)
		}
	}
}
