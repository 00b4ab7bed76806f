package archive

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/storage"
)

// An Audit is what [Archive.Verify] has found. It describes each fault, and mends none.
type Audit struct {
	Matches, Games int // that could be replayed
	Faults         []string

	// These are for auditors.
	DB      storage.Snapshot
	erasing []string
	aliases map[string]string
}

// An Auditor is an ability's part of an audit.
type Auditor struct {
	Match func(context.Context, storage.Match, *referee.Match) error // sees each match that can be replayed; may be nil
	End   func(context.Context) error                                // follows them all
}

// Note records a fault.
func (a *Audit) Note(format string, args ...any) {
	a.Faults = append(a.Faults, fmt.Sprintf(format, args...))
}

// Erasing reports whether a server is partly erased, and so does not add up.
func (a *Audit) Erasing(guild string) bool { return slices.Contains(a.erasing, guild) }

// Alias returns the id under which a player's old games count. It differs while they are partly forgotten.
func (a *Audit) Alias(player string) string { return cmp.Or(a.aliases[player], player) }

// Verify checks the database's structure, replays every match, and has each ability check its own records against
// the games. It reads one snapshot and changes nothing, so play can go on meanwhile.
// An error means that it could not finish; the audit then holds what it had found.
func (r *Archive) Verify(ctx context.Context) (a Audit, err error) {
	var auditors []Auditor
	for _, begin := range r.auditors {
		auditors = append(auditors, begin(&a))
	}
	err = r.store.View(ctx, func(db storage.Snapshot) error {
		a.DB = db
		return a.run(ctx, auditors)
	})
	return a, err
}

func (a *Audit) run(ctx context.Context, auditors []Auditor) error {
	damage, err := a.DB.Damage(ctx)
	for _, fault := range damage {
		a.Note("database: %s", fault)
	}
	if err == nil {
		a.erasing, err = a.DB.ErasingGuilds(ctx)
	}
	if err == nil {
		a.aliases, err = a.DB.Aliases(ctx)
	}
	if err != nil {
		return err
	}
	for record, err := range a.DB.Matches(ctx) {
		switch {
		case errors.Is(err, storage.ErrMalformed):
			a.Note("match %s: %v", record.ID, err)
		case err != nil:
			return err
		case !a.Erasing(record.Guild):
			if err := a.checkMatch(ctx, record, auditors); err != nil {
				return err
			}
		}
	}
	for _, auditor := range auditors {
		if err := auditor.End(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (a *Audit) checkMatch(ctx context.Context, record storage.Match, auditors []Auditor) error {
	m, err := referee.Replay(record)
	if err != nil {
		a.Note("match %s: %v", record.ID, err)
		return nil
	}
	a.Matches++
	a.Games += len(m.Games)
	held := record.Tournament != "" && record.Board.ID == ""
	if !m.Over() && record.Deadline == 0 && !held {
		a.Note("match %s: it is %s but has no deadline", record.ID, m.Status)
	}
	seats, err := a.DB.Seats(ctx, record.ID)
	if err == nil {
		a.compareSeats(record, m, seats)
	}
	for _, auditor := range auditors {
		if err == nil && auditor.Match != nil {
			err = auditor.Match(ctx, record, m)
		}
	}
	return err
}

func (a *Audit) compareSeats(record storage.Match, m *referee.Match, seats []storage.Seat) {
	var players []string
	if len(m.Games) > 0 {
		players = m.People()
	}
	for _, id := range players {
		if !slices.ContainsFunc(seats, func(s storage.Seat) bool { return s.Player == id }) {
			a.Note("match %s: player %s has no seat", record.ID, id)
		}
	}
	for _, s := range seats {
		switch {
		case !slices.Contains(players, s.Player):
			a.Note("match %s: player %s has a seat but does not play", record.ID, s.Player)
		case s.Guild != record.Guild || s.Channel != record.Channel:
			a.Note("match %s: player %s is seated in another channel", record.ID, s.Player)
		case s.Left && !m.Over():
			a.Note("match %s: player %s has left, but it is %s", record.ID, s.Player, m.Status)
		case !s.Left && m.Over():
			a.Note("match %s: player %s is still seated, but it is %s", record.ID, s.Player, m.Status)
		}
	}
}
