package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/pressly/goose/v3"

	"github.com/nimbot/nimbot/migrations"
)

const (
	// Pragmas hold per connection, so they go into the connection string. Without an immediate
	// lock, a transaction that reads first fails at once under contention, whatever the timeout.
	sqliteWriter = "_busy_timeout=2000&_journal_mode=WAL&_synchronous=FULL&_foreign_keys=1&_txlock=immediate&_dqs=0" +
		"&_pragma=secure_delete(1)&_pragma=temp_store(memory)" // so that erased rows linger in no free page or other file
	sqliteReader = "_busy_timeout=2000&_dqs=0&mode=ro"
	// For a file without a write-ahead log, beside which a reader would leave an empty one.
	sqliteAtRest = sqliteReader + "&immutable=1"
	sqliteReads  = 4
	sqliteTables = `SELECT name FROM sqlite_schema WHERE type = 'table'`
)

func inspectSQLite(ctx context.Context, path string) (*Store, int64, error) {
	switch _, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, 0, ErrMissing
	case err != nil:
		return nil, 0, withoutPath(err)
	case isFolder(path):
		return nil, 0, ErrFolder
	}
	db, version, err := readSQLite(ctx, path, sqliteReader)
	return &Store{reader: pool{DB: db}, writer: pool{DB: db}}, version, err
}

func openSQLite(ctx context.Context, path string) (*Store, error) {
	if isFolder(path) {
		return nil, ErrFolder
	}
	if err := createPrivate(path); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnwritable, withoutPath(err))
	}
	// Look before opening the writer, which rewrites the file's header.
	reader, _, err := readSQLite(ctx, path, sqliteReader)
	if err != nil {
		return nil, err
	}
	writer, err := connectSQLite(path, sqliteWriter, 1)
	if err != nil {
		return nil, errors.Join(err, reader.Close())
	}
	s := &Store{reader: pool{DB: reader}, writer: pool{DB: writer}, queue: newQueue(writer)}
	if err := errors.Join(checkPragmas(ctx, writer), migrate(ctx, goose.DialectSQLite3, writer, migrations.FS)); err != nil {
		return nil, errors.Join(unwritable(err), s.Close())
	}
	return s, nil
}

// createPrivate makes sure that a writable file exists. SQLite would create it world-readable.
func createPrivate(path string) error {
	// Closing any descriptor of a file drops the process's locks on it, so leave alone
	// a database that this process may have open.
	if _, err := os.Stat(path + "-wal"); err == nil {
		if _, err := os.Stat(path); err == nil {
			return nil
		}
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

// readSQLite opens a file for reading and returns its schema version.
func readSQLite(ctx context.Context, path, settings string) (*sql.DB, int64, error) {
	db, err := connectSQLite(path, settings, sqliteReads)
	if err != nil {
		return nil, 0, err
	}
	version, err := schemaVersion(ctx, db, sqliteTables)
	if err != nil {
		return nil, 0, errors.Join(err, db.Close())
	}
	return db, version, nil
}

func connectSQLite(path, settings string, connections int) (*sql.DB, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// As a URI, so that ?, # and % in the path stay part of it. C:\x becomes /C:/x.
	uri := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(absolute), "/"), RawQuery: settings}
	db := sql.OpenDB(connector{uri.String()})
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	return db, nil
}

// checkPragmas reads the settings back, because SQLite ignores one that it cannot apply.
func checkPragmas(ctx context.Context, db *sql.DB) error {
	var journal string
	var synchronous, foreignKeys int
	err := db.QueryRowContext(ctx, `SELECT * FROM pragma_journal_mode, pragma_synchronous, pragma_foreign_keys`).
		Scan(&journal, &synchronous, &foreignKeys)
	if err == nil && (journal != "wal" || synchronous != 2 || foreignKeys != 1) {
		err = fmt.Errorf("SQLite runs with journal_mode=%s, synchronous=%d, foreign_keys=%d instead of wal, 2, 1",
			journal, synchronous, foreignKeys)
	}
	return err
}

// scrub removes the copies of erased rows that SQLite leaves in the slack of pages and in its log. What it
// cannot remove, because a reader is in the way or the file is large, goes when that space is next used.
func (s *Store) scrub(ctx context.Context) {
	const largest = 16 << 20 // to rewrite more would hold up other players' moves
	size, err := one(ctx, s.writer, single[int64], `SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`)
	if err == nil && size <= largest {
		_, _ = s.writer.ExecContext(ctx, `VACUUM`)
	}
	_, _ = s.writer.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`)
}

// withoutPath drops the path from an error whose caller names it already.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
