package storage

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// ErrNotFile is the refusal to back up a PostgreSQL database, which has its own tools.
var ErrNotFile = errors.New("only a SQLite file can be backed up this way")

// OpenForBackup is [OpenReadOnly] for a SQLite file that an older release may have written.
// Only [Store.Backup] is sure to work on it.
func OpenForBackup(ctx context.Context, location string) (*Store, error) {
	return visit(ctx, location, reading(inspectSQLite, checkExists),
		func(context.Context, string) (*Store, error) { return nil, ErrNotFile })
}

// Backup writes the database as it stands at one moment to a new file that only its owner can read.
// It holds up no writer. If the name is taken, the error is [fs.ErrExist] and that file is untouched.
func (s *Store) Backup(ctx context.Context, path string) error {
	if err := s.backup(ctx, path); err != nil {
		return fmt.Errorf("backup %s: %w", path, withoutPath(err))
	}
	return nil
}

func (s *Store) backup(ctx context.Context, path string) error {
	if s.postgres {
		return ErrNotFile
	}
	if _, err := os.Lstat(path); err == nil {
		return fs.ErrExist
	}
	if _, err := os.Lstat(path + "-wal"); err == nil { // SQLite would apply it to the copy
		return fmt.Errorf("another database's log is in the way: %s-wal: %w", path, fs.ErrExist)
	}
	// Absolute, so that SQLite cannot take the name for a URI.
	folder, err := filepath.Abs(filepath.Dir(path))
	if err != nil {
		return err
	}
	partial, err := os.CreateTemp(folder, "nimbot-*.partial")
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	// A plain copy would lack whatever is still in the write-ahead log.
	_, err = s.reader.ExecContext(ctx, `VACUUM INTO $1`, partial.Name())
	if err := errors.Join(err, partial.Sync(), partial.Close()); err != nil {
		return err
	}
	if err := checkCopy(ctx, partial.Name()); err != nil {
		return err
	}
	return publish(partial.Name(), path)
}

func checkCopy(ctx context.Context, path string) error {
	db, _, err := readSQLite(ctx, path, sqliteAtRest)
	if err != nil {
		return err
	}
	defer db.Close()
	faults, err := corruption(ctx, db)
	if len(faults) > 0 {
		return fmt.Errorf("the copy is damaged: %s", strings.Join(faults, "; "))
	}
	return err
}

// publish renames a file. It claims the name first, as a rename would replace what has appeared there.
func publish(from, to string) error {
	claim, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if err := errors.Join(claim.Close(), os.Rename(from, to)); err != nil {
		return errors.Join(err, os.Remove(to))
	}
	if folder, err := os.Open(filepath.Dir(to)); err == nil {
		_ = folder.Sync() // makes the name durable; not every system can
		return folder.Close()
	}
	return nil
}
