package sqlite

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/nimbot/nimbot/storage/internal/database"
)

// OpenBackup is [OpenReadOnly] for a file that is to be restored. It passes over a log that is not the file's own.
func OpenBackup(ctx context.Context, path string) (*DB, int64, error) {
	db, version, err := openExisting(ctx, path, traceless(path))
	if errors.Is(err, ErrStaleLog) {
		return openExisting(ctx, path, immutableSettings)
	}
	return db, version, err
}

// Restore puts a copy of a backup at path, and closes the backup. The files that were at path move, unchanged, to a new
// folder beside it, which is returned; or "" if there were none. The copy keeps its schema, so an older release can use it.
func Restore(ctx context.Context, backup *DB, path string) (aside string, err error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	closeBackup := sync.OnceValue(backup.Close)
	defer closeBackup() //nolint:errcheck // it was only read
	if isFolder(path) {
		return "", ErrFolder
	}
	err = withCopy(ctx, backup.reader, filepath.Dir(path), func(partial string) error {
		if err := closeBackup(); err != nil { // it may be the file at path
			return err
		}
		if InUse(path) {
			return database.ErrInUse
		}
		if aside, err = moveAside(path); err != nil {
			return err
		}
		return publish(partial, path)
	})
	return aside, err
}

// moveAside moves the file first. If it is cut short, the log that is left keeps a bot from beginning an empty database.
func moveAside(path string) (folder string, err error) {
	for _, name := range []string{path, path + "-wal", path + "-shm", path + "-journal"} {
		if _, err := os.Lstat(name); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if folder == "" {
			if folder, err = os.MkdirTemp(filepath.Dir(path), time.Now().Format("replaced-2006-01-02-")); err != nil {
				return "", err
			}
		}
		if err := os.Rename(name, filepath.Join(folder, filepath.Base(name))); err != nil {
			return folder, err
		}
	}
	return folder, nil
}
