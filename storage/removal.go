package storage

import (
	"context"
	"database/sql"
	"time"

	"github.com/nimbot/nimbot/storage/internal/clause"
	"github.com/nimbot/nimbot/storage/internal/database"
)

// A Removal is a server that the bot has been removed from.
type Removal struct {
	Guild   string
	At      int64 // of the removal or, if later, of the last use of the app there
	Erasing bool  // its erasure has begun, and must be finished
}

// Removals returns all of them.
func (s *Store) Removals(ctx context.Context) ([]Removal, error) {
	return database.List(ctx, s.db.Reader(), func(r *Removal) []any { return []any{&r.Guild, &r.At, &r.Erasing} },
		`SELECT guild_id, removed_at, state = 'erasing' FROM removals`)
}

// NoteRemoval records that the bot was removed from a server, in place of any earlier removal or use.
func (s *Store) NoteRemoval(ctx context.Context, guild string, at int64) error {
	return s.db.Exec(ctx, `INSERT INTO removals (guild_id, removed_at, state) VALUES ($1, $2, 'waiting') ON CONFLICT (guild_id)
		DO UPDATE SET removed_at = excluded.removed_at WHERE removals.state = 'waiting' AND removals.removed_at < excluded.removed_at`, guild, at)
}

// putOffErasure has the wait of a removed server ($1) count from a use of the app there ($2).
const putOffErasure = `UPDATE removals SET removed_at = $2 WHERE guild_id = $1 AND removed_at < $2 AND state = 'waiting'`

const cancelRemoval = `DELETE FROM removals WHERE guild_id = $1 AND state <> 'erasing'`

// CancelRemoval records that the bot is in a server again. It does not stop an erasure that has begun.
func (s *Store) CancelRemoval(ctx context.Context, guild string) error {
	return s.db.Exec(ctx, cancelRemoval, guild)
}

// clockSlack is how far apart two times must be to show a jump of the clock rather than a delay.
const clockSlack = 60_000

// keepRemovalsInStep keeps a clock that was set back from holding an erasure up, and from bringing one on
// when it is put right: while it is behind a time that it has shown before, its leaps do not count as waiting.
func keepRemovalsInStep(b *database.Batch, seen Sighting) {
	b.Exec(`UPDATE removals SET removed_at = removed_at + $1 - seen_at FROM shards
		WHERE state = 'waiting' AND shard_id = $2 AND shard_count = $3 AND latest_at - seen_at > $4 AND $1 - seen_at > $4`,
		seen.At, seen.Shard.ID, seen.Shard.Count, clockSlack)
	b.Exec(`UPDATE removals SET removed_at = $1 WHERE state = 'waiting' AND removed_at - $1 > $2`, seen.At, clockSlack)
}

// RemovalWait returns how long a removal has waited by now. If the clock is known to be behind, it counts only up to the
// last sighting: the clock may just have been put right, and only the next [Store.Seen] allows for that.
func (s *Store) RemovalWait(ctx context.Context, r Removal, now int64) (time.Duration, error) {
	last, err := database.Values[int64](ctx, s.db.Reader(), `SELECT CASE WHEN latest_at - seen_at > $1 THEN seen_at ELSE $2 END
		FROM shards WHERE $3 % shard_count = shard_id ORDER BY sequence DESC LIMIT 1`, clockSlack, now, shardKey(r.Guild))
	if len(last) > 0 {
		now = min(now, last[0])
	}
	return time.Duration(now-r.At) * time.Millisecond, err
}

// Guilds returns the servers of which anything is stored. It reads whole tables, so it is for rare use.
func (s *Store) Guilds(ctx context.Context) ([]string, error) {
	return s.db.Scan(ctx, `SELECT guild_id FROM (SELECT DISTINCT guild_id FROM matches UNION SELECT guild_id FROM members
		UNION SELECT guild_id FROM guilds UNION SELECT guild_id FROM marks UNION SELECT guild_id FROM cards) AS known WHERE guild_id <> '' AND NOT `+clause.InChat)
}

