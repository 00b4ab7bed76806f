package hosting

import (
	"context"
	"database/sql"
	"slices"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/internal/database"
)

// A Runner is a process that serves a shard, or waits to.
type Runner struct {
	Process string
	Shard   storage.Shard
	Serving bool
	At      int64 // its last check-in, by its own clock
}

// Blocks reports whether the runner serves any server of some shards.
func (r Runner) Blocks(shards []storage.Shard) bool {
	return r.Serving && slices.ContainsFunc(shards, r.Shard.Overlaps)
}

// A CheckIn is a process's word that it is alive and wants its shards.
type CheckIn struct {
	Process string
	Shards  []storage.Shard
	At      int64
	Dead    []Runner // others that it has seen fall silent. One that has checked in since is spared
}

// CheckIn records a check-in, and returns the other runners. The process serves all its shards
// if no other serves a server of theirs, and otherwise waits.
func (s *Store) CheckIn(ctx context.Context, c CheckIn) (serving bool, others []Runner, err error) {
	scope := database.Scope{Guilds: []string{"runners"}, Routine: true} // a name that no server has, so that check-ins take turns
	err = s.db.Write(ctx, scope, func(ctx context.Context, tx *sql.Tx) error {
		all, err := runners(ctx, tx)
		if err != nil {
			return err
		}
		serving, others = true, nil
		alone := s.db.Alone()
		for _, r := range all {
			if r.Process != c.Process && !alone && !slices.Contains(c.Dead, r) {
				others = append(others, r)
				serving = serving && !r.Blocks(c.Shards)
			} else if err := database.Exec(ctx, tx, deleteRunner, r.Process); err != nil {
				return err
			}
		}
		for _, shard := range c.Shards {
			if err := database.Insert(ctx, tx, "runners", runnerColumns, []any{c.Process, shard.ID, shard.Count, database.Flag(serving), c.At}); err != nil {
				return err
			}
		}
		return nil
	})
	return serving, others, err
}

const (
	runnerColumns = `process, shard_id, shard_count, serving, seen_at`
	deleteRunner  = `DELETE FROM runners WHERE process = $1`
)

// CheckOut records that a process has stopped.
func (s *Store) CheckOut(ctx context.Context, process string) error {
	return s.db.Exec(ctx, deleteRunner, process)
}

// OtherRunners returns the other processes that have not checked out, which may include some that crashed.
func (s *Store) OtherRunners(ctx context.Context, process string) ([]Runner, error) {
	if s.db.Alone() {
		return nil, nil
	}
	all, err := runners(ctx, s.db.Reader())
	return slices.DeleteFunc(all, func(r Runner) bool { return r.Process == process }), err
}

func runners(ctx context.Context, q database.Querier) ([]Runner, error) {
	return database.List(ctx, q, func(r *Runner) []any { return []any{&r.Process, &r.Shard.ID, &r.Shard.Count, &r.Serving, &r.At} },
		`SELECT `+runnerColumns+` FROM runners`)
}
