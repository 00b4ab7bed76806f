package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/pressly/goose/v3"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/nimbot/nimbot/storage/internal/database"
)

// copyLife is how long the copy from before an upgrade is kept. It holds people who have since asked to be forgotten.
const copyLife = 7 * 24 * time.Hour

func copyName(path string, version int64) string {
	return fmt.Sprintf("%s.schema%d.backup", path, version)
}

// upgrade copies and migrates a file, and has it to itself meanwhile. A process of an older release checks
// the schema only when it starts, and would spoil a newer one.
func upgrade(ctx context.Context, path string, log *slog.Logger) error {
	if InUse(path) { // merely trying for the lock would hold that process up
		return database.ErrInUse
	}
	// Older releases stamped no log, and a writer would fold a stale one into the file for good.
	if hasLog(path) {
		if err := checkIntegrity(ctx, path, readerSettings); err != nil {
			return busyIsInUse(err)
		}
	}
	db, err := connect(path, writerSettings+"&_pragma=locking_mode(exclusive)", 1)
	if err != nil {
		return err
	}
	defer db.Close()
	if err := database.Transact(ctx, db, func(context.Context, *sql.Tx) error { return nil }); err != nil { // takes the lock for good
		return busyIsInUse(WithCause(err))
	}
	version, err := database.SchemaVersion(ctx, db, selectTables)
	if err != nil || version == database.LatestVersion() {
		return err
	}
	if path, err = filepath.Abs(path); err != nil {
		return err
	}
	if version <= 0 {
		log.Info("creating an empty database. If you expected earlier games, check the folder and DATABASE_URL", "file", path)
	} else {
		name := copyName(path, version)
		log.Info("upgrading the database. A copy is kept for a week", "file", path, "copy", name)
		if err := withCopy(ctx, db, filepath.Dir(path), func(partial string) error { return os.Rename(partial, name) }); err != nil {
			return fmt.Errorf("it is not upgraded, since it cannot be copied first: %w", err)
		}
	}
	return migrate(ctx, db)
}

func migrate(ctx context.Context, db *sql.DB) error {
	return database.Unwritable(WithCause(database.Migrate(ctx, goose.DialectSQLite3, db)))
}

func busyIsInUse(err error) error {
	if code(err)&0xff == sqlite3.SQLITE_BUSY {
		return database.ErrInUse
	}
	return err
}

// dropOldCopies deletes the copies that upgrades made over a week ago.
func (c *checkpointer) dropOldCopies() {
	for version := range database.LatestVersion() {
		name := copyName(c.files[0].path, version)
		if info, err := os.Stat(name); err != nil || time.Since(info.ModTime()) < copyLife {
			continue
		}
		if err := os.Remove(name); err != nil {
			c.log.Warn("cannot delete the copy from before the upgrade", "err", err)
		} else {
			c.log.Info("deleted the copy from before the upgrade", "copy", name)
		}
	}
}

// Upgraded returns a temporary copy with the latest schema, for reading a file of an older release without changing it.
func (db *DB) Upgraded(ctx context.Context) (_ *DB, err error) {
	folder, err := os.MkdirTemp("", "nimbot-")
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, os.RemoveAll(folder))
		}
	}()
	path := filepath.Join(folder, "upgraded.db")
	if _, err := db.reader.ExecContext(ctx, `VACUUM INTO $1`, path); err != nil {
		return nil, WithCause(err)
	}
	writer, err := connect(path, "_foreign_keys=1&_dqs=0&_synchronous=OFF", 1)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(migrate(ctx, writer), writer.Close()); err != nil {
		return nil, err
	}
	upgraded, _, err := OpenReadOnly(ctx, path)
	if err == nil {
		upgraded.scratch = folder
	}
	return upgraded, err
}