// ErasingGuilds returns the servers whose erasure is under way. Their tables need not add up.
func (s Snapshot) ErasingGuilds(ctx context.Context) ([]string, error) {
	return database.Values[string](ctx, s.Tx, `SELECT guild_id FROM removals WHERE state = 'erasing'`)
}

// ChatPrefix begins what a friends' chat has in place of a server's id. Like a direct message, it is in shard 0.
const ChatPrefix = clause.ChatPrefix

// withoutBot is asked of the server, so that all its matches follow when it gains or loses the bot.
const withoutBot = `(matches.` + clause.InChat + ` OR EXISTS (SELECT 1 FROM visited_servers WHERE server_id = matches.guild_id)
		OR EXISTS (SELECT 1 FROM removals WHERE removals.guild_id = matches.guild_id))`

// VisitedGuilds returns the servers that are played in without the bot.
func (s *Store) VisitedGuilds(ctx context.Context) ([]string, error) {
	return s.db.Scan(ctx, `SELECT server_id FROM visited_servers`)
}

// useStep is how exactly the last use of a removed server is kept, so that few uses cost a write.
const useStep = 60_000

// NoteVisit records a use of the app in a server without the bot. If that has removed the bot, its wait starts again.
// Call it before anything else of that use is stored.
func (s *Store) NoteVisit(ctx context.Context, guild string, at int64) error {
	const first = `NOT EXISTS (SELECT 1 FROM visited_servers WHERE server_id = $1)`
	isNews, err := database.Value[bool](ctx, s.db.Reader(), `SELECT `+first+`
		OR EXISTS (SELECT 1 FROM removals WHERE guild_id = $1 AND removed_at < $2 AND state = 'waiting')`, guild, at-useStep)
	if !isNews {
		return err
	}
	var b database.Batch
	// A server that has data before its first visit is taken to have removed the bot, in case that went unheard.
	b.Exec(`INSERT INTO removals (guild_id, removed_at, state) SELECT $1, $2, 'waiting' WHERE `+first+`
		AND (EXISTS (SELECT 1 FROM guilds WHERE guild_id = $1) OR EXISTS (SELECT 1 FROM cards WHERE guild_id = $1)
		OR EXISTS (SELECT 1 FROM members WHERE guild_id = $1)) ON CONFLICT DO NOTHING`, guild, at)
	b.Exec(`INSERT INTO visited_servers (server_id) VALUES ($1) ON CONFLICT DO NOTHING`, guild)
	b.Exec(putOffErasure+` AND removed_at < $3`, guild, at, at-useStep)
	return s.db.WriteGuild(ctx, guild, b.Run)
}

// EndVisits records that a server has the bot, if it was played in without. Only a change costs a write.
func (s *Store) EndVisits(ctx context.Context, guild string) error {
	if visited, err := database.Exists(ctx, s.db.Reader(), `visited_servers WHERE server_id = $1`, guild); !visited {
		return err
	}
	return s.db.WriteGuild(ctx, guild, func(ctx context.Context, tx *sql.Tx) error {
		return database.ExecAll(ctx, tx, []string{`DELETE FROM visited_servers WHERE server_id = $1`, cancelRemoval}, guild)
	})
}

// UntoldMatch returns the id of a channel's oldest match whose end could not be told to its players, or ErrNotFound.
// A friends' chat has only one channel, whose id may have been erased.
func (s *Store) UntoldMatch(ctx context.Context, guild, channel string) (string, error) {
	return database.Value[string](ctx, s.db.Reader(), `SELECT id FROM matches WHERE notice <> 0 AND guild_id = $1
		AND (board_channel_id = $2 OR `+clause.InChat+`) AND status = 'finished' AND shown_version = version ORDER BY created_at LIMIT 1`, guild, channel)
}
