package storage

import (
	"context"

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
	return s.db.Exec(ctx, choose("muted"), player, database.Flag(muted))
}

// eitherPlain is what a match's column plain is a copy of.
const eitherPlain = `COALESCE((SELECT MAX(settings.plain) FROM settings WHERE player_id IN (host_id, guest_id)), 0)`

// SetPlain stores [Settings.Plain]. The player's unfinished matches follow it, and their boards become stale.
func (s *Store) SetPlain(ctx context.Context, player string, plain bool) error {
	var b database.Batch
	b.Exec(choose("plain"), player, database.Flag(plain))
	b.Exec(`UPDATE matches SET plain = 1 - plain, version = version + 1
		WHERE (host_id = $1 OR guest_id = $1) AND status IN ('pending', 'live') AND plain <> `+eitherPlain, player)
	return s.db.WriteRows(ctx, b.Run)
}

// choose returns a statement that writes one column, so that two choices made at once both hold.
func choose(column string) string {
	return `INSERT INTO settings (player_id, ` + column + `) VALUES ($1, $2) ON CONFLICT (player_id) DO UPDATE SET ` + column + ` = $2`
}

// A Guild is a server's settings.
type Guild struct {
	Season   int
	Language string // empty follows Discord's setting
}

// Guild returns a server's settings.
func (s *Store) Guild(ctx context.Context, id string) (Guild, error) {
	g, err := database.OrZero(database.One(ctx, s.db.Reader(), func(g *Guild) []any { return []any{&g.Season, &g.Language} },
		`SELECT season, language FROM guilds WHERE guild_id = $1`, id))
	g.Season = max(g.Season, 1)
	return g, err
}

// EndSeason starts the season after the given one. If that is not the present one, it returns ErrConflict.
func (s *Store) EndSeason(ctx context.Context, guild string, season int) error {
	var b database.Batch
	b.Exec(`INSERT INTO guilds (guild_id) VALUES ($1) ON CONFLICT DO NOTHING`, guild)
	b.MustChange(ErrConflict, `UPDATE guilds SET season = season + 1 WHERE guild_id = $1 AND season = $2`, guild, season)
	return s.db.WriteGuild(ctx, guild, b.Run)
}

// SetLanguage stores a server's language, and gives its unfinished matches a locale.
// Without a language, a match that has a locale of its own returns to that. Its live cards are redrawn.
func (s *Store) SetLanguage(ctx context.Context, guild, language, locale string) error {
	var b database.Batch
	b.Exec(`INSERT INTO guilds (guild_id, language) VALUES ($1, $2)
		ON CONFLICT (guild_id) DO UPDATE SET language = excluded.language`, guild, language)
	b.Exec(`UPDATE cards SET version = version + 1 WHERE guild_id = $1 AND deadline IS NOT NULL`, guild)
	notify(&b, s, guild, func(a Ability) hook[string] { return a.OnLanguage })
	const chosen = `CASE WHEN $3 = '' AND own_locale <> '' THEN own_locale ELSE $1 END`
	b.Exec(`UPDATE matches SET locale = `+chosen+`, version = version + 1
		WHERE deadline IS NOT NULL AND guild_id = $2 AND locale <> `+chosen, locale, guild, language)
	return s.db.WriteGuild(ctx, guild, b.Run)
}
