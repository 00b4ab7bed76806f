package postgres

import (
	"context"
	"database/sql"
	"io"
	"io/fs"
	"regexp"
	"strings"

	"github.com/pressly/goose/v3"

	"github.com/nimbot/nimbot/migrations"
	"github.com/nimbot/nimbot/storage/internal/database"
)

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
		return database.Unwritable(database.Migrate(ctx, goose.DialectPostgres, db.writer.DB, bytewise{migrations.FS}))
	})
}

// schemaVersion returns the version of the schema, and refuses a database that nimbot cannot use.
func schemaVersion(ctx context.Context, q database.Querier) (int64, error) {
	if err := checkServer(ctx, q); err != nil {
		return 0, err
	}
	return database.SchemaVersion(ctx, q, selectTables)
}

// bytewise serves migrations whose text columns compare byte by byte, as SQLite's do, whatever the server's locale.
type bytewise struct{ fs.FS }

var textType = regexp.MustCompile(`\bTEXT\b`)

func (b bytewise) Open(name string) (fs.File, error) {
	file, err := b.FS.Open(name)
	if err != nil || !strings.HasSuffix(name, ".sql") {
		return file, err
	}
	source, err := io.ReadAll(file)
	return rewritten{file, strings.NewReader(textType.ReplaceAllString(string(source), `TEXT COLLATE "C"`))}, err
}

type rewritten struct {
	fs.File
	text io.Reader
}

func (r rewritten) Read(p []byte) (int, error) { return r.text.Read(p) }
