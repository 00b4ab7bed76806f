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
	ErrOlder   = errors.New("written by an older release of nimbot")
	ErrMissing = errors.New("there is no database yet")
)

const (
	versionTable = "nimbot_migrations"
	noSchema     = -1 // the version of a database without tables
)

// schemaVersion returns the last migration applied,
// and refuses a database that this release must not touch.
func schemaVersion(ctx context.Context, db querier, tablesQuery string) (int64, error) {
	tables, err := list(ctx, db, single[string], tablesQuery)
	if e, ok := errors.AsType[*sqlite.Error](err); ok && e.Code() == sqlite3.SQLITE_NOTADB {
		return 0, ErrForeign
	}
	if err != nil || len(tables) == 0 {
		return noSchema, err
	}
	if !slices.Contains(tables, versionTable) {
		return 0, ErrForeign
	}
	version, err := one(ctx, db, single[int64], `SELECT COALESCE(MAX(version_id), 0) FROM `+versionTable)
	if err != nil {
		return 0, err
	}
	if known := latestVersion(); version > known {
		return 0, fmt.Errorf("%w (schema %d; this one knows %d)", ErrNewer, version, known)
	}
	return version, nil
}

func latestVersion() int64 {
	files, _ := fs.Glob(migrations.FS, "*.sql") // fails only on a bad pattern
	return int64(len(files))
}

func checkExists(version int64) error {
	if version == noSchema {
		return ErrMissing
	}
	return nil
}

func checkCurrent(version int64) error {
	if known := latestVersion(); version != noSchema && version < known {
		return fmt.Errorf("%w (schema %d; this one needs %d)", ErrOlder, version, known)
	}
	return checkExists(version)
}

func migrate(ctx context.Context, dialect goose.Dialect, db *sql.DB, files fs.FS) error {
	provider, err := goose.NewProvider(dialect, db, files,
		goose.WithTableName(versionTable), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}
