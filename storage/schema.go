package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/nimbot/nimbot/migrations"
)

// Reasons for refusing to open a database.
var (
	ErrFolder  = errors.New("it is a folder, not a file")
	ErrForeign = errors.New("not a nimbot database")
	ErrNewer   = errors.New("written by a newer release of nimbot")
)

const versionTable = "nimbot_migrations"

// schemaVersion returns the last migration applied, 0 in an empty database,
// and refuses a database that this release must not touch.
func schemaVersion(ctx context.Context, db *sql.DB, tablesQuery string) (int64, error) {
	tables, err := list(ctx, db, single[string], tablesQuery)
	if e, ok := errors.AsType[*sqlite.Error](err); ok && e.Code() == sqlite3.SQLITE_NOTADB {
		return 0, ErrForeign
	}
	if err != nil || len(tables) == 0 {
		return 0, err
	}
	if !slices.Contains(tables, versionTable) {
		return 0, ErrForeign
	}
	version, err := one(ctx, db, single[int64], `SELECT COALESCE(MAX(version_id), 0) FROM `+versionTable)
	if err != nil {
		return 0, err
	}
	known, err := fs.Glob(migrations.FS, "*.sql")
	if err == nil && version > int64(len(known)) {
		err = fmt.Errorf("%w (schema %d; this one knows %d)", ErrNewer, version, len(known))
	}
	return version, err
}

func migrate(ctx context.Context, db *sql.DB) error {
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, migrations.FS,
		goose.WithTableName(versionTable), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}
