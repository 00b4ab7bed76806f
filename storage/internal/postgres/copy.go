package postgres

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/nimbot/nimbot/storage/internal/database"
)

// ErrNotEmpty is the refusal to fill a database that has rows.
var ErrNotEmpty = errors.New("it is not empty")

// Fill creates the schema in the empty database at a URL, copies tables into it from another database, and returns
// the number of rows. The copy is one transaction, which keeps out all other writers.
func Fill(ctx context.Context, location string, source *sql.Tx, tables []string) (rows int64, err error) {
	db, err := connect(location, false)
	if err != nil {
		return 0, err
	}
	defer db.Close()
	if err := db.updateSchema(ctx, func(ctx context.Context, _ int64) error { return checkEmpty(ctx, db.writer.DB) }); err != nil {
		return 0, err
	}
	conn, err := db.writer.Conn(ctx)
	if err != nil {
		return 0, err
	}
	defer conn.Close()
	err = database.Transact(ctx, conn, func(ctx context.Context, tx *sql.Tx) error {
		if _, err := lock(ctx, tx, database.Scope{Everything: true}, 0); err != nil {
			return err
		}
		if err := checkEmpty(ctx, tx); err != nil { // a bot may have started since the first look
			return err
		}
		rows, err = copyTables(ctx, source, conn, tx, tables)
		return err
	})
	return rows, err
}

func checkEmpty(ctx context.Context, q database.Querier) error {
	tables, err := database.Values[string](ctx, q, selectTables+` AND tablename <> $1`, database.VersionTable)
	if err != nil {
		return err
	}
	for _, table := range tables {
		used, err := database.Exists(ctx, q, quoted(table))
		if err != nil {
			return err
		}
		if used {
			return fmt.Errorf("%w: it has rows in %s", ErrNotEmpty, table)
		}
	}
	return nil
}

// copyTables copies all columns over a connection, and counts in its transaction what has arrived.
func copyTables(ctx context.Context, source *sql.Tx, conn *sql.Conn, tx *sql.Tx, tables []string) (total int64, err error) {
	for _, table := range tables {
		if err := copyRows(ctx, source, conn, table); err != nil {
			return 0, fmt.Errorf("table %s: %w", table, err)
		}
		count := `SELECT COUNT(*) FROM ` + quoted(table)
		had, sourceErr := database.Value[int64](ctx, source, count)
		has, targetErr := database.Value[int64](ctx, tx, count)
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
		_, err := conn.(connection).Conn.Conn().CopyFrom(ctx, pgx.Identifier{table}, columns, pgx.CopyFromFunc(next))
		return err
	})
	return errors.Join(rows.Err(), err)
}

func quoted(table string) string { return pgx.Identifier{table}.Sanitize() }
