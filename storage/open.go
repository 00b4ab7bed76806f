package storage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"

	"github.com/nimbot/nimbot/storage/internal/database"
	"github.com/nimbot/nimbot/storage/internal/postgres"
	"github.com/nimbot/nimbot/storage/internal/sqlite"
	"github.com/nimbot/nimbot/storage/locate"
)

// Reasons for refusing to open a database.
var (
	ErrFolder  = sqlite.ErrFolder    // the path names a folder
	ErrForeign = database.ErrForeign // it is not nimbot's
	ErrNewer   = database.ErrNewer   // a newer release wrote it
	ErrOlder   = database.ErrOlder   // an older release wrote it, and it must be opened for writing first
	ErrMissing = database.ErrMissing // there is none yet
	ErrInUse   = database.ErrInUse   // another process has it open

	ErrOldServer = postgres.ErrOldServer // the release of PostgreSQL is too old
	ErrEncoding  = postgres.ErrEncoding  // the PostgreSQL database is not in UTF-8
	ErrNoSchema  = postgres.ErrNoSchema  // the PostgreSQL schema does not exist, or is closed to the user
)

// Faults of a SQLite file.
var (
	ErrMoved    = sqlite.ErrMoved    // it or its log has lost its name since it was opened
	ErrCorrupt  = sqlite.ErrCorrupt  // its structure is damaged
	ErrFull     = sqlite.ErrFull     // its disk has no room
	ErrReadOnly = sqlite.ErrReadOnly // this user may not write it, its log or the log's index
	ErrStaleLog = sqlite.ErrStaleLog // the log beside it is another file's
)

// Open opens the database at a location and brings its schema up to date. It creates a missing SQLite file, and copies
// an older one first. A database that is not nimbot's, or that a newer release wrote, is refused untouched.
// So is an older one that another process has open, with ErrInUse. The log, which may be nil, is told of its upkeep.
// So that no write can leave an ability out, it must be given them all: package abilities does that.
func Open(ctx context.Context, location string, log *slog.Logger, abilities []Ability) (*Store, error) {
	abilities = slices.Concat(abilities, []Ability{ownTables()})
	if left := unclaimed(abilities); len(left) > 0 {
		return nil, fmt.Errorf("no ability erases and forgets the tables %v", left)
	}
	log = cmp.Or(log, slog.New(slog.DiscardHandler))
	db, err := locate.ByKind(ctx, location,
		func(ctx context.Context, path string) (database.DB, error) { return sqlite.Open(ctx, path, log) },
		func(ctx context.Context, url string) (database.DB, error) { return postgres.Open(ctx, url, log) })
	if err != nil {
		return nil, err
	}
	return &Store{database.Handle{DB: db}, abilities}, nil
}

// OpenReadOnly opens an existing database and never changes it, so it is safe beside a running bot. Of a SQLite file
// of an older release it reads an upgraded copy. An older schema in PostgreSQL is refused with ErrOlder.
func OpenReadOnly(ctx context.Context, location string) (*Store, error) {
	return newStore(locate.ByKind(ctx, location, upToDate(sqlite.OpenReadOnly), func(ctx context.Context, url string) (database.DB, error) {
		db, version, err := postgres.OpenReadOnly(ctx, url)
		if known := database.LatestVersion(); err == nil && version < known {
			return nil, errors.Join(fmt.Errorf("%w (schema %d; this one needs %d)", ErrOlder, version, known), db.Close())
		}
		return db, err
	}))
}

// upToDate opens a file for reading or, if its schema is older, an upgraded copy.
func upToDate(open func(context.Context, string) (*sqlite.DB, int64, error)) locate.Operation[database.DB] {
	return func(ctx context.Context, path string) (database.DB, error) {
		file, version, err := open(ctx, path)
		if err != nil || version == database.LatestVersion() {
			return file, err
		}
		defer file.Close()
		return file.Upgraded(ctx)
	}
}

func newStore(db database.DB, err error) (*Store, error) {
	if err != nil {
		return nil, err
	}
	return &Store{db: database.Handle{DB: db}}, nil
}

// OpenBackup is [OpenReadOnly] for a file that is to be restored. It shows what a restore would put in place.
func OpenBackup(ctx context.Context, path string) (*Store, error) {
	return newStore(locate.ByKind(ctx, path, upToDate(sqlite.OpenBackup), locate.Refuse[database.DB](ErrNotFile)))
}

// ErrNotFile is the refusal to back up or restore a PostgreSQL database, which has its own tools.
var ErrNotFile = errors.New("only a SQLite file can be backed up and restored this way")
