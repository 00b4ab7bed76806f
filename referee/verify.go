package referee

import (
	"context"
	"fmt"
	"slices"

	"github.com/nimbot/nimbot/storage"
)

// An Audit is what [Verify] found.
type Audit struct {
	Matches, Games int // that could be replayed
	Problems       []string
}

// Verify checks the database's structure, replays every match, and compares the seats and the
// tables with the games. It reads one snapshot and changes nothing, so play can go on meanwhile.
// An error means that it could not finish; the audit then holds what it had found.
func Verify(ctx context.Context, store *storage.Store) (Audit, error) {
	var audit Audit
	err := store.View(ctx, func(db storage.Snapshot) error { return audit.run(ctx, db) })
	return audit, err
}

func (a *Audit) run(ctx context.Context, db storage.Snapshot) error {
	damage, err := db.Damage(ctx)
	for _, fault := range damage {
		a.note("database: %s", fault)
	}
	if err != nil {
		return err
	}
	earned := newRecount(a, db)
	for record, err := range db.Matches(ctx) {
		if err != nil {
			return err
		}
		m, err := replay(record)
		if err != nil {
			a.note("match %s: %v", record.ID, err)
			continue
		}
		a.Matches++
		a.Games += len(m.Games)
		if !m.Over() && record.Deadline == 0 {
			a.note("match %s: it is %s but has no deadline", m.ID, m.Status)
		}
		seats, err := db.Seats(ctx, m.ID)
		if err != nil {
			return err
		}
		a.compareSeats(m, seats)
		if err := earned.addMatch(ctx, m, record.Ratings); err != nil {
			return err
		}
	}
	if err := earned.addAnswers(ctx); err != nil {
		return err
	}
	return earned.compare(ctx)
}

func (a *Audit) note(format string, args ...any) {
	a.Problems = append(a.Problems, fmt.Sprintf(format, args...))
}

func (a *Audit) compareSeats(m *Match, seats []storage.Seat) {
	var players []string
	if len(m.Games) > 0 {
		players = people(&m.Match)
	}
	for _, id := range players {
		if !slices.ContainsFunc(seats, func(s storage.Seat) bool { return s.Player == id }) {
			a.note("match %s: player %s has no seat", m.ID, id)
		}
	}
	for _, s := range seats {
		switch {
		case !slices.Contains(players, s.Player):
			a.note("match %s: player %s has a seat but does not play", m.ID, s.Player)
		case s.Guild != m.Place.Guild || s.Channel != m.Place.Channel:
			a.note("match %s: player %s is seated in another channel", m.ID, s.Player)
		case s.Left && !m.Over():
			a.note("match %s: player %s has left, but it is %s", m.ID, s.Player, m.Status)
		case !s.Left && m.Over():
			a.note("match %s: player %s is still seated, but it is %s", m.ID, s.Player, m.Status)
		}
	}
}
