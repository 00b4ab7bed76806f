package match

import (
	"slices"
	"time"
)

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
	case m.Deciding():
		return m.Decider.allowance()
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
	return m.Status == Live && !m.Deciding() && (m.Terms.Clock > 0 || !m.AgainstBot() && len(m.Game().Plies) > 1)
}

// moved reports whether a seat made a move in any of some games.
func moved(games []Game, seat Seat) bool {
	return slices.ContainsFunc(games, func(g Game) bool { return g.HasMoved(seat) })
}

// missed reports whether a seat let its time run out in one of some games, and moved in none of them.
func missed(games []Game, seat Seat) bool {
	timedOut := func(g Game) bool { return g.Reason == TimedOut && g.Winner != seat }
	return slices.ContainsFunc(games, timedOut) && !moved(games, seat)
}

// HasMoved reports whether a seat has made a move in any game.
func (m *Match) HasMoved(seat Seat) bool { return moved(m.Games, seat) }

// NoShows counts the players who, up to the game with index i, have run out of time and never moved.
func (m *Match) NoShows(i int) (n int) {
	for _, seat := range []Seat{Host, Guest} {
		if missed(m.Games[:i+1], seat) {
			n++
		}
	}
	return n
}

// Forfeit returns the seat that loses the rest of a tournament's set, or Nobody: it has let its time run out without
// a move, and the other has moved. So nobody waits out a second clock, and nobody wins without showing up.
func (m *Match) Forfeit() Seat {
	for _, seat := range []Seat{Host, Guest} {
		if m.Terms.Tournament && missed(m.Games, seat) && moved(m.Games, seat.Other()) {
			return seat
		}
	}
	return Nobody
}

// Points returns what a tournament's set is worth so far, and who was absent from one that is over.
// A seat is absent if it made no move, and ran out of time or resigned a finished set. It scores nothing.
func (m *Match) Points() (points [2]int, absent [2]bool) {
	if points = m.Score(); m.Decided() != Nobody {
		points[m.Decided()]++
	}
	if m.Cause == Removed {
		removed := m.LastEvent().Seat
		points[removed.Other()] = m.Terms.Games() - points[removed]
	}
	if m.Status != Finished {
		return points, absent
	}
	for _, seat := range []Seat{Host, Guest} {
		gaveUp := func(g Game) bool { return g.Reason != NoMove && g.Winner == seat.Other() }
		absent[seat] = !moved(m.Games, seat) && slices.ContainsFunc(m.Games, gaveUp)
	}
	switch absent {
	case [2]bool{true, true}:
		points = [2]int{}
	case [2]bool{true, false}:
		points = [2]int{0, m.Terms.Games()}
	case [2]bool{false, true}:
		points = [2]int{m.Terms.Games(), 0}
	}
	return points, absent
}

// RatedScore returns the score by which a finished set is rated. A game that was forfeited unplayed counts too,
// and a decider for the whole set.
func (m *Match) RatedScore() (score [2]int) {
	if m.Decided() != Nobody {
		score[m.Decided()] = m.Terms.Games()
		return score
	}
	if points, _ := m.Points(); len(m.Games) < m.Terms.Games() {
		return points
	}
	return m.Score()
}
