// Package database is the seam between package storage and the two databases that it runs on.
//
// Packages sqlite and postgres each implement [DB]. Package storage and the abilities write their SQL once
// against that, reading with [List] and [One] and writing with [DB.Write] and [Batch]. What they all need is here
// too: the errors, and the check and update of the schema.
package database

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"testing/fstest"

	"github.com/pressly/goose/v3"

	"github.com/nimbot/nimbot/migrations"
)

// A DB is an open SQLite or PostgreSQL database. It is safe for concurrent use.
type DB interface {
	// Reader returns the connections for reading, which wait for no write.
	Reader() Pool
	// Write makes a change whole or not at all, and returns nil once it is on disk.
	// An error is one that the change made with [Refuse], or else [ErrUnwritable].
	Write(ctx context.Context, scope Scope, c Change) error
	// Damage describes each fault in what tx sees that the database does not prevent by itself.
	Damage(ctx context.Context, tx *sql.Tx) ([]string, error)
	// Scrub removes what it can of the traces that erased rows leave on disk.
	Scrub(ctx context.Context)
	// Alone reports whether it is certain that no other process has the database open.
	Alone() bool
	// Close finishes the writes under way, and closes the database.
	Close() error
}

// A Change is the body of a write. It must use the context that it is given, and may be rolled back and run again.
type Change func(ctx context.Context, tx *sql.Tx) error

// A Scope is what a write must have to itself, beyond the rows that it changes.
type Scope struct {
	Guilds     []string // their seasons, seats, standings, scores and census
	Players    []string // the number of their seats, over all servers
	Everything bool
	Routine    bool // the bot's own bookkeeping, which goes on in a lull too
}

// beginner is a database or a connection.
type beginner interface {
	BeginTx(ctx context.Context, options *sql.TxOptions) (*sql.Tx, error)
}

// Transact runs a change in a transaction of its own.
func Transact(ctx context.Context, db beginner, c Change) error {
	// Whatever the server's default, a statement must see what was committed while a lock was awaited.
	tx, err := db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelReadCommitted})
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	if err := c(ctx, tx); err != nil {
		return err
	}
	return tx.Commit()
}

// A Handle is a [DB] with the usual ways to read and write it.
type Handle struct{ DB }

// WriteRows makes a change that relies only on the rows that it changes.
func (h Handle) WriteRows(ctx context.Context, c Change) error { return h.Write(ctx, Scope{}, c) }

// WriteGuild makes a change while no other write touches a server's seats, seasons or leaderboards.
func (h Handle) WriteGuild(ctx context.Context, guild string, c Change) error {
	return h.Write(ctx, Scope{Guilds: []string{guild}}, c)
}

// Exec makes a change of one statement.
func (h Handle) Exec(ctx context.Context, statement string, args ...any) error {
	return h.WriteRows(ctx, func(ctx context.Context, tx *sql.Tx) error { return Exec(ctx, tx, statement, args...) })
}

// View reads the database as it stands at one moment, without a time limit.
func (h Handle) View(ctx context.Context, read func(context.Context, *sql.Tx) error) error {
	tx, err := h.Reader().BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // it only reads
	return read(ctx, tx)
}

// ViewInTime is View under the database's timeout, for a few quick reads on which a player waits.
func (h Handle) ViewInTime(ctx context.Context, read func(context.Context, *sql.Tx) error) error {
	return h.Reader().Within(ctx, func(ctx context.Context) error { return h.View(ctx, read) })
}

// Scan reads one column without the time limit of reads on which a player waits.
func (h Handle) Scan(ctx context.Context, query string, args ...any) ([]string, error) {
	return Values[string](ctx, h.Reader().DB, query, args...)
}

// Errors that package storage passes on, and explains there.
var (
	ErrNotFound   = Refuse("no such record")
	ErrUnwritable = errors.New("the database cannot be written")
	ErrForeign    = errors.New("not a nimbot database")
	ErrNewer      = errors.New("written by a newer release of nimbot")
	ErrOlder      = errors.New("written by an older release of nimbot")
	ErrInUse      = errors.New("a bot or another program has it open")
	ErrMissing    = errors.New("there is no database yet")
)

// ErrMalformed marks a value of the wrong type, which SQLite lets a column hold.
var ErrMalformed = errors.New("a stored value has the wrong type")

type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

// Refuse returns an error that a healthy database may answer with, such as a conflict.
func Refuse(text string) error { return Refused(errors.New(text)) }

// Refused is [Refuse] for the error of a caller who gives a change up.
func Refused(err error) error { return refusal{err} }

// Unwritable marks an error as a failure of the database, unless it is nil or comes from [Refuse].
func Unwritable(err error) error {
	if _, refused := errors.AsType[refusal](err); err == nil || refused || errors.Is(err, ErrUnwritable) {
		return err
	}
	return fmt.Errorf("%w: %w", ErrUnwritable, err)
}

// VersionTable lists the migrations that have been applied.
const VersionTable = "nimbot_migrations"

const noSchema = -1 // the version of a database without tables

// SchemaVersion returns the last migration applied, given a query for the names of all tables.
// It refuses a database that is foreign or newer, and so must not be touched.
func SchemaVersion(ctx context.Context, db Querier, tablesQuery string) (int64, error) {
	tables, err := Values[string](ctx, db, tablesQuery)
	if err != nil || len(tables) == 0 {
		return noSchema, err
	}
	if !slices.Contains(tables, VersionTable) {
		return 0, ErrForeign
	}
	version, err := Value[int64](ctx, db, `SELECT COALESCE(MAX(version_id), 0) FROM `+VersionTable)
	if err != nil {
		return 0, err
	}
	if known := LatestVersion(); version > known {
		return 0, fmt.Errorf("%w (schema %d; this one knows %d)", ErrNewer, version, known)
	}
	return version, nil
}

// LatestVersion returns the number of the last migration.
func LatestVersion() int64 {
	files, _ := fs.Glob(migrations.FS, "*.sql")               // fails only on a bad pattern
	version, _ := goose.NumericComponent(files[len(files)-1]) // goose has refused a bad name by then
	return version
}

var textType = regexp.MustCompile(`\bTEXT\b`)

// Migrate applies the migrations that the database lacks.
func Migrate(ctx context.Context, dialect goose.Dialect, db *sql.DB) error {
	files := migrationFiles()
	if dialect == goose.DialectPostgres { // text must compare byte by byte, as in SQLite, whatever the server's locale
		for _, file := range files {
			file.Data = textType.ReplaceAll(file.Data, []byte(`TEXT COLLATE "C"`))
		}
	}
	provider, err := goose.NewProvider(dialect, db, files,
		goose.WithTableName(VersionTable), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}

// migrationFiles returns a copy of the migrations that can be edited.
func migrationFiles() fstest.MapFS {
	files := make(fstest.MapFS)
	names, _ := fs.Glob(migrations.FS, "*.sql")
	for _, name := range names {
		text, _ := migrations.FS.ReadFile(name) // it is embedded
		files[name] = &fstest.MapFile{Data: text}
	}
	return files
}

var createTable = regexp.MustCompile(`(?i)CREATE TABLE (\w+)`)

// SchemaTables returns the tables that the migrations create.
func SchemaTables() (tables []string) {
	for _, file := range migrationFiles() {
		for _, found := range createTable.FindAllSubmatch(file.Data, -1) {
			tables = append(tables, string(found[1]))
		}
	}
	return tables
}
