package database

import (
	"context"
	"database/sql"
)

// A Handle is a [DB] with the usual ways to read and write it.
type Handle struct{ DB }

// WriteRows makes a change that relies only on the rows that it changes.
func (h Handle) WriteRows(ctx context.Context, c Change) error { return h.Write(ctx, Scope{}, c) }

// WriteGuild makes a change while no other write touches a server's seats, seasons or leaderboards.
func (h Handle) WriteGuild(ctx context.Context, guild string, c Change) error {
	return h.Write(ctx, Scope{Guilds: []string{guild}}, c)
}

// Exec makes a change of one statement.
func (h Handle) Exec(ctx context.Context, statement string, args ...any) error {
	return h.WriteRows(ctx, func(ctx context.Context, tx *sql.Tx) error { return Exec(ctx, tx, statement, args...) })
}

// View reads the database as it stands at one moment, without a time limit.
func (h Handle) View(ctx context.Context, read func(context.Context, *sql.Tx) error) error {
	tx, err := h.Reader().BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // it only reads
	return read(ctx, tx)
}

// ViewInTime is View under the database's timeout, for a few quick reads on which a player waits.
func (h Handle) ViewInTime(ctx context.Context, read func(context.Context, *sql.Tx) error) error {
	return h.Reader().Within(ctx, func(ctx context.Context) error { return h.View(ctx, read) })
}

// Scan reads one column without the time limit of reads on which a player waits.
func (h Handle) Scan(ctx context.Context, query string, args ...any) ([]string, error) {
	return Values[string](ctx, h.Reader().DB, query, args...)
}
