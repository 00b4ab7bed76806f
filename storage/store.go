// Package storage keeps matches, cards, members and servers, on SQLite or PostgreSQL.
// It knows nothing of the rules of the game. Times are Unix milliseconds.
//
// [Open] a [Store] with the path of a file or a postgres:// URL. A match is a [Header] and a log of
// events. Read it with [Store.Match], and store all that one action does with [Store.Commit], which
// returns [ErrConflict] if the match has changed meanwhile. [Store.View] reads the whole database
// as it stood at one moment.
//
// An ability keeps its SQL in a package under this one, and says in an [Ability] what this one must do for it.
// The functions here that take a transaction or a querier are for those packages.
//
// Each query is written once and runs on both databases. What differs between them, such as
// opening, locking and backup, is in internal/sqlite and internal/postgres.
package storage

import (
	"context"
	"errors"
	"time"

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
	ErrAttemptUsed = database.Refuse("the player made the one attempt before being forgotten")
	ErrTooMany     = database.Refuse("the limit is reached")
	ErrMalformed   = database.ErrMalformed  // a stored value has the wrong type
	ErrUnwritable  = database.ErrUnwritable // the database has failed, as on a full disk or a lost server
)

// IfNotFound returns another error, or nil, in place of ErrNotFound.
func IfNotFound(err, instead error) error {
	if errors.Is(err, ErrNotFound) {
		return instead
	}
	return err
}

// DayMillis is the length of a day.
const DayMillis = int64(24 * time.Hour / time.Millisecond)

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	db        database.Handle
	abilities []Ability
}

// Close finishes the writes under way, and closes the database.
func (s *Store) Close() error { return s.db.Close() }

// Ping reads a small table, to show that the database answers. For a SQLite file it also reports
// ErrMoved, ErrFull and ErrCorrupt. It is quick, so in a large file only a later call finds corruption.
func (s *Store) Ping(ctx context.Context) error {
	if file, ok := s.db.DB.(*sqlite.DB); ok {
		if err := file.Health(); err != nil {
			return err
		}
	}
	_, err := database.Value[int64](ctx, s.db.Reader(), `SELECT COUNT(*) FROM shards`)
	return sqlite.WithCause(err)
}
