package sqlite

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/nimbot/nimbot/storage/internal/database"
)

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

// ErrReadOnly is the refusal of a database that has a file which this user may not write.
var ErrReadOnly = errors.New("this user may not write")

// checkWritable covers the log and its index too, with which SQLite would open the database and then fail each write.
func checkWritable(path string) error {
	if isFolder(path) {
		return ErrFolder
	}
	for _, name := range fileNames(path) {
		if err := mayWrite(name); errors.Is(err, fs.ErrPermission) {
			return fmt.Errorf("%w: %w %s", database.ErrUnwritable, ErrReadOnly, name)
		} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return database.Unwritable(withoutPath(err))
		}
	}
	return nil
}

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
