package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"time"

	"github.com/nimbot/nimbot/storage/internal/database"
)

// errReservedName is the refusal of a backup that SQLite would take for a part of another database, and delete.
var errReservedName = errors.New("SQLite keeps names that end in -journal, -wal or -shm for itself")

// reserved ignores case and trailing dots and spaces, as some file systems do.
var reserved = regexp.MustCompile(`(?i)-(journal|wal|shm)[. ]*$`)

const partialPattern = "nimbot-*.partial"

// Backup writes a checked copy of the database to a new file. Its errors leave out the path.
func (db *DB) Backup(ctx context.Context, path string) error {
	if reserved.MatchString(filepath.Base(path)) {
		return errReservedName
	}
	if _, err := os.Lstat(path); err == nil {
		return fs.ErrExist
	}
	for _, log := range []string{path + "-wal", path + "-journal"} {
		if _, err := os.Lstat(log); err == nil { // SQLite would apply it to the copy
			return fmt.Errorf("another database's log is in the way: %s: %w", log, fs.ErrExist)
		}
	}
	return withoutPath(withCopy(ctx, db.reader, filepath.Dir(path), func(partial string) error { return publish(partial, path) }))
}

// withCopy writes a checked copy into a folder, and deletes it again unless use has given it another name.
func withCopy(ctx context.Context, db *sql.DB, folder string, use func(partial string) error) error {
	folder, err := filepath.Abs(folder) // so that SQLite cannot take the name for a URI
	if err != nil {
		return err
	}
	removePartials(folder)
	if lock, err := os.Open(folder); err == nil {
		defer lock.Close()
		shareFolder(lock)
		defer lock.Sync() //nolint:errcheck // makes the new name durable; not every system can
	}
	partial, err := os.CreateTemp(folder, partialPattern)
	if err != nil {
		return err
	}
	defer os.Remove(partial.Name())
	// A plain copy would lack whatever is still in the write-ahead log.
	_, err = db.ExecContext(ctx, `VACUUM INTO $1`, partial.Name())
	if err := errors.Join(WithCause(err), partial.Sync(), partial.Close()); err != nil {
		return err
	}
	if err := checkIntegrity(ctx, partial.Name(), immutableSettings); err != nil {
		return err
	}
	return use(partial.Name())
}

// leftover matches the names that os.CreateTemp makes of partialPattern, and their journals.
var leftover = regexp.MustCompile(`^nimbot-\d+\.partial(-journal)?$`)

// removePartials deletes what killed backups have left in a folder, unless a backup is under way there.
func removePartials(path string) {
	folder, err := os.Open(path)
	if err != nil {
		return
	}
	defer folder.Close()
	if !claimFolder(folder) {
		return
	}
	names, _ := folder.Readdirnames(0) // what is missed goes the next time
	for _, name := range names {
		if leftover.MatchString(name) {
			_ = os.Remove(filepath.Join(path, name))
		}
	}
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
	return nil
}

// Tables lists nimbot's tables from the file itself, so that a copy can forget none.
// Those that refer to others go last.
func Tables(ctx context.Context, tx *sql.Tx) ([]string, error) {
	return database.Values[string](ctx, tx, selectTables+` AND name <> $1 AND name NOT LIKE 'sqlite%'
		ORDER BY EXISTS (SELECT 1 FROM pragma_foreign_key_list(sqlite_schema.name)), rowid`, database.VersionTable)
}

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
