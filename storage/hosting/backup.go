package hosting

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/internal/postgres"
	"github.com/nimbot/nimbot/storage/internal/sqlite"
	"github.com/nimbot/nimbot/storage/locate"
)

// A BackupError is a failure to write a backup, as against one to open the database.
type BackupError struct {
	Path string
	Err  error
}

func (e *BackupError) Error() string { return fmt.Sprintf("backup %s: %v", e.Path, e.Err) }

// Unwrap returns the cause.
func (e *BackupError) Unwrap() error { return e.Err }

// Backup writes a SQLite database of any release, as it stands at one moment, to a new file that only its owner can read.
// It holds up no writer. If the name is taken, the error is [fs.ErrExist] and that file is untouched.
func Backup(ctx context.Context, location, path string) error {
	file, err := locate.ByKind(ctx, location, func(ctx context.Context, location string) (*sqlite.DB, error) {
		file, _, err := sqlite.OpenReadOnly(ctx, location)
		return file, err
	}, locate.Refuse[*sqlite.DB](storage.ErrNotFile))
	if err != nil {
		return err
	}
	defer file.Close()
	if err := file.Backup(ctx, path); err != nil {
		return &BackupError{path, err}
	}
	return nil
}

// Restore puts a copy of a backup in place of the SQLite database at a location, unless that is in use.
// It returns the folder to which it has moved the files that were there, or "" if there were none.
func Restore(ctx context.Context, path, location string) (aside string, err error) {
	return locate.ByKind(ctx, location, func(ctx context.Context, location string) (string, error) {
		backup, _, err := sqlite.OpenBackup(ctx, path)
		if err != nil {
			return "", &BackupError{path, err}
		}
		return sqlite.Restore(ctx, backup, location)
	}, locate.Refuse[string](storage.ErrNotFile))
}

// ErrNotEmpty is the refusal to copy into a database that is in use.
var ErrNotEmpty = postgres.ErrNotEmpty

var errDirection = errors.New("a copy goes from SQLite to PostgreSQL")

// CopyTo copies a SQLite database, as it stands at one moment, into an empty PostgreSQL database,
// and returns the number of rows. They arrive all together or not at all. Empty tables of nimbot's
// own count as an empty database, so a copy that failed can be tried again.
func (s *Store) CopyTo(ctx context.Context, location string) (rows int64, err error) {
	return locate.ByKind(ctx, location, locate.Refuse[int64](errDirection), s.copyTo)
}

func (s *Store) copyTo(ctx context.Context, location string) (rows int64, err error) {
	if _, ok := s.db.DB.(*sqlite.DB); !ok {
		return 0, errDirection
	}
	err = s.db.View(ctx, func(ctx context.Context, source *sql.Tx) error {
		tables, err := sqlite.Tables(ctx, source)
		if err == nil {
			// A bot that was killed on the file would seem to run on the copy.
			rows, err = postgres.Fill(ctx, location, source, slices.DeleteFunc(tables, func(name string) bool { return name == "runners" }))
		}
		return err
	})
	return rows, err
}
