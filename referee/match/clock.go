package match

import "time"

const (
	// QuickClock is the longest clock at which a player must stay by the board. It is also the time to get ready.
	QuickClock = 2 * time.Minute
	// slowClock is the shortest clock at which players are not expected to watch the board.
	slowClock = 10 * time.Minute
)

// Slow reports whether the match is one between people who go about their day between moves.
func (m *Match) Slow() bool {
	return !m.AgainstBot() && (m.Terms.Clock == 0 || m.Terms.Clock >= slowClock)
}

// Allowance returns the whole time given for what the match awaits.
func (m *Match) Allowance() time.Duration {
	const day = 24 * time.Hour
	switch {
	case m.Over():
		return 0
	case m.AwaitsHost():
		return QuickClock
	case m.Terms.Clock == 0 && (m.Status == Pending || m.AgainstBot()):
		return 7 * day
	case m.Terms.Clock == 0:
		return 30 * day
	case m.Status == Pending && m.Terms.Clock < day:
		return 10 * time.Minute
	case m.Status == Pending:
		return day
	}
	return m.Terms.Clock
}

// LostByDeadline reports whether the player to move loses if the deadline passes. Otherwise the match is cancelled.
// Without a clock they lose once both have moved, or silence would be a way out of a lost game.
func (m *Match) LostByDeadline() bool {
	return m.Status == Live && (m.Terms.Clock > 0 || !m.AgainstBot() && len(m.Game().Plies) > 1)
}
