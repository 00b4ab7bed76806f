package storage

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nimbot/nimbot/storage/internal/database"
)

// A Shard is one of Count parts into which Discord divides the servers. Direct messages are in shard 0.
type Shard struct{ ID, Count int }

// Has reports whether a server belongs to the shard.
func (s Shard) Has(guild string) bool { return shardKey(guild)%int64(s.Count) == int64(s.ID) }

// Overlaps reports whether a server can be in both shards: their ids agree modulo the counts' greatest common divisor.
func (s Shard) Overlaps(other Shard) bool {
	divisor, rest := s.Count, other.Count
	for rest != 0 {
		divisor, rest = rest, divisor%rest
	}
	return s.ID%divisor == other.ID%divisor
}

// shardKey is the part of a server's id by which Discord chooses its shard. The column lane holds it.
func shardKey(guild string) int64 {
	id, _ := strconv.ParseUint(guild, 10, 64) // 0 for a direct message
	return int64(id >> 22)
}

// A Sighting is the last time that a shard was known to be connected.
type Sighting struct {
	Shard Shard
	At    int64
}

// A Wait is a deadline that is running.
type Wait struct {
	ID        string // of a match or a card
	Guild     string
	Deadline  int64
	Allowance int64
}

// An Extension moves a deadline, unless it has changed since it was read.
type Extension struct {
	Wait
	Until  int64
	Redraw bool // whether the change is worth redrawing the board
}

// Sightings returns when each shard, of any shard count, was last seen, in the order in which that was stored.
func (s *Store) Sightings(ctx context.Context) ([]Sighting, error) {
	return database.List(ctx, s.db.Reader(), func(g *Sighting) []any { return []any{&g.Shard.ID, &g.Shard.Count, &g.At} },
		`SELECT shard_id, shard_count, seen_at FROM shards ORDER BY sequence, seen_at`)
}

func (w *Wait) columns() []any { return []any{&w.ID, &w.Guild, &w.Deadline, &w.Allowance} }

// Waits returns the deadlines of a shard's matches before a time, earliest first.
func (s *Store) Waits(ctx context.Context, shard Shard, before int64) ([]Wait, error) {
	return database.List(ctx, s.db.Reader(), (*Wait).columns, `SELECT id, guild_id, deadline, allowance_ms FROM matches
		WHERE deadline < $1 AND lane % $2 = $3 ORDER BY deadline`, before, shard.Count, shard.ID)
}

// CardWaits returns the deadlines of a shard's cards that have an allowance.
func (s *Store) CardWaits(ctx context.Context, shard Shard) ([]Wait, error) {
	return database.List(ctx, s.db.Reader(), (*Wait).columns, `SELECT id, guild_id, deadline, allowance_ms FROM cards
		WHERE deadline IS NOT NULL AND allowance_ms > 0 AND lane % $1 = $2`, shard.Count, shard.ID)
}

// Seen records a sighting together with the extensions that make up for an outage before it.
// Being called regularly, it also deletes the marks that have expired.
func (s *Store) Seen(ctx context.Context, seen Sighting, extensions []Extension) error {
	var b database.Batch
	for some := range slices.Chunk(extensions, extensionBatch) {
		b.Add(database.With(extend, some))
	}
	b.Exec(`DELETE FROM marks WHERE expires_at <= $1`, seen.At)
	b.Exec(`INSERT INTO days_served (day) VALUES ($1) ON CONFLICT DO NOTHING`, seen.At/DayMillis)
	keepRemovalsInStep(&b, seen)
	b.Exec(`INSERT INTO shards (shard_id, shard_count, seen_at, latest_at, sequence)
		VALUES ($1, $2, $3, $3, (SELECT COALESCE(MAX(sequence), 0) + 1 FROM shards))
		ON CONFLICT (shard_count, shard_id) DO UPDATE SET seen_at = excluded.seen_at, sequence = excluded.sequence,
		latest_at = CASE WHEN shards.latest_at > excluded.seen_at THEN shards.latest_at ELSE excluded.seen_at END`,
		seen.Shard.ID, seen.Shard.Count, seen.At)
	return s.db.Write(ctx, database.Scope{Routine: true}, b.Run)
}

// extensionBatch is how many deadlines one statement moves. With a round trip for each,
// making up for downtime could take so long as to count as downtime itself.
const extensionBatch = 50

// extend fills a short batch with rows that match nothing, so that the statement's text is always the same.
func extend(ctx context.Context, tx *sql.Tx, batch []Extension) error {
	var rows []string
	var args []any
	for _, e := range slices.Concat(batch, make([]Extension, extensionBatch-len(batch))) {
		n := len(args)
		rows = append(rows, fmt.Sprintf("($%d, CAST($%d AS BIGINT), CAST($%d AS BIGINT), CAST($%d AS BIGINT))", n+1, n+2, n+3, n+4))
		args = append(args, e.ID, e.Deadline, e.Until, database.Flag(!e.Redraw))
	}
	with := `WITH extension (of_id, was, until, unseen) AS (VALUES ` + strings.Join(rows, ", ") + `) UPDATE `
	const set = ` SET deadline = until, version = version + 1, shown_version = shown_version + unseen FROM extension WHERE id = of_id AND deadline = was`
	return database.ExecAll(ctx, tx, []string{with + `matches` + set, with + `cards` + set}, args...)
}

// CountLive returns the number of matches that are being played in a shard.
func (s *Store) CountLive(ctx context.Context, shard Shard) (int64, error) {
	// Each has a deadline, and naming that lets an index skip all those that are over.
	return database.Value[int64](ctx, s.db.Reader(),
		`SELECT COUNT(*) FROM matches WHERE deadline IS NOT NULL AND status = 'live' AND lane % $1 = $2`, shard.Count, shard.ID)
}
