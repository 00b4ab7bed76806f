// Package bookmark stores texts that are too long for a button's id, such as a large position, under a short key.
package bookmark

import (
	"context"
	"time"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/internal/database"
)

const (
	life = 90 * storage.DayMillis // from its last use
	step = 500                    // rows in one write, so that no move waits long behind it
)

// Ability returns what package storage must know of this table.
func Ability() storage.Ability { return storage.Ability{Others: []string{"bookmarks"}} }

// Save stores a text under a key that was derived from it.
func Save(ctx context.Context, s *storage.Store, key, text string) error {
	return s.SQL().Exec(ctx, `INSERT INTO bookmarks (id, notation, used_at) VALUES ($1, $2, $3)
		ON CONFLICT (id) DO UPDATE SET used_at = excluded.used_at`, key, text, time.Now().UnixMilli())
}

// Text returns the text stored under a key, or storage.ErrNotFound. That counts as a use.
func Text(ctx context.Context, s *storage.Store, key string) (string, error) {
	text, err := database.Value[string](ctx, s.SQL().Reader(), `SELECT notation FROM bookmarks WHERE id = $1`, key)
	if err == nil {
		_ = Save(ctx, s, key, text) // a database that takes no writes can still explain
	}
	return text, err
}

// Expire deletes some of the bookmarks that nobody has used for 90 days. Call it regularly.
// One whose last use is unknown, or lies ahead because the clock was set back, counts as used now.
func Expire(ctx context.Context, s *storage.Store, now int64) error {
	var b database.Batch
	b.Exec(`UPDATE bookmarks SET used_at = $1
		WHERE id IN (SELECT id FROM bookmarks WHERE used_at = 0 OR used_at > $2 LIMIT $3)`, now, now+storage.DayMillis, step)
	b.Exec(`DELETE FROM bookmarks
		WHERE id IN (SELECT id FROM bookmarks WHERE used_at > 0 AND used_at < $1 LIMIT $2)`, now-life, step)
	return s.SQL().Write(ctx, database.Scope{Routine: true}, b.Run)
}
