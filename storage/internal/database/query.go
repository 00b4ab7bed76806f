package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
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
			return nil, fmt.Errorf("%w: %w", ErrMalformed, err)
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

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
