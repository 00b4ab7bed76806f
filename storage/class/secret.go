package class

import (
	"context"
	"database/sql"
	"strings"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/internal/database"
)

// KeyLength is how much of a fingerprint makes a key. The SQL here and in the migrations relies on it.
const KeyLength = 12

// indexSecrets gives each key of a new set's problems a row, until the set closes.
func indexSecrets(ctx context.Context, tx *sql.Tx, set string) error {
	return database.Exec(ctx, tx, `INSERT INTO problem_secrets (fingerprint, set_id, number, near)
		WITH RECURSIVE split (set_id, number, near, rest) AS (
			SELECT set_id, number, 0, secrets FROM problems WHERE set_id = $1 AND secrets <> ''
			UNION ALL SELECT set_id, number, 1, substr(rest, 14) FROM split WHERE length(rest) > 12)
		SELECT substr(rest, 1, 12), set_id, number, MIN(near) FROM split GROUP BY 1, 2, 3`, set)
}

// A Secret is an open problem that some position gives away, as it stands for one player.
type Secret struct {
	Set, Guild, Author string
	Own                bool // the player has opened its sheet, or asks in its channel
	Number             int
	Near               bool // the position is one move on, and not the problem's own
	Settled            bool // the player has answered it, or taken help
}

// Secrets returns what some keys give away, of the open problems of a member's server and of those whose sheet they
// have opened. With everywhere it adds those of all servers in which they are a member.
// Problems that have a key as their own come first. Then the order is that of the keys, and then the oldest first.
func (s *Store) Secrets(ctx context.Context, m storage.Member, channel string, everywhere bool, keys []string) ([]Secret, error) {
	// CROSS JOIN holds SQLite to this order of tables. Dealt problems have no rows in the index: a player has few.
	return database.List(ctx, s.db.Reader(), func(p *Secret) []any {
		return []any{&p.Near, new(int), new(int64), &p.Set, &p.Number, &p.Guild, &p.Author, &p.Settled, &p.Own}
	}, `WITH RECURSIVE asked (at) AS (SELECT 1 UNION ALL SELECT at + 12 FROM asked WHERE at + 12 < length($4))
		SELECT near = 1, at, posed_at, s.id, k.number, guild_id, author_id, COALESCE(helped + answered_at, 0) > 0,
			EXISTS (SELECT 1 FROM pupils WHERE set_id = s.id AND player_id = $1) OR EXISTS (SELECT 1 FROM cards WHERE id = s.id AND channel_id = $5)
		FROM asked CROSS JOIN problem_secrets k CROSS JOIN problem_sets s
		LEFT JOIN pupil_answers a ON a.set_id = s.id AND a.player_id = $1 AND a.number = k.number
		WHERE fingerprint = substr($4, at, 12) AND s.id = k.set_id AND (guild_id = $2
			OR EXISTS (SELECT 1 FROM pupils WHERE set_id = s.id AND player_id = $1)
			OR $3 = 1 AND EXISTS (SELECT 1 FROM members WHERE guild_id = s.guild_id AND player_id = $1))
		UNION ALL
		SELECT substr(secrets, 1, 12) <> substr($4, at, 12), at, posed_at, s.id, number, guild_id, author_id, helped + answered_at > 0, 1 = 1
		FROM pupils p CROSS JOIN problem_sets s CROSS JOIN pupil_answers a CROSS JOIN asked
		WHERE p.player_id = $1 AND s.id = p.set_id AND closed_at = 0 AND a.set_id = s.id AND a.player_id = $1
			AND secrets LIKE '%' || substr($4, at, 12) || '%'
		ORDER BY 1, 2, 3, 4, 5`, m.Player, m.Guild, database.Flag(everywhere), strings.Join(keys, ""), channel)
}

// Revealed reports whether a closed set of a member's server, which they have opened or which is in a channel, gives one of some keys away.
func (s *Store) Revealed(ctx context.Context, m storage.Member, channel string, keys []string) (bool, error) {
	return database.Exists(ctx, s.db.Reader(), `cards CROSS JOIN problem_sets s CROSS JOIN problems p
		WHERE cards.guild_id = $2 AND s.id = cards.id AND closed_at <> 0 AND p.set_id = s.id AND secrets <> '' AND $4 LIKE '%' || substr(secrets, 1, 12) || '%'
		AND (channel_id = $3 OR EXISTS (SELECT 1 FROM pupils WHERE set_id = s.id AND player_id = $1))`, m.Player, m.Guild, channel, strings.Join(keys, " "))
}

// HasPosed reports whether a player is the author of another set with one of some keys as a problem.
func (s *Store) HasPosed(ctx context.Context, player, other, keys string) (bool, error) {
	return database.Exists(ctx, s.db.Reader(), `problem_sets s CROSS JOIN problems p
		WHERE author_id = $1 AND s.id <> $2 AND p.set_id = s.id AND secrets <> '' AND $3 LIKE '%' || substr(secrets, 1, 12) || '%'`, player, other, keys)
}

// HasDealtProblem reports whether a pupil in a server has yet to answer a dealt problem whose own key this is.
func (s *Store) HasDealtProblem(ctx context.Context, guild, key string) (bool, error) {
	return database.Exists(ctx, s.db.Reader(), `pupil_answers CROSS JOIN problem_sets
		WHERE substr(secrets, 1, 12) = $2 AND answered_at = 0 AND id = set_id AND guild_id = $1 AND closed_at = 0`, guild, key)
}
