// Package rating rates sets by Glicko-2, and says how a stored rating is shown.
package rating

import (
	"math"
	"time"

	"github.com/nimbot/nimbot/referee/rating/internal/glicko"
	"github.com/nimbot/nimbot/storage"
)

const (
	day = 24 * time.Hour
	// settledDeviation is the largest deviation at which a rating is trusted.
	settledDeviation = 110
)

// A Rating is a player's strength as it is shown.
type Rating struct {
	Value, Deviation int
	Provisional      bool // the deviation is too large for the value to be trusted
}

// A Change is what a set did to a rating.
type Change struct{ Before, After Rating }

// idleUntil returns a stored rating as it stands at a time. Each whole day without a set is an idle period.
func idleUntil(stored storage.Rating, at int64) glicko.Rating {
	if stored == (storage.Rating{}) {
		return glicko.New()
	}
	r := glicko.Rating{Value: stored.Value, Deviation: stored.Deviation, Volatility: stored.Volatility}
	return r.Idle(float64(max(0, at-stored.At) / day.Milliseconds()))
}

// At returns a stored rating as it is shown at a time.
func At(stored storage.Rating, at int64) Rating {
	r := idleUntil(stored, at)
	return Rating{int(math.Round(r.Value)), int(math.Round(r.Deviation)), r.Deviation > settledDeviation}
}

// Rate returns both ratings after a set, which is a rating period of its own.
func Rate(before [2]storage.Rating, games [2]int, at int64) (after [2]storage.Rating) {
	for seat := range after {
		outcome := glicko.Outcome{Opponent: idleUntil(before[1-seat], at), Score: float64(games[seat]) / 2}
		r := idleUntil(before[seat], at).After(outcome)
		after[seat] = storage.Rating{Value: r.Value, Deviation: r.Deviation, Volatility: r.Volatility, At: at}
	}
	return after
}

// ChangeOf returns a set's effect on a stored rating, as it is shown.
func ChangeOf(before, after storage.Rating) Change {
	return Change{At(before, after.At), At(after, after.At)}
}

// SettledUntil returns when a stored rating becomes provisional for want of sets, or 0 if it is that already.
func SettledUntil(stored storage.Rating) int64 {
	days := idleUntil(stored, stored.At).PeriodsWithin(settledDeviation)
	if days < 0 {
		return 0
	}
	return stored.At + int64(days+1)*day.Milliseconds()
}
