// Package class stores problem sets, and the work of their pupils.
package class

import (
	"context"
	"database/sql"
	"time"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/internal/database"
)

// A Store is the part of a database that this package keeps.
type Store struct{ db database.Handle }

// New returns that part of a store.
func New(s *storage.Store) *Store { return &Store{s.SQL()} }

// Ability returns what package storage must do for these tables.
func Ability() storage.Ability {
	return storage.Ability{
		Others: []string{"problem_sets", "problems", "problem_secrets", "pupils", "pupil_answers"},
		Traces: []string{"problem_sets WHERE author_id", "pupils WHERE player_id"},
		Forget: forget,
	}
}

// problemSetLife is how long a set is kept after its close.
const problemSetLife = 90 * storage.DayMillis

// A ProblemSet is what a card of problems shows. Its ID is the card's.
type ProblemSet struct {
	ID, Guild, Author, Title string
	Posed, Closes            int64
	Closed                   bool
	Problems                 []Problem
}

// A Problem is a position with its solution, or only the setup from which positions are dealt.
type Problem struct {
	Setup   string
	Winning string // moves, with spaces between them
	More    bool   // there are others
	Secrets string // the keys of the positions that give it away, its own first, with spaces between them
}

const problemColumns = `setup, winning, more, secrets`

func (p *Problem) columns() []any { return []any{&p.Setup, &p.Winning, &p.More, &p.Secrets} }

// Add stores a set with its card, which gives its id, server and closing time.
// It returns ErrTooMany if the author has mostOpen open sets.
func (s *Store) Add(ctx context.Context, c storage.Card, set ProblemSet, mostOpen int) error {
	return s.db.Write(ctx, database.Scope{Players: []string{set.Author}}, func(ctx context.Context, tx *sql.Tx) error {
		open, err := database.Value[int](ctx, tx, `SELECT COUNT(*) FROM problem_sets WHERE author_id = $1 AND closed_at = 0`, set.Author)
		if err != nil {
			return err
		}
		if open >= mostOpen {
			return storage.ErrTooMany
		}
		if err := storage.InsertCard(ctx, tx, c); err != nil {
			return err
		}
		err = database.Insert(ctx, tx, "problem_sets", `id, guild_id, author_id, title, posed_at`, []any{c.ID, c.Guild, set.Author, set.Title, time.Now().UnixMilli()})
		for i, p := range set.Problems {
			if err == nil {
				err = database.Insert(ctx, tx, "problems", `set_id, number, `+problemColumns, []any{c.ID, i + 1, p.Setup, p.Winning, database.Flag(p.More), p.Secrets})
			}
		}
		if err != nil {
			return err
		}
		return indexSecrets(ctx, tx, c.ID)
	})
}

// ProblemSet returns the set with an id, or ErrNotFound.
func (s *Store) ProblemSet(ctx context.Context, id string) (ProblemSet, error) {
	return problemSet(ctx, s.db.Reader(), id)
}

func problemSet(ctx context.Context, q database.Querier, id string) (ProblemSet, error) {
	set, err := database.One(ctx, q, func(s *ProblemSet) []any {
		return []any{&s.ID, &s.Guild, &s.Author, &s.Title, &s.Posed, &s.Closes, &s.Closed}
	},
		`SELECT id, s.guild_id, author_id, title, posed_at, COALESCE(NULLIF(closed_at, 0), deadline, 0), closed_at <> 0
		FROM problem_sets s JOIN cards USING (id) WHERE id = $1`, id)
	if err == nil {
		set.Problems, err = database.List(ctx, q, (*Problem).columns, `SELECT `+problemColumns+` FROM problems WHERE set_id = $1 ORDER BY number`, id)
	}
	return set, err
}

// Close ends the answering, if it has not ended. No answer is stored after it returns.
func (s *Store) Close(ctx context.Context, id string) error {
	return s.db.WriteRows(ctx, func(ctx context.Context, tx *sql.Tx) error { return closeProblemSet(ctx, tx, id) })
}

func closeProblemSet(ctx context.Context, tx *sql.Tx, id string) error {
	if err := storage.HurryCard(ctx, tx, id); err != nil { // it waits for the answers under way
		return err
	}
	now := time.Now().UnixMilli()
	closed, err := database.Values[string](ctx, tx, `UPDATE problem_sets
		SET closed_at = COALESCE((SELECT deadline FROM cards WHERE id = $1 AND deadline < $2), $2) WHERE id = $1 AND closed_at = 0 RETURNING id`, id, now)
	if len(closed) == 0 {
		return err
	}
	if err := database.Exec(ctx, tx, `DELETE FROM problem_secrets WHERE set_id = $1`, id); err != nil {
		return err
	}
	return storage.SetCardDeadline(ctx, tx, id, now+problemSetLife)
}

// Expire deletes a set with its card and answers, if it has been closed for 90 days.
func (s *Store) Expire(ctx context.Context, id string) error {
	return s.db.Exec(ctx, `DELETE FROM cards WHERE id = $1 AND deadline <= $2
		AND EXISTS (SELECT 1 FROM problem_sets WHERE id = $1 AND closed_at <> 0)`, id, time.Now().UnixMilli())
}

// Each calls visit with every set and all the answers to it.
func Each(ctx context.Context, db storage.Snapshot, visit func(ProblemSet, []Pupil)) error {
	ids, err := database.Values[string](ctx, db.Tx, `SELECT id FROM problem_sets ORDER BY posed_at`)
	for _, id := range ids {
		set, err := problemSet(ctx, db.Tx, id)
		if err != nil {
			return err
		}
		all, err := pupils(ctx, db.Tx, `set_id = $1`, id)
		if err != nil {
			return err
		}
		visit(set, all)
	}
	return err
}
