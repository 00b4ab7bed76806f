package sqlite

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"

	sqlite3 "modernc.org/sqlite/lib"

	"github.com/nimbot/nimbot/storage/internal/database"
)

// Open opens or creates a file, and brings its schema up to date.
func Open(ctx context.Context, path string, log *slog.Logger) (_ database.DB, err error) {
	if err := cmp.Or(checkNoStrayLog(path), checkWritable(path)); err != nil {
		return nil, err
	}
	if err := createPrivate(path); err != nil {
		return nil, fmt.Errorf("%w: %w", database.ErrUnwritable, withoutPath(err))
	}
	removePartials(filepath.Dir(path))
	killed := hasLog(path)
	version, err := currentVersion(ctx, path)
	if err == nil && version < database.LatestVersion() {
		err = upgrade(ctx, path, log)
	}
	if err != nil {
		return nil, err
	}

	db := new(DB)
	// Closing any descriptor of a file drops the process's locks on it, so this one outlives the connections.
	if db.locks, err = os.Open(path); err != nil {
		return nil, withoutPath(err)
	}
	if db.reader, _, err = openReader(ctx, path, readerSettings); err != nil {
		return nil, errors.Join(err, db.locks.Close())
	}
	if db.writer, err = connect(path, writerSettings, 1); err != nil {
		return nil, errors.Join(err, db.reader.Close(), db.locks.Close())
	}
	if err = database.Unwritable(WithCause(checkPragmas(ctx, db.writer))); err == nil {
		// A kill may have come between an erasure and its scrub, and older releases did not scrub a large file.
		owed := killed || 0 < version && version < database.LatestVersion() || isScrubOwed(ctx, db.reader)
		db.checkpointer, err = startCheckpointer(ctx, path, db.writer, log, owed && !heldByOthers(db.locks))
	}
	if err != nil {
		return nil, errors.Join(err, db.reader.Close(), db.writer.Close(), db.locks.Close())
	}
	db.queue = newQueue(db.writer, db.checkpointer)
	return db, nil
}

// currentVersion looks before any writer opens, since that would rewrite the header of a file that is then refused.
func currentVersion(ctx context.Context, path string) (int64, error) {
	if err := checkLog(ctx, path); err != nil {
		return 0, err
	}
	db, version, err := openReader(ctx, path, readerSettings)
	if code(err) == sqlite3.SQLITE_READONLY_ROLLBACK { // a kill came before the file had a write-ahead log, and only a writer can undo that
		db, version, err = openReader(ctx, path, "_busy_timeout=2000&mode=rw")
	}
	if err != nil {
		return 0, err
	}
	return version, db.Close()
}

// createPrivate makes sure that a file exists. SQLite would create it world-readable.
func createPrivate(path string) error {
	if !isMissing(path) {
		return nil
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

// OpenReadOnly opens an existing file so that every write fails, and returns its schema version.
func OpenReadOnly(ctx context.Context, path string) (*DB, int64, error) {
	return openExisting(ctx, path, readerSettings)
}

func openExisting(ctx context.Context, path, settings string) (*DB, int64, error) {
	switch _, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, 0, cmp.Or(checkNoStrayLog(path), database.ErrMissing)
	case err != nil:
		return nil, 0, withoutPath(err)
	case isFolder(path):
		return nil, 0, ErrFolder
	}
	if settings != immutableSettings {
		if err := checkLog(ctx, path); err != nil {
			return nil, 0, err
		}
	}
	db, version, err := openReader(ctx, path, settings)
	if code(err) == sqlite3.SQLITE_READONLY_ROLLBACK { // the first start was killed
		err = database.ErrMissing
	}
	if err != nil {
		return nil, 0, err
	}
	if version <= 0 {
		return nil, 0, errors.Join(database.ErrMissing, db.Close())
	}
	return &DB{reader: db, writer: db, queue: newQueue(db, nil)}, version, nil
}

// openReader opens a file for reading and returns its schema version.
func openReader(ctx context.Context, path, settings string) (*sql.DB, int64, error) {
	db, err := connect(path, settings, readers)
	if err != nil {
		return nil, 0, err
	}
	version, err := database.SchemaVersion(ctx, db, selectTables)
	if code(err) == sqlite3.SQLITE_NOTADB {
		err = database.ErrForeign
	}
	if err != nil {
		return nil, 0, errors.Join(busyIsInUse(WithCause(err)), db.Close())
	}
	return db, version, nil
}

// Look opens a file for a few short reads, and returns its schema version. It refuses what [Open] would,
// and leaves no file behind. The error is ErrMissing if Open would create the database.
func Look(ctx context.Context, path string) (*DB, int64, error) {
	if err := checkWritable(path); err != nil {
		return nil, 0, err
	}
	if isMissing(path) {
		if err := checkRoom(filepath.Dir(path)); err != nil {
			return nil, 0, database.Unwritable(withoutPath(err))
		}
	}
	return openExisting(ctx, path, traceless(path))
}

// traceless returns the settings for a short read. A file with a journal is half written, which only a reader that locks finds out.
func traceless(path string) string {
	if isMissing(fileNames(path)[1]) && isMissing(path+"-journal") {
		return immutableSettings
	}
	return readerSettings
}

// Check reports what [Look] has no time for: that the disk is full, or a file corrupt.
func Check(ctx context.Context, path string) error {
	if err := checkRoom(filepath.Dir(fileNames(path)[1])); err != nil {
		return database.Unwritable(withoutPath(err))
	}
	return inspect(ctx, path, traceless(path))
}
