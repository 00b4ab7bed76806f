package storage

import (
	"context"
	"database/sql"
	"time"

	"github.com/nimbot/nimbot/storage/internal/database"
)

const (
	bookmarkLife = 90 * DayMillis // from its last use
	bookmarkStep = 500            // rows in one write, so that no move waits long behind it
)

// SaveBookmark stores a position's text under a key that was derived from it.
func (s *Store) SaveBookmark(ctx context.Context, key, position string) error {
	return s.db.Exec(ctx, `INSERT INTO bookmarks (id, notation, used_at) VALUES ($1, $2, $3)
		ON CONFLICT (id) DO UPDATE SET used_at = excluded.used_at`, key, position, time.Now().UnixMilli())
}

// Bookmark returns the text stored under a key, or ErrNotFound. That counts as a use.
func (s *Store) Bookmark(ctx context.Context, key string) (string, error) {
	text, err := database.Value[string](ctx, s.db.Reader(), `SELECT notation FROM bookmarks WHERE id = $1`, key)
	if err == nil {
		_ = s.SaveBookmark(ctx, key, text) // a database that takes no writes can still explain
	}
	return text, err
}

// ExpireBookmarks deletes some of the bookmarks that nobody has used for 90 days. Call it regularly.
// One whose last use is unknown, or lies ahead because the clock was set back, counts as used now.
func (s *Store) ExpireBookmarks(ctx context.Context, now int64) error {
	return s.db.Write(ctx, database.Scope{Routine: true}, func(ctx context.Context, tx *sql.Tx) error {
		if err := database.Exec(ctx, tx, `UPDATE bookmarks SET used_at = $1
			WHERE id IN (SELECT id FROM bookmarks WHERE used_at = 0 OR used_at > $2 LIMIT $3)`, now, now+DayMillis, bookmarkStep); err != nil {
			return err
		}
		return database.Exec(ctx, tx, `DELETE FROM bookmarks
			WHERE id IN (SELECT id FROM bookmarks WHERE used_at > 0 AND used_at < $1 LIMIT $2)`, now-bookmarkLife, bookmarkStep)
	})
}
