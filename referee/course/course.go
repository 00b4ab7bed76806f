// Package course keeps where each player stands in the lessons, and counts those that they pass on the tables.
package course

import (
	"context"
	"crypto/rand"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/archive"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/tables"
	"github.com/nimbot/nimbot/storage"
	db "github.com/nimbot/nimbot/storage/course"
	tablesdb "github.com/nimbot/nimbot/storage/tables"
)

// Rules run the course of one referee.
type Rules struct {
	referee *referee.Referee
	tables  *tables.Rules
	db      *db.Store
}

// New returns the rules. Register [Recount] with the tables.
func New(ref *referee.Referee, t *tables.Rules, store *storage.Store) *Rules {
	return &Rules{ref, t, db.New(store)}
}

// A Lesson is where a pupil stands in the lesson with a Number: the Screen that they were last shown,
// and a State that only the course reads. Its games are no matches, so they count on no table.
type Lesson = db.Lesson

// Lesson returns where a player stands in a lesson. The course is help, so during a rated set it returns [guard.ErrInSet].
func (r *Rules) Lesson(ctx context.Context, player string, number int) (Lesson, error) {
	if err := r.referee.Guard.CheckHelp(ctx, player); err != nil {
		return Lesson{}, err
	}
	return r.db.Lesson(ctx, player, number)
}

// Save stores a lesson's new State under a new Screen, and returns it with that.
// It returns ErrStale if the player has left l.Screen, so each screen takes one answer.
func (r *Rules) Save(ctx context.Context, player string, l Lesson) (Lesson, error) {
	next := onNewScreen(l)
	return next, referee.StaleOnConflict(r.db.SaveLesson(ctx, player, l.Screen, next))
}

// Pass is [Rules.Save] for a lesson that the player has passed, which then counts in a server.
func (r *Rules) Pass(ctx context.Context, player match.Player, guild string, l Lesson) (Lesson, error) {
	next := onNewScreen(l)
	err := r.db.PassLesson(ctx, storage.Member{Guild: guild, Player: player.ID}, l.Screen, next, tally(player))
	if err == nil {
		err = r.referee.People.StoreNames(ctx, guild, player)
	}
	return next, referee.StaleOnConflict(err)
}

func onNewScreen(l Lesson) Lesson {
	l.Screen = rand.Text()[:12]
	return l
}

// Passed returns the numbers of the lessons that a player has passed, anywhere. They now count in this server too.
func (r *Rules) Passed(ctx context.Context, player match.Player, guild string) (passed []int, err error) {
	if err := r.referee.Guard.CheckHelp(ctx, player.ID); err != nil {
		return nil, err
	}
	if passed, err = r.db.PassedLessons(ctx, player.ID); err != nil {
		return nil, err
	}
	entrant, standing, err := r.tables.Standing(ctx, guild, player.ID)
	if err != nil || standing.Lessons == len(passed) {
		return passed, err
	}
	if err := r.db.CountLessons(ctx, entrant.Member, tally(player)); err != nil {
		return nil, err
	}
	return passed, r.referee.People.StoreNames(ctx, guild, player)
}

func tally(player match.Player) func(passed int) tablesdb.Tally {
	return func(passed int) tablesdb.Tally {
		return tables.Tally(player, func(s *tables.Standing) { s.Lessons = passed })
	}
}

// Recount is a [tables.Recount] of the lessons passed.
func Recount(ctx context.Context, a *archive.Audit, count func(storage.Entrant, func(*tables.Standing))) error {
	passes, err := db.Passes(ctx, a.DB)
	for _, who := range passes {
		count(who, func(s *tables.Standing) { s.Lessons++ })
	}
	return err
}
