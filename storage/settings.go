package storage

import (
	"context"
	"database/sql"

	"github.com/nimbot/nimbot/storage/internal/database"
)

// Settings are a player's own choices, which hold everywhere. The zero value is the default.
type Settings struct {
	Muted bool // the bot does not ping them
	Plain bool // their boards are plain text
}

// Settings returns a player's choices.
func (s *Store) Settings(ctx context.Context, player string) (Settings, error) {
	return database.OrZero(database.One(ctx, s.db.Reader(), func(s *Settings) []any { return []any{&s.Muted, &s.Plain} },
		`SELECT muted, plain FROM settings WHERE player_id = $1`, player))
}

// SetMuted stores [Settings.Muted].
func (s *Store) SetMuted(ctx context.Context, player string, muted bool) error {
	return s.db.WriteRows(ctx, func(ctx context.Context, tx *sql.Tx) error { return choose(ctx, tx, player, "muted", muted) })
}

// eitherPlain is what a match's column plain is a copy of.
const eitherPlain = `COALESCE((SELECT MAX(settings.plain) FROM settings WHERE player_id IN (host_id, guest_id)), 0)`

// SetPlain stores [Settings.Plain]. The player's unfinished matches follow it, and their boards become stale.
func (s *Store) SetPlain(ctx context.Context, player string, plain bool) error {
	return s.db.WriteRows(ctx, func(ctx context.Context, tx *sql.Tx) error {
		if err := choose(ctx, tx, player, "plain", plain); err != nil {
			return err
		}
		return database.Exec(ctx, tx, `UPDATE matches SET plain = 1 - plain, version = version + 1
			WHERE (host_id = $1 OR guest_id = $1) AND status IN ('pending', 'live') AND plain <> `+eitherPlain, player)
	})
}

// choose writes one column, so that two choices made at once both hold.
func choose(ctx context.Context, tx *sql.Tx, player, column string, on bool) error {
	return database.Exec(ctx, tx, `INSERT INTO settings (player_id, `+column+`) VALUES ($1, $2)
		ON CONFLICT (player_id) DO UPDATE SET `+column+` = excluded.`+column, player, database.Flag(on))
}
