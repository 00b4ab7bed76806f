package database

import (
	"cmp"
	"context"
	"database/sql"
)

// A Batch is a change of several steps. Nothing happens until [Batch.Run], which stops at the first error.
type Batch []Change

// Add adds any change.
func (b *Batch) Add(c Change) { *b = append(*b, c) }

// Exec adds a statement.
func (b *Batch) Exec(statement string, args ...any) {
	b.Add(func(ctx context.Context, tx *sql.Tx) error { return Exec(ctx, tx, statement, args...) })
}

// MustChange adds a statement that fails with the given error if it changes no row.
func (b *Batch) MustChange(otherwise error, statement string, args ...any) {
	b.Add(func(ctx context.Context, tx *sql.Tx) error { return MustChange(ctx, tx, otherwise, statement, args...) })
}

// RefuseIf adds a check that fails with a refusal if a query yields true.
func (b *Batch) RefuseIf(refusal error, query string, args ...any) {
	b.Add(func(ctx context.Context, tx *sql.Tx) error {
		if holds, err := Value[bool](ctx, tx, query, args...); err != nil || holds {
			return cmp.Or(err, refusal)
		}
		return nil
	})
}

// Run is the batch as a [Change].
func (b *Batch) Run(ctx context.Context, tx *sql.Tx) error {
	for _, step := range *b {
		if err := step(ctx, tx); err != nil {
			return err
		}
	}
	return nil
}

// With returns the change that calls a function with an argument.
func With[T any](run func(context.Context, *sql.Tx, T) error, arg T) Change {
	return func(ctx context.Context, tx *sql.Tx) error { return run(ctx, tx, arg) }
}
