// Package club makes a referee with every ability. It is the one place that lists them.
package club

import (
	"log/slog"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/archive"
	"github.com/nimbot/nimbot/referee/class"
	"github.com/nimbot/nimbot/referee/contest"
	"github.com/nimbot/nimbot/referee/course"
	"github.com/nimbot/nimbot/referee/puzzle"
	"github.com/nimbot/nimbot/referee/tables"
	"github.com/nimbot/nimbot/referee/tournament"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/strategy"
)

// A Club is a referee, and the rules of its abilities.
type Club struct {
	Referee     *referee.Referee
	Archive     *archive.Archive
	Tables      *tables.Rules
	Puzzles     *puzzle.Rules
	Course      *course.Rules
	Classes     *class.Rules
	Tournaments *tournament.Rules
	Contests    *contest.Rules
}

// New returns the club that a store holds.
func New(store *storage.Store, engine *strategy.Engine, log *slog.Logger) Club {
	ref := referee.New(store, engine, log)
	t := tables.New(ref, store, engine)
	c := Club{
		Referee:     ref,
		Tables:      t,
		Puzzles:     puzzle.New(ref, t, store, engine),
		Course:      course.New(ref, t, store),
		Classes:     class.New(ref, store, engine),
		Contests:    contest.New(ref, store, engine),
		Tournaments: tournament.New(ref, store, engine, log),
	}
	ref.Register(c.Puzzles.Ability(), c.Classes.Ability(), c.Tournaments.Ability(), c.Contests.Ability(), t.Ability())
	c.Archive = archive.New(store, c.Classes.Audit, tournament.Audit,
		func(a *archive.Audit) archive.Auditor {
			return t.Audit(a, c.Puzzles.Recount, course.Recount, contest.Recount)
		})
	return c
}
