package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
)

// ErrNotEmpty is the refusal to copy into a database that is in use.
var ErrNotEmpty = errors.New("it is not empty")

var errDirection = errors.New("a copy goes from SQLite to PostgreSQL")

// CopyTo copies a SQLite database, as it stands at one moment, into an empty PostgreSQL database,
// and returns the number of rows. They arrive all together or not at all. Empty tables of nimbot's
// own count as an empty database, so a copy that failed can be tried again.
func (s *Store) CopyTo(ctx context.Context, location string) (rows int64, err error) {
	return visit(ctx, location, func(context.Context, string) (int64, error) { return 0, errDirection }, s.copyTo)
}

func (s *Store) copyTo(ctx context.Context, location string) (total int64, err error) {
	if s.postgres {
		return 0, errDirection
	}
	config, err := parsePostgres(location)
	if err != nil {
		return 0, err
	}
	target := connectPostgres(config, 0)
	defer target.Close()
	if err := target.migratePostgres(ctx, func(q querier) error { return checkEmpty(ctx, q) }); err != nil {
		return 0, err
	}
	conn, err := target.writer.Conn(ctx)
	if err != nil {
		return 0, err
	}
	defer conn.Close()
	err = transact(ctx, conn, func(ctx context.Context, tx *sql.Tx) error {
		if _, err := (scope{everything: true}).claim(ctx, tx, 0); err != nil {
			return err
		}
		if err := checkEmpty(ctx, tx); err != nil { // a bot may have started since the first look
			return err
		}
		return s.View(ctx, func(source Snapshot) error {
			total, err = copyTables(ctx, source.tx, conn, tx)
			return err
		})
	})
	return total, err
}

func checkEmpty(ctx context.Context, q querier) error {
	tables, err := list(ctx, q, single[string], postgresTables+` AND tablename <> $1`, versionTable)
	if err != nil {
		return err
	}
	for _, table := range tables {
		used, err := one(ctx, q, single[bool], `SELECT EXISTS (SELECT 1 FROM `+quoted(table)+`)`)
		if err != nil {
			return err
		}
		if used {
			return fmt.Errorf("%w: it has rows in %s", ErrNotEmpty, table)
		}
	}
	return nil
}

// copyTables takes tables and columns from the source itself, so that none can be forgotten.
// Those that refer to others go last.
func copyTables(ctx context.Context, source *sql.Tx, conn *sql.Conn, target *sql.Tx) (total int64, err error) {
	tables, err := list(ctx, source, single[string], sqliteTables+` AND name <> $1 AND name NOT LIKE 'sqlite%'
		ORDER BY EXISTS (SELECT 1 FROM pragma_foreign_key_list(sqlite_schema.name)), rowid`, versionTable)
	if err != nil {
		return 0, err
	}
	for _, table := range tables {
		if err := copyRows(ctx, source, conn, table); err != nil {
			return 0, fmt.Errorf("table %s: %w", table, err)
		}
		count := `SELECT COUNT(*) FROM ` + quoted(table)
		had, sourceErr := one(ctx, source, single[int64], count)
		has, targetErr := one(ctx, target, single[int64], count)
		if err := errors.Join(sourceErr, targetErr); err != nil {
			return 0, err
		}
		if has != had {
			return 0, fmt.Errorf("table %s: %d of %d rows arrived", table, has, had)
		}
		total += has
	}
	return total, nil
}

func copyRows(ctx context.Context, source *sql.Tx, target *sql.Conn, table string) error {
	rows, err := source.QueryContext(ctx, `SELECT * FROM `+quoted(table))
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return err
	}
	values, places := make([]any, len(columns)), make([]any, len(columns))
	for i := range values {
		places[i] = &values[i]
	}
	next := func() ([]any, error) {
		if !rows.Next() {
			return nil, nil
		}
		return values, rows.Scan(places...)
	}
	err = target.Raw(func(conn any) error {
		_, err := conn.(postgresConn).Conn.Conn().CopyFrom(ctx, pgx.Identifier{table}, columns, pgx.CopyFromFunc(next))
		return err
	})
	return errors.Join(rows.Err(), err)
}

func quoted(table string) string { return pgx.Identifier{table}.Sanitize() }
