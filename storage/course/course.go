// Package course stores where each player stands in the course, and which lessons count for them in which server.
package course

import (
	"context"
	"database/sql"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/internal/clause"
	"github.com/nimbot/nimbot/storage/internal/database"
	"github.com/nimbot/nimbot/storage/tables"
)

// A Store is the part of a database that this package keeps.
type Store struct{ db database.Handle }

// New returns that part of a store.
func New(s *storage.Store) *Store { return &Store{s.SQL()} }

// Ability returns what package storage must do for these tables.
func Ability() storage.Ability {
	return storage.Ability{
		Aliased:  []string{"passes"},
		Deleted:  []string{"lessons"},
		Erasures: []storage.Erasure{storage.EraseBy("player_id", "passes")},
	}
}

// A Lesson is where a pupil stands in one lesson of the course.
type Lesson struct {
	Number int    // from 1
	Screen string // names what they were last shown; empty until they open the lesson
	State  string // whatever the course needs to show it again
}

// Lesson returns where a player stands in a lesson.
func (s *Store) Lesson(ctx context.Context, player string, number int) (Lesson, error) {
	l, err := database.OrZero(database.One(ctx, s.db.Reader(), func(l *Lesson) []any { return []any{&l.Screen, &l.State} },
		`SELECT screen, state FROM lessons WHERE player_id = $1 AND lesson = $2`, player, number))
	l.Number = number
	return l, err
}

// SaveLesson moves a player on from a screen. It returns ErrConflict if they are no longer there.
func (s *Store) SaveLesson(ctx context.Context, player, from string, l Lesson) error {
	return s.db.WriteRows(ctx, func(ctx context.Context, tx *sql.Tx) error { return saveLesson(ctx, tx, player, from, l) })
}

func saveLesson(ctx context.Context, tx *sql.Tx, player, from string, l Lesson) error {
	if from == "" {
		return database.MustChange(ctx, tx, storage.ErrConflict, `INSERT INTO lessons (player_id, lesson, screen, state) VALUES ($1, $2, $3, $4)
			ON CONFLICT DO NOTHING`, player, l.Number, l.Screen, l.State)
	}
	return database.MustChange(ctx, tx, storage.ErrConflict, `UPDATE lessons SET screen = $3, state = $4
		WHERE player_id = $1 AND lesson = $2 AND screen = $5`, player, l.Number, l.Screen, l.State, from)
}

// PassLesson is [Store.SaveLesson] for the step that passes the lesson, with [Store.CountLessons] in the same write.
func (s *Store) PassLesson(ctx context.Context, m storage.Member, from string, l Lesson, tally func(passed int) tables.Tally) error {
	return s.db.WriteGuild(ctx, m.Guild, func(ctx context.Context, tx *sql.Tx) error {
		if err := saveLesson(ctx, tx, m.Player, from, l); err != nil {
			return err
		}
		if err := database.Exec(ctx, tx, `INSERT INTO passes (guild_id, player_id, lesson, season) VALUES ($1, $2, $3, `+clause.PresentSeason+`)
			ON CONFLICT DO NOTHING`, m.Guild, m.Player, l.Number); err != nil {
			return err
		}
		return countLessons(ctx, tx, m, tally)
	})
}

// PassedLessons returns the numbers of the lessons that a player has passed anywhere, in order.
func (s *Store) PassedLessons(ctx context.Context, player string) ([]int, error) {
	return passed(ctx, s.db.Reader(), player)
}

func passed(ctx context.Context, q database.Querier, player string) ([]int, error) {
	return database.Values[int](ctx, q, `SELECT DISTINCT lesson FROM passes WHERE player_id = $1 ORDER BY lesson`, player)
}

// CountLessons makes all the lessons that a member has passed count in their server's present season.
func (s *Store) CountLessons(ctx context.Context, m storage.Member, tally func(passed int) tables.Tally) error {
	return s.db.WriteGuild(ctx, m.Guild, func(ctx context.Context, tx *sql.Tx) error { return countLessons(ctx, tx, m, tally) })
}

func countLessons(ctx context.Context, tx *sql.Tx, m storage.Member, tally func(passed int) tables.Tally) error {
	lessons, err := passed(ctx, tx, m.Player)
	if err != nil || len(lessons) == 0 {
		return err
	}
	season, err := database.Value[int](ctx, tx, `SELECT `+clause.PresentSeason, m.Guild)
	if err != nil {
		return err
	}
	for _, lesson := range lessons {
		if err := database.Exec(ctx, tx, `INSERT INTO passes (player_id, guild_id, season, lesson) VALUES ($1, $2, $3, $4)
			ON CONFLICT DO NOTHING`, m.Player, m.Guild, season, lesson); err != nil {
			return err
		}
	}
	return tally(len(lessons)).Apply(ctx, tx, m.Guild, season, "")
}

// Passes returns an entrant once for each lesson that counts for them, in all servers and seasons.
func Passes(ctx context.Context, db storage.Snapshot) ([]storage.Entrant, error) {
	return database.List(ctx, db.Tx, (*storage.Entrant).Columns, `SELECT player_id, guild_id, season FROM passes`)
}
