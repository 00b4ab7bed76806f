// Package storage holds all of nimbot's SQL and every transaction, over plain records, on SQLite or PostgreSQL.
// It knows nothing of the rules of the game. Times are Unix milliseconds.
package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
)

// Errors that callers tell apart with [errors.Is].
var (
	ErrNotFound   = errors.New("no such record")
	ErrConflict   = errors.New("the match changed meanwhile")
	ErrIDTaken    = errors.New("the match id is taken")
	ErrChallenged = errors.New("a challenge between the two is already pending")
	ErrSeatTaken  = errors.New("a player already has a match in the channel")
	ErrUnwritable = errors.New("the database cannot be written")
)

// errMalformed marks a value of the wrong type, which SQLite lets a column hold.
var errMalformed = errors.New("a stored value has the wrong type")

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	reader, writer pool
	postgres       bool
	queue          *queue // if not nil, writes go through it
}

// Close finishes the writes under way, and closes the database.
func (s *Store) Close() error {
	if s.queue != nil {
		s.queue.close()
	}
	// The writer goes last: only it can fold SQLite's write-ahead log into the file.
	return errors.Join(s.reader.Close(), s.writer.Close())
}

// A change is the body of a write. It must use the context that it is given, and may be rolled back and run again.
type change func(ctx context.Context, tx *sql.Tx) error

// write makes a change that relies only on the rows that it changes.
func (s *Store) write(ctx context.Context, c change) error { return s.writeIn(ctx, scope{}, c) }

// writeIn makes a change whole or not at all. It is on disk when writeIn returns nil.
func (s *Store) writeIn(ctx context.Context, needs scope, c change) error {
	switch {
	case s.postgres:
		return unwritable(s.writePostgres(ctx, needs, c))
	case s.queue != nil:
		return unwritable(s.queue.write(ctx, c))
	}
	return unwritable(transact(ctx, s.writer, c))
}

// beginner is a database or a connection.
type beginner interface {
	BeginTx(ctx context.Context, options *sql.TxOptions) (*sql.Tx, error)
}

func transact(ctx context.Context, db beginner, c change) error {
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

// unwritable marks an error as a failure of the database, unless it is one of this package's verdicts.
func unwritable(err error) error {
	if slices.Contains([]error{nil, ErrNotFound, ErrConflict, ErrIDTaken, ErrChallenged, ErrSeatTaken}, err) || errors.Is(err, ErrUnwritable) {
		return err
	}
	return fmt.Errorf("%w: %w", ErrUnwritable, err)
}

// querier is a database or a transaction.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// list runs a query and scans each row into the columns of a new T.
func list[T any](ctx context.Context, q querier, columns func(*T) []any, query string, args ...any) (all []T, err error) {
	if p, ok := q.(pool); ok {
		err = p.within(ctx, func(ctx context.Context) error {
			all, err = list(ctx, p.DB, columns, query, args...)
			return err
		})
		return all, err
	}
	rows, err := q.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var row T
		if err := rows.Scan(columns(&row)...); err != nil {
			if lost := rows.Err(); lost != nil {
				return nil, lost
			}
			return nil, fmt.Errorf("%w: %w", errMalformed, err)
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// one is list for a query that finds at most one row. Without one it returns ErrNotFound.
func one[T any](ctx context.Context, q querier, columns func(*T) []any, query string, args ...any) (row T, err error) {
	all, err := list(ctx, q, columns, query, args...)
	if err != nil {
		return row, err
	}
	if len(all) == 0 {
		return row, ErrNotFound
	}
	return all[0], nil
}

// single scans a row of one column.
func single[T any](value *T) []any { return []any{value} }

// must runs a statement and returns otherwise if it changed no row.
func must(ctx context.Context, tx *sql.Tx, otherwise error, query string, args ...any) error {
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
