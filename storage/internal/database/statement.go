package database

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
)

// Exec runs a statement.
func Exec(ctx context.Context, tx *sql.Tx, statement string, args ...any) error {
	return ExecAll(ctx, tx, []string{statement}, args...)
}

// ExecAll runs statements that take the same arguments, until one fails.
func ExecAll(ctx context.Context, tx *sql.Tx, statements []string, args ...any) error {
	for _, statement := range statements {
		if _, err := tx.ExecContext(ctx, statement, args...); err != nil {
			return err
		}
	}
	return nil
}

// MustChange runs a statement, and returns the given error if it changed no row.
func MustChange(ctx context.Context, tx *sql.Tx, otherwise error, query string, args ...any) error {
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

// Flag stores a truth value as 0 or 1, which both databases take.
func Flag(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// Insert adds a row. The table and its columns must be constants.
func Insert(ctx context.Context, tx *sql.Tx, table, columns string, values []any) error {
	places := make([]string, len(values))
	for i := range places {
		places[i] = fmt.Sprint("$", i+1)
	}
	_, err := tx.ExecContext(ctx, `INSERT INTO `+table+` (`+columns+`) VALUES (`+strings.Join(places, ", ")+`)`, values...)
	return err
}

// OrNull stores 0 as NULL.
func OrNull(n int64) sql.NullInt64 { return sql.NullInt64{Int64: n, Valid: n != 0} }
