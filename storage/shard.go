package storage

import (
	"context"
	"database/sql"
	"strconv"
)

// A Shard is one of Count parts into which Discord divides the servers. Direct messages are in shard 0.
type Shard struct{ ID, Count int }

// Has reports whether a server belongs to the shard.
func (s Shard) Has(guild string) bool { return lane(guild)%int64(s.Count) == int64(s.ID) }

// lane is the part of a server's id by which Discord chooses its shard.
func lane(guild string) int64 {
	id, _ := strconv.ParseUint(guild, 10, 64) // 0 for a direct message
	return int64(id >> 22)
}

// A Sighting is the last time that a shard was known to hear its players.
type Sighting struct {
	Shard Shard
	At    int64
}

// A Wait is a deadline that is running.
type Wait struct {
	Match     string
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

// Sightings returns when each shard, of any shard count, was last seen.
func (s *Store) Sightings(ctx context.Context) ([]Sighting, error) {
	return list(ctx, s.reader, func(g *Sighting) []any { return []any{&g.Shard.ID, &g.Shard.Count, &g.At} },
		`SELECT shard_id, shard_count, seen_at FROM shards`)
}

// Waits returns a shard's deadlines before a time, earliest first.
func (s *Store) Waits(ctx context.Context, shard Shard, before int64) ([]Wait, error) {
	return list(ctx, s.reader, func(w *Wait) []any { return []any{&w.Match, &w.Guild, &w.Deadline, &w.Allowance} },
		`SELECT id, guild_id, deadline, allowance_ms FROM matches
		WHERE deadline < $1 AND lane % $2 = $3 ORDER BY deadline`, before, shard.Count, shard.ID)
}

// Seen records a sighting together with the extensions that make up for the time before it.
func (s *Store) Seen(ctx context.Context, seen Sighting, extensions []Extension) error {
	return s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		for _, e := range extensions {
			if _, err := tx.ExecContext(ctx, `UPDATE matches
				SET deadline = $1, version = version + 1, shown_version = shown_version + $2
				WHERE id = $3 AND deadline = $4`, e.Until, flag(!e.Redraw), e.Match, e.Deadline); err != nil {
				return err
			}
		}
		_, err := tx.ExecContext(ctx, `INSERT INTO shards (shard_id, shard_count, seen_at) VALUES ($1, $2, $3)
			ON CONFLICT (shard_count, shard_id) DO UPDATE SET seen_at = excluded.seen_at`,
			seen.Shard.ID, seen.Shard.Count, seen.At)
		return err
	})
}
