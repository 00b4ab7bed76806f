// Package audit checks that a database agrees with the games that it holds.
//
// [Run] replays every match, counts the games and puzzle answers again with package standings, and compares the
// outcome with the stored seats, results, ratings and leaderboards. It also marks the answers to problem sets again,
// and pairs and scores each tournament again.
// It describes each difference and mends none.
package audit

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/nimbot/nimbot/referee/internal/problem"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/class"
	"github.com/nimbot/nimbot/storage/tables"
	"github.com/nimbot/nimbot/storage/tournament"
	"github.com/nimbot/nimbot/strategy"
)

// An Audit is what [Run] found.
type Audit struct {
	Matches, Games int // that could be replayed
	Problems       []string
}

// A Replay rebuilds a stored match, and says whose tables it counts on.
type Replay func(storage.Match) (m *match.Match, owner string, err error)

// Run audits one snapshot of a database. After an error, the audit holds what it had found.
func Run(ctx context.Context, store *storage.Store, replay Replay) (audit Audit, err error) {
	err = store.View(ctx, func(db storage.Snapshot) error { return audit.run(ctx, db, replay) })
	return audit, err
}

func (a *Audit) run(ctx context.Context, db storage.Snapshot, replay Replay) error {
	damage, err := db.Damage(ctx)
	for _, fault := range damage {
		a.note("database: %s", fault)
	}
	if err != nil {
		return err
	}
	erasing, err := db.ErasingGuilds(ctx)
	if err != nil {
		return err
	}
	aliases, err := db.Aliases(ctx)
	if err != nil {
		return err
	}
	engine := strategy.New()
	earned := &recount{a, db, erasing, aliases, engine, make(map[storage.Entrant]tables.Standing), make(map[storage.Entrant]int), nil}
	sets := scoreSheet{a, aliases, make(map[string]set)}
	for record, err := range db.Matches(ctx) {
		if errors.Is(err, storage.ErrMalformed) {
			a.note("match %s: %v", record.ID, err)
			continue
		}
		if err != nil {
			return err
		}
		if slices.Contains(erasing, record.Guild) {
			continue
		}
		m, owner, err := replay(record)
		if err != nil {
			a.note("match %s: %v", record.ID, err)
			continue
		}
		a.Matches++
		a.Games += len(m.Games)
		held := record.Tournament != "" && record.Board.ID == ""
		if !m.Over() && record.Deadline == 0 && !held {
			a.note("match %s: it is %s but has no deadline", record.ID, m.Status)
		}
		seats, err := db.Seats(ctx, record.ID)
		if err != nil {
			return err
		}
		a.compareSeats(record, m, seats)
		sets.addMatch(record, m)
		if err := earned.addMatch(ctx, record, m, owner); err != nil {
			return err
		}
	}
	if err := class.Each(ctx, db, func(set class.ProblemSet, pupils []class.Pupil) {
		for _, fault := range problem.Audit(ctx, engine, set, pupils) {
			a.note("problem set %s: %s", set.ID, fault)
		}
	}); err != nil {
		return err
	}
	if err := tournament.Each(ctx, db, func(t tournament.Tournament) {
		if !slices.Contains(erasing, t.Guild) {
			sets.check(&t)
		}
	}); err != nil {
		return err
	}
	for _, id := range slices.Sorted(maps.Keys(sets.played)) {
		a.note("match %s: no round of its tournament holds it", id)
	}
	earned.addRefunds()
	if err := earned.addAnswers(ctx); err != nil {
		return err
	}
	if err := earned.addLessons(ctx); err != nil {
		return err
	}
	return earned.compare(ctx)
}

func (a *Audit) note(format string, args ...any) {
	a.Problems = append(a.Problems, fmt.Sprintf(format, args...))
}

func (a *Audit) compareSeats(record storage.Match, m *match.Match, seats []storage.Seat) {
	var players []string
	if len(m.Games) > 0 {
		players = m.People()
	}
	for _, id := range players {
		if !slices.ContainsFunc(seats, func(s storage.Seat) bool { return s.Player == id }) {
			a.note("match %s: player %s has no seat", record.ID, id)
		}
	}
	for _, s := range seats {
		switch {
		case !slices.Contains(players, s.Player):
			a.note("match %s: player %s has a seat but does not play", record.ID, s.Player)
		case s.Guild != record.Guild || s.Channel != record.Channel:
			a.note("match %s: player %s is seated in another channel", record.ID, s.Player)
		case s.Left && !m.Over():
			a.note("match %s: player %s has left, but it is %s", record.ID, s.Player, m.Status)
		case !s.Left && m.Over():
			a.note("match %s: player %s is still seated, but it is %s", record.ID, s.Player, m.Status)
		}
	}
}
