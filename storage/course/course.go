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
	return s.db.WriteRows(ctx, saveLesson(player, from, l).Run)
}

func saveLesson(player, from string, l Lesson) *database.Batch {
	var b database.Batch
	if from == "" {
		b.MustChange(storage.ErrConflict, `INSERT INTO lessons (player_id, lesson, screen, state) VALUES ($1, $2, $3, $4)
			ON CONFLICT DO NOTHING`, player, l.Number, l.Screen, l.State)
	} else {
		b.MustChange(storage.ErrConflict, `UPDATE lessons SET screen = $3, state = $4
			WHERE player_id = $1 AND lesson = $2 AND screen = $5`, player, l.Number, l.Screen, l.State, from)
	}
	return &b
}

// PassLesson is [Store.SaveLesson] for the step that passes the lesson, with [Store.CountLessons] in the same write.
func (s *Store) PassLesson(ctx context.Context, m storage.Member, from string, l Lesson, tally func(passed int) tables.Tally) error {
	b := saveLesson(m.Player, from, l)
	b.Exec(`INSERT INTO passes (guild_id, player_id, lesson, season) VALUES ($1, $2, $3, `+clause.PresentSeason+`)
		ON CONFLICT DO NOTHING`, m.Guild, m.Player, l.Number)
	return s.count(ctx, b, m, tally)
}

// PassedLessons returns the numbers of the lessons that a player has passed anywhere, in order.
func (s *Store) PassedLessons(ctx context.Context, player string) ([]int, error) {
	return database.Values[int](ctx, s.db.Reader(), `SELECT DISTINCT lesson FROM passes WHERE player_id = $1 ORDER BY lesson`, player)
}

// CountLessons makes all the lessons that a member has passed count in their server's present season.
func (s *Store) CountLessons(ctx context.Context, m storage.Member, tally func(passed int) tables.Tally) error {
	return s.count(ctx, new(database.Batch), m, tally)
}

// count writes a batch, and with it has a member's lessons count.
func (s *Store) count(ctx context.Context, b *database.Batch, m storage.Member, tally func(passed int) tables.Tally) error {
	b.Exec(`INSERT INTO passes (guild_id, player_id, lesson, season) SELECT $1, player_id, lesson, `+clause.PresentSeason+`
		FROM passes WHERE player_id = $2 ON CONFLICT DO NOTHING`, m.Guild, m.Player)
	b.Add(func(ctx context.Context, tx *sql.Tx) error {
		seasons, err := database.Values[int](ctx, tx, `SELECT season FROM passes
			WHERE guild_id = $1 AND player_id = $2 AND season = `+clause.PresentSeason, m.Guild, m.Player) // one for each lesson
		if err != nil || len(seasons) == 0 {
			return err
		}
		return tally(len(seasons)).Apply(ctx, tx, m.Guild, seasons[0], "")
	})
	return s.db.WriteGuild(ctx, m.Guild, b.Run)
}

// Passes returns an entrant once for each lesson that counts for them, in all servers and seasons.
func Passes(ctx context.Context, db storage.Snapshot) ([]storage.Entrant, error) {
	return database.List(ctx, db.Tx, (*storage.Entrant).Columns, `SELECT player_id, guild_id, season FROM passes`)
}
