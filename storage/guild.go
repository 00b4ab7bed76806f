package storage

import (
	"context"
	"database/sql"

	"github.com/nimbot/nimbot/storage/internal/database"
)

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
	return s.db.WriteGuild(ctx, guild, func(ctx context.Context, tx *sql.Tx) error {
		if err := database.Exec(ctx, tx, `INSERT INTO guilds (guild_id) VALUES ($1) ON CONFLICT DO NOTHING`, guild); err != nil {
			return err
		}
		return database.MustChange(ctx, tx, ErrConflict, `UPDATE guilds SET season = season + 1 WHERE guild_id = $1 AND season = $2`, guild, season)
	})
}

// SetLanguage stores a server's language, and gives its unfinished matches a locale.
// Without a language, a match that has a locale of its own returns to that. Its live cards are redrawn.
func (s *Store) SetLanguage(ctx context.Context, guild, language, locale string) error {
	return s.db.WriteGuild(ctx, guild, func(ctx context.Context, tx *sql.Tx) error {
		if err := database.Exec(ctx, tx, `INSERT INTO guilds (guild_id, language) VALUES ($1, $2)
			ON CONFLICT (guild_id) DO UPDATE SET language = excluded.language`, guild, language); err != nil {
			return err
		}
		if err := database.Exec(ctx, tx, `UPDATE cards SET version = version + 1 WHERE guild_id = $1 AND deadline IS NOT NULL`, guild); err != nil {
			return err
		}
		if err := notify(ctx, tx, s, guild, func(a Ability) hook[string] { return a.OnLanguage }); err != nil {
			return err
		}
		const chosen = `CASE WHEN $3 = '' AND own_locale <> '' THEN own_locale ELSE $1 END`
		return database.Exec(ctx, tx, `UPDATE matches SET locale = `+chosen+`, version = version + 1
			WHERE deadline IS NOT NULL AND guild_id = $2 AND locale <> `+chosen, locale, guild, language)
	})
}
