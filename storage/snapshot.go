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
	const nextPage = ` FROM matches WHERE (created_at, id) > ($1, $2) ORDER BY created_at, id LIMIT 500`
	type key struct {
		created any // whatever is stored, which may not be a number
		id      string
	}
	return func(yield func(Match, error) bool) {
		for last := (key{created: -1}); ; {
			keys, err := database.List(ctx, s.Tx, func(k *key) []any { return []any{&k.created, &k.id} },
				`SELECT created_at, id`+nextPage, last.created, last.id)
			var page []Header
			if err == nil {
				page, err = database.List(ctx, s.Tx, (*Header).Columns, `SELECT `+HeaderColumns+nextPage, last.created, last.id)
			}
			if err != nil && !errors.Is(err, ErrMalformed) {
				yield(Match{}, err)
				return
			}
			if len(keys) == 0 {
				return
			}
			for i, k := range keys {
				var m Match
				if page != nil {
					m.Header, err = page[i], nil
				} else { // one of them is malformed
					m.Header, err = header(ctx, s.Tx, k.id)
				}
				if err == nil {
					m, err = withEvents(ctx, s.Tx, m.Header)
				}
				m.ID, last = k.id, k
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
