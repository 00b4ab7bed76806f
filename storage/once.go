package storage

import (
	"cmp"
	"context"
	"database/sql"

	"github.com/nimbot/nimbot/storage/internal/mark"
)

// MarkOnce returns ErrConflict if the same deed has been marked in a server and has not expired. Only its keyed hash is stored.
func (s *Store) MarkOnce(ctx context.Context, guild, deed string, until int64) error {
	return s.db.WriteGuild(ctx, guild, func(ctx context.Context, tx *sql.Tx) error {
		if done, err := mark.Of(guild, deed).Exists(ctx, tx); err != nil || done {
			return cmp.Or(err, ErrConflict)
		}
		return mark.Of(guild, deed).Save(ctx, tx, until)
	})
}

// Marked reports whether [Store.MarkOnce] would refuse a deed.
func (s *Store) Marked(ctx context.Context, guild, deed string) (bool, error) {
	return mark.Of(guild, deed).Exists(ctx, s.db.Reader())
}

// Unmark undoes [Store.MarkOnce].
func (s *Store) Unmark(ctx context.Context, guild, deed string) error {
	return s.db.WriteGuild(ctx, guild, func(ctx context.Context, tx *sql.Tx) error {
		_, err := mark.Of(guild, deed).Remove(ctx, tx)
		return err
	})
}
