// Package glicko is the arithmetic of Mark Glickman's Glicko-2 rating system,
// as described in "Example of the Glicko-2 system".
//
// A player starts at [New]. [Rating.After] rates a period with games, and [Rating.Idle] periods without.
// How long a period is, and which games count, is for the caller to say.
package glicko

import "math"

const (
	scale     = 173.7178 // rating points to one unit of the system's own scale
	tau       = 0.5      // how freely the volatility changes
	tolerance = 1e-6
)

// A Rating is an estimate of strength, its uncertainty, and how fast the strength drifts.
type Rating struct{ Value, Deviation, Volatility float64 }

// New returns the rating of a player of whom nothing is known.
func New() Rating { return Rating{1500, 350, 0.06} }

// An Outcome is a score against an opponent: 1, 0.5 or 0.
type Outcome struct {
	Opponent Rating
	Score    float64
}

// Idle returns the rating after some rating periods without play.
func (r Rating) Idle(periods float64) Rating {
	r.Deviation = min(math.Hypot(r.Deviation, r.Volatility*scale*math.Sqrt(periods)), New().Deviation)
	return r
}

// PeriodsWithin returns how many whole idle periods leave the deviation at most limit. It is negative if none does.
func (r Rating) PeriodsWithin(limit float64) float64 {
	drift := r.Volatility * scale
	return math.Floor((limit*limit - r.Deviation*r.Deviation) / (drift * drift))
}

// After returns the rating after one period with at least one outcome.
func (r Rating) After(outcomes ...Outcome) Rating {
	var information, surprise float64
	for _, o := range outcomes {
		phi := o.Opponent.Deviation / scale
		weight := 1 / math.Sqrt(1+3*phi*phi/(math.Pi*math.Pi))
		expected := 1 / (1 + math.Exp(-weight*(r.Value-o.Opponent.Value)/scale))
		information += weight * weight * expected * (1 - expected)
		surprise += weight * (o.Score - expected)
	}
	volatility := r.nextVolatility(1/information, surprise/information)
	prior := math.Hypot(r.Deviation/scale, volatility)
	variance := 1 / (1/(prior*prior) + information)
	return Rating{r.Value + variance*surprise*scale, math.Sqrt(variance) * scale, volatility}
}

// nextVolatility finds the root of the paper's f, in x = ln(volatility²), by the Illinois method.
func (r Rating) nextVolatility(variance, improvement float64) float64 {
	known := r.Deviation*r.Deviation/(scale*scale) + variance
	excess := improvement*improvement - known
	start := 2 * math.Log(r.Volatility)
	f := func(x float64) float64 {
		ex := math.Exp(x)
		return ex*(excess-ex)/(2*(known+ex)*(known+ex)) - (x-start)/(tau*tau)
	}

	a, b := start, start-tau
	if excess > 0 {
		b = math.Log(excess)
	}
	for excess <= 0 && f(b) < 0 {
		b -= tau
	}
	for fa, fb := f(a), f(b); math.Abs(b-a) > tolerance; {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}
