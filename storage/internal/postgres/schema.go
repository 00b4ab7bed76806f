package postgres

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/pressly/goose/v3"

	"github.com/nimbot/nimbot/storage/internal/database"
)

// Reasons for refusing a server that answers.
var (
	ErrOldServer = errors.New("nimbot needs PostgreSQL 14 or later")
	ErrEncoding  = errors.New("players' names need the encoding UTF8")
	ErrNoSchema  = errors.New("its search_path names no schema that exists and that this user may use")
)

const oldestRelease = 14

// schemaVersion returns the version of the schema, and refuses a server or a database that nimbot cannot use.
func schemaVersion(ctx context.Context, q database.Querier) (int64, error) {
	type server struct {
		release   int
		encoding  string
		hasSchema bool
	}
	s, err := database.One(ctx, q, func(s *server) []any { return []any{&s.release, &s.encoding, &s.hasSchema} },
		`SELECT current_setting('server_version_num')::int / 10000, current_setting('server_encoding'), current_schema() IS NOT NULL`)
	switch {
	case err != nil:
		return 0, err
	case s.release < oldestRelease:
		return 0, fmt.Errorf("%w, and this is %d", ErrOldServer, s.release)
	case s.encoding != "UTF8":
		return 0, fmt.Errorf("%w, and it has %s", ErrEncoding, s.encoding)
	case !s.hasSchema:
		return 0, ErrNoSchema
	}
	return database.SchemaVersion(ctx, q, selectTables)
}

func checkWritable(ctx context.Context, q database.Querier) error {
	writable, err := database.Value[bool](ctx, q, `SELECT current_setting('transaction_read_only') = 'off'
		AND COALESCE(has_table_privilege(to_regclass('matches'), 'INSERT'), has_schema_privilege(current_schema(), 'CREATE'), false)`)
	if err == nil && !writable {
		err = database.ErrUnwritable
	}
	return err
}

// updateSchema migrates the database if it passes a check. Processes that start together take turns.
func (db *DB) updateSchema(ctx context.Context, check func(ctx context.Context, version int64) error) error {
	return database.Transact(ctx, db.writer.DB, func(ctx context.Context, tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `SELECT pg_advisory_xact_lock(hashtext('nimbot schema ' || current_schema()))`); err != nil {
			return err
		}
		version, err := schemaVersion(ctx, db.writer.DB)
		if err != nil {
			return err
		}
		if err := check(ctx, version); err != nil {
			return err
		}
		return database.Unwritable(database.Migrate(ctx, goose.DialectPostgres, db.writer.DB))
	})
}
