// Package hosting is what a host does with a database: checking, backup, restore and copy. It also records
// which application owns it, which processes run on it, and where their commands are registered.
package hosting

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/internal/clause"
	"github.com/nimbot/nimbot/storage/internal/database"
	"github.com/nimbot/nimbot/storage/internal/postgres"
	"github.com/nimbot/nimbot/storage/internal/sqlite"
	"github.com/nimbot/nimbot/storage/locate"
)

// A Store is the part of a database that this package keeps.
type Store struct{ db database.Handle }

// New returns that part of a store.
func New(s *storage.Store) *Store { return &Store{s.SQL()} }

// Ability lists this package's tables. Nothing in them is a player's, or is erased with a server.
func Ability() storage.Ability {
	return storage.Ability{Others: []string{"owner", "runners", "command_scopes"}}
}

// CommandScopes returns the places where an application's commands may be registered.
func (s *Store) CommandScopes(ctx context.Context, application string) ([]string, error) {
	return database.Values[string](ctx, s.db.Reader(), `SELECT scope FROM command_scopes WHERE application_id = $1 ORDER BY scope`, application)
}

// SetCommandScope adds a place to the [Store.CommandScopes], or takes it out.
func (s *Store) SetCommandScope(ctx context.Context, application, scope string, registered bool) error {
	if registered {
		return s.db.Exec(ctx, `INSERT INTO command_scopes (application_id, scope) VALUES ($1, $2) ON CONFLICT DO NOTHING`, application, scope)
	}
	return s.db.Exec(ctx, `DELETE FROM command_scopes WHERE application_id = $1 AND scope = $2`, application, scope)
}

// A Survey is what can be told of a database of any release without changing it.
type Survey struct {
	Exists bool
	Owner  string // the application that it belongs to. Older releases recorded none

	// Without an owner, these are the clues to who has used it.
	Applications []string  // those that the second release has started with
	Servers      []string  // of each of the latest matches that were played in one
	LastMatch    time.Time // when the latest of all began; zero if there is none
	Players      []string  // some of the people that it knows
}

// Look surveys the database at a location, and says why [storage.Open] would refuse it. It leaves nothing behind.
func Look(ctx context.Context, location string) (Survey, error) {
	return locate.ByKind(ctx, location, survey(sqlite.Look), survey(postgres.OpenReadOnly))
}

// Check is [Look] that also reads all of a SQLite file for ErrCorrupt, tries its disk for ErrFull, and asks a server whether it takes writes.
func Check(ctx context.Context, location string) (Survey, error) {
	return locate.ByKind(ctx, location, func(ctx context.Context, path string) (Survey, error) {
		found, err := survey(sqlite.Look)(ctx, path)
		if err == nil && found.Exists {
			err = sqlite.Check(ctx, path)
		}
		return found, err
	}, survey(postgres.Check))
}

func survey[DB database.DB](look func(context.Context, string) (DB, int64, error)) locate.Operation[Survey] {
	return func(ctx context.Context, location string) (s Survey, err error) {
		db, version, err := look(ctx, location)
		if errors.Is(err, storage.ErrMissing) {
			return s, nil
		} else if err != nil {
			return s, err
		}
		defer db.Close()
		list := func(since int64, query string) (values []string) {
			if err == nil && version >= since {
				values, err = database.Values[string](ctx, db.Reader(), query)
			}
			return values
		}
		if owner := list(3, `SELECT application_id FROM owner`); len(owner) > 0 {
			return Survey{Exists: true, Owner: owner[0]}, nil
		}
		s = Survey{
			Exists:       true,
			Applications: list(2, `SELECT DISTINCT application_id FROM command_scopes ORDER BY 1`),
			Servers:      list(1, `SELECT guild_id FROM matches WHERE guild_id <> '' AND NOT `+clause.InChat+` ORDER BY created_at DESC, id DESC LIMIT 200`),
		}
		for _, table := range []string{"members", "answers", "seats"} {
			s.Players = append(s.Players, list(1, `SELECT DISTINCT player_id FROM `+table+` WHERE player_id NOT LIKE '%:%' LIMIT 20`)...)
		}
		if err != nil {
			return s, sqlite.WithCause(err)
		}
		last, err := database.Value[int64](ctx, db.Reader(), `SELECT COALESCE(CAST(MAX(created_at) AS BIGINT), 0) FROM matches`)
		s.LastMatch = storage.TimeOrZero(last)
		return s, sqlite.WithCause(err)
	}
}

// Claim makes an application the owner of a database that has none, and returns the owner.
func (s *Store) Claim(ctx context.Context, application string) (owner string, err error) {
	if owner, err = database.Value[string](ctx, s.db.Reader(), `SELECT application_id FROM owner`); !errors.Is(err, storage.ErrNotFound) {
		return owner, err
	}
	if err := s.db.Exec(ctx, `INSERT INTO owner (id, application_id) VALUES (1, $1) ON CONFLICT DO NOTHING`, application); err != nil {
		return "", err
	}
	return database.Value[string](ctx, s.db.Reader(), `SELECT application_id FROM owner`)
}

// Adopt hands the database to an application. Which servers had removed the last one's bot says nothing of this one's.
// Those that are played in without the bot keep waiting, since no list of servers would mark them again.
func (s *Store) Adopt(ctx context.Context, application string) error {
	var b database.Batch
	b.Exec(`DELETE FROM removals WHERE state <> 'erasing' AND guild_id NOT IN (SELECT server_id FROM visited_servers)`)
	b.Exec(`INSERT INTO owner (id, application_id) VALUES (1, $1)
		ON CONFLICT (id) DO UPDATE SET application_id = excluded.application_id`, application)
	return s.db.WriteRows(ctx, b.Run)
}

// CheckVacant returns ErrInUse if a bot runs on the database at a location. For a SQLite file any other program counts
// too, and this process must not have it open. In PostgreSQL a bot counts for some seconds after a crash.
func CheckVacant(ctx context.Context, location string) error {
	_, err := locate.ByKind(ctx, location,
		func(_ context.Context, path string) (bool, error) { return vacant(sqlite.InUse(path), nil) },
		func(ctx context.Context, url string) (bool, error) { return vacant(postgres.InUse(ctx, url)) })
	return err
}

func vacant(inUse bool, err error) (bool, error) {
	if inUse {
		return false, storage.ErrInUse
	}
	return true, err
}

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
		var b database.Batch
		serving, others = true, nil
		alone := s.db.Alone()
		for _, r := range all {
			if r.Process != c.Process && !alone && !slices.Contains(c.Dead, r) {
				others = append(others, r)
				serving = serving && !r.Blocks(c.Shards)
			} else {
				b.Exec(deleteRunner, r.Process)
			}
		}
		for _, shard := range c.Shards {
			b.Exec(`INSERT INTO runners (`+runnerColumns+`) VALUES ($1, $2, $3, $4, $5)`, c.Process, shard.ID, shard.Count, database.Flag(serving), c.At)
		}
		return b.Run(ctx, tx)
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
