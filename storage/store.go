// Package storage holds all of nimbot's queries, over plain records, on SQLite or PostgreSQL.
// It knows nothing of the rules of the game. Times are Unix milliseconds.
//
// [Open] a [Store] with the path of a file or a postgres:// URL. A match is a [Header] and a log of
// events. Read it with [Store.Match], and store all that one action does with [Store.Commit], which
// returns [ErrConflict] if the match has changed meanwhile. [Store.View] reads the whole database
// as it stood at one moment.
//
// Each query is written once and runs on both databases. What differs between them, such as
// opening, locking and backup, is in internal/sqlite and internal/postgres.
package storage

import (
	"context"
	"database/sql"
	"fmt"
	"strings"

	"github.com/nimbot/nimbot/storage/internal/database"
	"github.com/nimbot/nimbot/storage/internal/sqlite"
)

// Errors that callers tell apart with [errors.Is].
var (
	ErrNotFound    = database.ErrNotFound // no such record
	ErrConflict    = database.Refuse("the match changed meanwhile")
	ErrIDTaken     = database.Refuse("the match id is taken")
	ErrChallenged  = database.Refuse("a challenge between the two is already pending")
	ErrSeatTaken   = database.Refuse("the players already have a match in the channel")
	ErrAttemptUsed = database.Refuse("the day's puzzle was answered before the player was forgotten")
	ErrTooMany     = database.Refuse("the limit is reached") // of open problem sets, of their pupils, or of a channel's tournaments
	ErrMalformed   = database.ErrMalformed                   // a stored value has the wrong type
	ErrUnwritable  = database.ErrUnwritable                  // the database has failed, as on a full disk or a lost server
)

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	db     database.DB
	reader database.Pool
}

// Close finishes the writes under way, and closes the database.
func (s *Store) Close() error { return s.db.Close() }

// Ping reads a small table, to show that the database answers. For a SQLite file it also reports
// ErrMoved, ErrFull and ErrCorrupt. It is quick, so in a large file only a later call finds corruption.
func (s *Store) Ping(ctx context.Context) error {
	if file, ok := s.db.(*sqlite.DB); ok {
		if err := file.Health(); err != nil {
			return err
		}
	}
	_, err := database.Value[int64](ctx, s.reader, `SELECT COUNT(*) FROM shards`)
	return sqlite.WithCause(err)
}

// write makes a change that relies only on the rows that it changes.
func (s *Store) write(ctx context.Context, c database.Change) error {
	return s.db.Write(ctx, database.Scope{}, c)
}

// writeGuild makes a change while no other write touches a server's seats, seasons or leaderboards.
func (s *Store) writeGuild(ctx context.Context, guild string, c database.Change) error {
	return s.db.Write(ctx, database.Scope{Guilds: []string{guild}}, c)
}

// mustChange runs a statement, and returns the given error if it changed no row.
func mustChange(ctx context.Context, tx *sql.Tx, otherwise error, query string, args ...any) error {
	result, err := tx.ExecContext(ctx, query, args...)
	if err != nil {
		return err
	}
	n, err := result.RowsAffected()
	if err == nil && n == 0 {
		return otherwise
	}
	return err
}

// flag stores a truth value as 0 or 1, which both databases take.
func flag(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// exec makes a change of one statement.
func (s *Store) exec(ctx context.Context, statement string, args ...any) error {
	return s.write(ctx, func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, statement, args...)
		return err
	})
}

// insert adds a row. The table and its columns are this package's own constants.
func insert(ctx context.Context, tx *sql.Tx, table, columns string, values []any) error {
	places := make([]string, len(values))
	for i := range places {
		places[i] = fmt.Sprint("$", i+1)
	}
	_, err := tx.ExecContext(ctx, `INSERT INTO `+table+` (`+columns+`) VALUES (`+strings.Join(places, ", ")+`)`, values...)
	return err
}
