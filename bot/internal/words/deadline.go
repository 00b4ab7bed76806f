package words

import (
	"time"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

// Deadline prints when a match stops waiting, as a time of day. A wait of a day or more also needs the date.
func Deadline(m *referee.Match) string {
	if m.Allowance() >= 24*time.Hour {
		return ui.Date(m.Deadline) + " " + ui.TimeOfDay(m.Deadline)
	}
	return ui.TimeOfDay(m.Deadline)
}

// Cancellation says why a match was cancelled.
func (v Voice) Cancellation(m *referee.Match) string {
	if m.Cause == match.Abandoned && !m.AgainstBot() {
		return v.Say("clock.abandoned", nil)
	}
	if m.Cause == match.Expired && m.Log[0].Kind == match.Await {
		return v.Say("cancelled.not_ready", v.Players(m))
	}
	if m.Cause == match.Removed {
		return v.Say("cancelled.removed", With{"Player": v.Name(m.Players[m.LastEvent().Seat])})
	}
	if m.Tournament != "" && m.Cause == match.Ended { // also with its tournament, which the host may cancel
		return v.Say("pairing.stopped", nil)
	}
	return v.Say("cancelled."+string(m.Cause), v.Players(m))
}

// Duration prints a clock in its largest whole unit.
func (v Voice) Duration(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d%day == 0:
		return v.Count("duration.days", int64(d/day), nil)
	case d%time.Minute == 0:
		return v.Count("duration.minutes", int64(d/time.Minute), nil)
	}
	return v.Count("duration.seconds", int64(d/time.Second), nil)
}
