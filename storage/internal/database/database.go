// Package database is the seam between package storage and the two databases that it runs on.
//
// Packages sqlite and postgres each implement [DB]. Package storage writes its SQL once against
// that, reading with [List] and [One] and writing with [DB.Write]. What all three need is here
// too: the errors, and the check and update of the schema.
package database

import (
	"context"
	"database/sql"
)

// A DB is an open SQLite or PostgreSQL database. It is safe for concurrent use.
type DB interface {
	// Reader returns the connections for reading, which wait for no write.
	Reader() Pool
	// Write makes a change whole or not at all, and returns nil once it is on disk.
	// An error is one that the change made with [Refuse], or else [ErrUnwritable].
	Write(ctx context.Context, scope Scope, c Change) error
	// Damage describes each fault in what tx sees that the database does not prevent by itself.
	Damage(ctx context.Context, tx *sql.Tx) ([]string, error)
	// Scrub removes what it can of the traces that erased rows leave on disk.
	Scrub(ctx context.Context)
	// Alone reports whether it is certain that no other process has the database open.
	Alone() bool
	// Close finishes the writes under way, and closes the database.
	Close() error
}

// A Change is the body of a write. It must use the context that it is given, and may be rolled back and run again.
type Change func(ctx context.Context, tx *sql.Tx) error

// A Scope is what a write must have to itself, beyond the rows that it changes.
type Scope struct {
	Guilds     []string // their seasons, seats, standings, scores and census
	Players    []string // the number of their seats, over all servers
	Everything bool
	Routine    bool // the bot's own bookkeeping, which goes on in a lull too
}

// beginner is a database or a connection.
type beginner interface {
	BeginTx(ctx context.Context, options *sql.TxOptions) (*sql.Tx, error)
}

// Transact runs a change in a transaction of its own.
func Transact(ctx context.Context, db beginner, c Change) error {
	// Whatever the server's default, a statement must see what was committed while a lock was awaited.
	tx, err := db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelReadCommitted})
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	if err := c(ctx, tx); err != nil {
		return err
	}
	return tx.Commit()
}
