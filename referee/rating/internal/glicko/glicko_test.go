package glicko

import (
	"math"
	"testing"
)

func TestGlickmansExample(t *testing.T) {
	got := Rating{1500, 200, 0.06}.After(
		Outcome{Rating{Value: 1400, Deviation: 30}, 1},
		Outcome{Rating{Value: 1550, Deviation: 100}, 0},
		Outcome{Rating{Value: 1700, Deviation: 300}, 0},
	)
	// The paper rounds at each step, so its last digits may be off by one.
	if math.Abs(got.Value-1464.06) > 0.01 || math.Abs(got.Deviation-151.52) > 0.01 || math.Abs(got.Volatility-0.05999) > 0.00001 {
		t.Errorf("got %v, want 1464.06, 151.52, 0.05999", got)
	}
}

func TestUpsetRaisesVolatility(t *testing.T) {
	before := Rating{1200, 50, 0.06}
	if got := before.After(Outcome{Rating{Value: 2200, Deviation: 50}, 1}); got.Volatility <= before.Volatility || got.Value <= before.Value {
		t.Errorf("%v became %v", before, got)
	}
}

func TestIdlenessWidensOnlyTheDeviation(t *testing.T) {
	r := Rating{1700, 200, 0.06}
	for periods, want := range map[float64]float64{0: 200, 1: 200.27, 100: 225.53, 1e4: 350} {
		if got := r.Idle(periods); math.Abs(got.Deviation-want) > 0.01 || got.Value != r.Value || got.Volatility != r.Volatility {
			t.Errorf("after %v periods: %v, want deviation %v", periods, got, want)
		}
	}
}

func TestPeriodsWithinAgreesWithIdle(t *testing.T) {
	const limit = 110
	for deviation := 30.0; deviation < 130; deviation += 0.5 {
		r := Rating{1500, deviation, 0.06}
		n := r.PeriodsWithin(limit)
		if (n < 0) != (deviation > limit) || n >= 0 && (r.Idle(n).Deviation > limit || r.Idle(n+1).Deviation <= limit) {
			t.Errorf("deviation %v: %v periods", deviation, n)
		}
	}
}
