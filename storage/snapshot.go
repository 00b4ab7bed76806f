package storage

import (
	"context"
	"database/sql"
	"errors"
	"iter"

	"github.com/nimbot/nimbot/storage/internal/database"
)

// A Snapshot is the whole database at one moment. It holds up no writer.
type Snapshot struct {
	Tx *sql.Tx // for the packages under this one
	db database.DB
}

// View calls read with a snapshot, which is valid until read returns.
func (s *Store) View(ctx context.Context, read func(Snapshot) error) error {
	return s.db.View(ctx, func(_ context.Context, tx *sql.Tx) error { return read(Snapshot{tx, s.db}) })
}

// Damage describes each fault in the file's structure, and each row that refers to a missing one.
// PostgreSQL looks after both by itself.
func (s Snapshot) Damage(ctx context.Context) ([]string, error) {
	return s.db.Damage(ctx, s.Tx)
}

// Matches yields every match, oldest first. It goes on after ErrMalformed, which comes with
// the id of the match, and stops after any other error.
func (s Snapshot) Matches(ctx context.Context) iter.Seq2[Match, error] {
	type row struct {
		created any // whatever is stored, which may not be a number
		Header
		database.Tolerant
	}
	return func(yield func(Match, error) bool) {
		for last := (row{created: -1}); ; {
			page, err := database.List(ctx, s.Tx, func(r *row) []any { return append([]any{&r.created}, r.Columns()...) },
				`SELECT created_at, `+HeaderColumns+` FROM matches WHERE (created_at, id) > ($1, $2) ORDER BY created_at, id LIMIT 500`, last.created, last.ID)
			if err != nil {
				yield(Match{}, err)
			}
			if err != nil || len(page) == 0 {
				return
			}
			for _, last = range page {
				m, err := Match{Header: last.Header}, last.Malformed
				if err == nil {
					m, err = withEvents(ctx, s.Tx, last.Header)
				}
				if !yield(m, err) || err != nil && !errors.Is(err, ErrMalformed) {
					return
				}
			}
		}
	}
}

// A Seat is a person's place in a match that has started.
type Seat struct {
	Player, Guild, Channel string
	Left                   bool
}

// Seats returns the seats of a match.
func (s Snapshot) Seats(ctx context.Context, match string) ([]Seat, error) {
	return database.List(ctx, s.Tx, func(t *Seat) []any { return []any{&t.Player, &t.Guild, &t.Channel, &t.Left} },
		`SELECT player_id, guild_id, channel_id, ended_at IS NOT NULL FROM seats WHERE match_id = $1`, match)
}

// Results returns the results of a match's games, in order.
func (s Snapshot) Results(ctx context.Context, match string) ([]Result, error) {
	return results(ctx, s.Tx, match)
}
