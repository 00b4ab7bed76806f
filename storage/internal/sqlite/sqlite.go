// Package sqlite keeps the database in one SQLite file, which only its owner can read.
//
// [Open] returns a [DB] with a pool of readers and one writer. Writes queue for the writer and
// share its commits, so each has the whole database to itself, whatever its scope.
// A checkpointer keeps the write-ahead log short beside them, and finishes scrubs.
// [OpenReadOnly], [Look] and [Check] look at a file without changing it.
package sqlite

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
	"time"

	"github.com/nimbot/nimbot/storage/internal/database"
)

const (
	// Pragmas hold per connection, so they go into the connection string. Without an immediate
	// lock, a transaction that reads first fails at once under contention, whatever the timeout.
	writerSettings = "_busy_timeout=2000&_journal_mode=WAL&_foreign_keys=1&_txlock=immediate&_dqs=0" + durable +
		"&_pragma=wal_autocheckpoint(0)&_pragma=journal_size_limit(8388608)" + // see checkpointer
		"&_pragma=cache_size(-768)" + // KiB: room for the pages of a large batch; the system caches the rest
		"&_pragma=secure_delete(1)&_pragma=temp_store(memory)" // so that erased rows linger in no free page or other file
	// Writes wait for as long as a checkpoint waits for readers.
	checkpointSettings = "_busy_timeout=20&mode=rw" + durable
	// Without fullfsync, macOS leaves a commit in the drive's cache, which a power cut empties.
	durable = "&_synchronous=FULL&_pragma=fullfsync(1)"
	// Every commit empties the readers' caches, so large ones would only hold memory.
	readerSettings = "_busy_timeout=2000&_dqs=0&mode=ro&_pragma=cache_size(-128)"
	// For a file without a write-ahead log, beside which a reader would leave an empty one.
	immutableSettings = readerSettings + "&immutable=1"
	readers           = 4
	lastRead          = time.Second // how long Close waits for a read to end
	selectTables      = `SELECT name FROM sqlite_schema WHERE type = 'table'`
)

// ErrFolder is the refusal of a path that names a folder.
var ErrFolder = errors.New("it is a folder, not a file")

// A DB is an open file. It implements [database.DB].
type DB struct {
	reader, writer *sql.DB
	queue          *queue
	inspector      inspector
	checkpointer   *checkpointer // nil if the file is open for reading only
	locks          *os.File      // shows who else has the file open; nil likewise
	scratch        string        // the folder of a copy that is read in place of the file, if any
}

// Reader returns the pool of readers.
func (db *DB) Reader() database.Pool { return database.Pool{DB: db.reader} }

// Write queues a change, and waits for its commit.
func (db *DB) Write(ctx context.Context, scope database.Scope, c database.Change) error {
	if db.checkpointer != nil && !scope.Routine {
		db.checkpointer.lastUse.Store(time.Now().UnixMilli())
	}
	return database.Unwritable(WithCause(db.queue.write(ctx, c)))
}

// Close commits the writes that wait, and closes the file.
func (db *DB) Close() (err error) {
	db.inspector.close()
	db.queue.close()
	// A reader would keep the write-ahead log from being folded into the file. A pool does not
	// wait for connections in use, and a cancelled read lets go of its own a moment late.
	err = db.reader.Close()
	for start := time.Now(); db.reader.Stats().OpenConnections > 0 && time.Since(start) < lastRead; {
		time.Sleep(time.Millisecond)
	}
	if db.checkpointer != nil {
		err = errors.Join(err, db.checkpointer.close(heldByOthers(db.locks)))
	}
	err = errors.Join(err, db.writer.Close()) // the last connection, since it folds the log
	if db.locks != nil {
		_ = db.locks.Close() // it was only asked about locks
	}
	return errors.Join(err, os.RemoveAll(db.scratch))
}

// Alone reports whether it is certain that no other process has the file open.
func (db *DB) Alone() bool { return db.locks != nil && alone(db.locks) }

func connect(path, settings string, connections int) (*sql.DB, error) {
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
	var synchronous, fullSync, foreignKeys int
	err := db.QueryRowContext(ctx, `SELECT * FROM pragma_journal_mode, pragma_synchronous, pragma_fullfsync, pragma_foreign_keys`).
		Scan(&journal, &synchronous, &fullSync, &foreignKeys)
	if err == nil && (journal != "wal" || synchronous != 2 || fullSync != 1 || foreignKeys != 1) {
		err = fmt.Errorf("SQLite runs with journal_mode=%s, synchronous=%d, fullfsync=%d, foreign_keys=%d instead of wal, 2, 1, 1",
			journal, synchronous, fullSync, foreignKeys)
	}
	return err
}

// withoutPath drops the path from an error whose caller names it already.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
