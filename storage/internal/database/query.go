package database

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"strings"
	"time"
)

// A Querier is a database or a transaction.
type Querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// List runs a query and scans each row into the columns of a new T.
func List[T any](ctx context.Context, q Querier, columns func(*T) []any, query string, args ...any) (all []T, err error) {
	if p, ok := q.(Pool); ok {
		err = p.Within(ctx, func(ctx context.Context) error {
			all, err = List(ctx, p.DB, columns, query, args...)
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
			err = fmt.Errorf("%w: %w", ErrMalformed, err)
			tolerant, ok := any(&row).(interface{ spoil(error) })
			if !ok {
				return nil, err
			}
			tolerant.spoil(err)
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// Tolerant is embedded in a row to have [List] go on after a value of the wrong type. That row has only the columns before it.
type Tolerant struct{ Malformed error }

func (t *Tolerant) spoil(err error) { t.Malformed = err }

// One is List for a query that finds at most one row. Without one it returns ErrNotFound.
func One[T any](ctx context.Context, q Querier, columns func(*T) []any, query string, args ...any) (row T, err error) {
	all, err := List(ctx, q, columns, query, args...)
	if err != nil {
		return row, err
	}
	if len(all) == 0 {
		return row, ErrNotFound
	}
	return all[0], nil
}

// Values is List for a query of one column.
func Values[T any](ctx context.Context, q Querier, query string, args ...any) ([]T, error) {
	return List(ctx, q, func(value *T) []any { return []any{value} }, query, args...)
}

// Value is One for a query of one column.
func Value[T any](ctx context.Context, q Querier, query string, args ...any) (T, error) {
	return One(ctx, q, func(value *T) []any { return []any{value} }, query, args...)
}

// Exists reports whether a query finds any row. It is given from after FROM.
func Exists(ctx context.Context, q Querier, rows string, args ...any) (bool, error) {
	return Value[bool](ctx, q, `SELECT EXISTS (SELECT 1 FROM `+rows+`)`, args...)
}

// OrZero turns the ErrNotFound of a read into the zero value.
func OrZero[T any](row T, err error) (T, error) {
	if errors.Is(err, ErrNotFound) {
		err = nil
	}
	return row, err
}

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
	return Exec(ctx, tx, `INSERT INTO `+table+` (`+columns+`) VALUES (`+strings.Join(places, ", ")+`)`, values...)
}

// OrNull stores 0 as NULL.
func OrNull(n int64) sql.NullInt64 { return sql.NullInt64{Int64: n, Valid: n != 0} }

// A Pool is a set of connections to a database.
type Pool struct {
	*sql.DB
	Timeout time.Duration // how long a server may take before it counts as lost; 0 for no limit
}

// Within runs work under the pool's timeout. If there is one, a failed read is ErrUnwritable too:
// a server that cannot be read could not store the action that the read is for.
func (p Pool) Within(ctx context.Context, work func(context.Context) error) error {
	if p.Timeout == 0 {
		return work(ctx)
	}
	bounded, cancel := context.WithTimeout(ctx, p.Timeout)
	defer cancel()
	err := work(bounded)
	if errors.Is(ctx.Err(), context.Canceled) {
		return err
	}
	return Unwritable(HideDeadline(err))
}

// HideDeadline rewords a server's timeout, so that callers do not take it for their own deadline.
func HideDeadline(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return errors.New("no answer in time: " + err.Error())
	}
	return err
}

// Convert turns an argument into a value that both databases store alike: PostgreSQL refuses NUL, and bytes that are not UTF-8.
func Convert(v *driver.NamedValue) (err error) {
	v.Value, err = driver.DefaultParameterConverter.ConvertValue(v.Value)
	if text, ok := v.Value.(string); ok {
		v.Value = strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
	}
	return err
}
