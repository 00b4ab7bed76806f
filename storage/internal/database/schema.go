package database

import (
	"context"
	"database/sql"
	"fmt"
	"io/fs"
	"regexp"
	"slices"

	"github.com/pressly/goose/v3"

	"github.com/nimbot/nimbot/migrations"
)

// VersionTable lists the migrations that have been applied.
const VersionTable = "nimbot_migrations"

const noSchema = -1 // the version of a database without tables

// SchemaVersion returns the last migration applied, given a query for the names of all tables.
// It refuses a database that is foreign or newer, and so must not be touched.
func SchemaVersion(ctx context.Context, db Querier, tablesQuery string) (int64, error) {
	tables, err := Values[string](ctx, db, tablesQuery)
	if err != nil || len(tables) == 0 {
		return noSchema, err
	}
	if !slices.Contains(tables, VersionTable) {
		return 0, ErrForeign
	}
	version, err := Value[int64](ctx, db, `SELECT COALESCE(MAX(version_id), 0) FROM `+VersionTable)
	if err != nil {
		return 0, err
	}
	if known := LatestVersion(); version > known {
		return 0, fmt.Errorf("%w (schema %d; this one knows %d)", ErrNewer, version, known)
	}
	return version, nil
}

// LatestVersion returns the number of the last migration.
func LatestVersion() int64 {
	files, _ := fs.Glob(migrations.FS, "*.sql")               // fails only on a bad pattern
	version, _ := goose.NumericComponent(files[len(files)-1]) // goose has refused a bad name by then
	return version
}

// Migrate applies the migrations in files that the database lacks.
func Migrate(ctx context.Context, dialect goose.Dialect, db *sql.DB, files fs.FS) error {
	provider, err := goose.NewProvider(dialect, db, files,
		goose.WithTableName(VersionTable), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}

var createTable = regexp.MustCompile(`(?i)CREATE TABLE (\w+)`)

// SchemaTables returns the tables that the migrations create.
func SchemaTables() (tables []string) {
	files, _ := fs.Glob(migrations.FS, "*.sql")
	for _, file := range files {
		text, _ := migrations.FS.ReadFile(file) // it is embedded
		for _, found := range createTable.FindAllStringSubmatch(string(text), -1) {
			tables = append(tables, found[1])
		}
	}
	return tables
}
