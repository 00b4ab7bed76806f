package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	modernc "modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/nimbot/nimbot/storage/internal/database"
)

// Faults of a file that can be opened.
var (
	ErrCorrupt = errors.New("the database file is corrupt")
	ErrFull    = errors.New("the disk is full")
)

// An inspector looks for corruption when asked, but spends at most a hundredth of the time on it.
type inspector struct {
	mu      sync.Mutex
	fault   error
	next    time.Time
	running chan struct{} // nil, or closed at the end of the inspection under way
	cancel  context.CancelFunc
}

// Health returns ErrMoved, ErrFull, ErrCorrupt or nil. It is quick, so a large file is judged by an earlier inspection.
func (db *DB) Health() error {
	if db.checkpointer == nil {
		return nil
	}
	files := &db.checkpointer.files
	if err := files.check(); err != nil {
		return err
	}
	if err := checkRoom(filepath.Dir(files.log())); errors.Is(err, ErrFull) {
		return err
	}
	if done := db.inspector.start(files[0].path); done != nil {
		select {
		case <-done:
		case <-time.After(100 * time.Millisecond):
		}
	}
	db.inspector.mu.Lock()
	defer db.inspector.mu.Unlock()
	return db.inspector.fault
}

// start begins an inspection if one is due, and returns a channel that its end closes.
func (i *inspector) start(path string) <-chan struct{} {
	i.mu.Lock()
	defer i.mu.Unlock()
	begun := time.Now()
	if i.running != nil || begun.Before(i.next) {
		return nil
	}
	ctx, cancel := context.WithCancel(context.Background())
	i.running, i.cancel = make(chan struct{}), cancel
	go func() {
		defer cancel()
		err := inspect(ctx, path, readerSettings)
		i.mu.Lock()
		defer i.mu.Unlock()
		if err == nil || errors.Is(err, ErrCorrupt) {
			i.fault = err
		}
		close(i.running)
		i.running, i.next = nil, begun.Add(max(time.Second, 100*time.Since(begun)))
	}()
	return i.running
}

func (i *inspector) close() {
	i.mu.Lock()
	running, cancel := i.running, i.cancel
	i.mu.Unlock()
	if running != nil {
		cancel()
		<-running
	}
}

// inspect reads every page, on a new connection so that no cache hides a fault.
func inspect(ctx context.Context, path, settings string) error {
	db, err := connect(path, settings, 1)
	if err != nil {
		return err
	}
	defer db.Close()
	verdict, err := database.Value[string](ctx, db, `PRAGMA quick_check(1)`)
	if err == nil && verdict != "ok" || code(err) == sqlite3.SQLITE_NOTADB {
		return ErrCorrupt
	}
	return WithCause(err)
}

// checkRoom tries to store about as much as a commit does. The log reuses its space, so commits may outlast a full disk.
func checkRoom(folder string) error {
	probe, err := os.CreateTemp(folder, "nimbot-*.probe")
	if err != nil {
		return WithCause(err)
	}
	defer os.Remove(probe.Name())
	_, err = probe.Write(make([]byte, 64<<10))
	if err = errors.Join(err, probe.Close()); err != nil {
		return fmt.Errorf("%w: %w", ErrFull, withoutPath(err))
	}
	return nil
}

// WithCause marks an error as ErrCorrupt or ErrFull, if it tells of either.
func WithCause(err error) error {
	switch {
	case code(err)&0xff == sqlite3.SQLITE_CORRUPT: // the low byte is the kind
		return fmt.Errorf("%w: %w", ErrCorrupt, err)
	case code(err) == sqlite3.SQLITE_FULL, errors.Is(err, syscall.ENOSPC):
		return fmt.Errorf("%w: %w", ErrFull, withoutPath(err))
	}
	return err
}

// code returns SQLite's extended result code, or 0 for an error that is not its own.
func code(err error) int {
	if e, ok := errors.AsType[*modernc.Error](err); ok {
		return e.Code()
	}
	return 0
}

// Damage describes each fault in the file's structure, and each row that refers to a missing one.
func (*DB) Damage(ctx context.Context, tx *sql.Tx) ([]string, error) {
	faults, err := corruption(ctx, tx)
	if err != nil {
		return faults, err
	}
	orphans, err := database.Values[string](ctx, tx,
		`SELECT format('row %d of %s refers to a missing row of %s', rowid, "table", parent) FROM pragma_foreign_key_check`)
	return append(faults, orphans...), err
}

func corruption(ctx context.Context, q database.Querier) ([]string, error) {
	faults, err := database.Values[string](ctx, q, `PRAGMA integrity_check`)
	if err != nil {
		return nil, fmt.Errorf("integrity check: %w", err)
	}
	return slices.DeleteFunc(faults, func(line string) bool { return line == "ok" }), nil
}

func checkIntegrity(ctx context.Context, path, settings string) error {
	db, _, err := openReader(ctx, path, settings)
	if err != nil {
		return err
	}
	defer db.Close()
	faults, err := corruption(ctx, db)
	if len(faults) > 0 {
		return fmt.Errorf("%w: %s", ErrCorrupt, strings.Join(faults, "; "))
	}
	return WithCause(err)
}
