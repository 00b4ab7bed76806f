package sqlite

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/nimbot/nimbot/storage/internal/database"
)

// mark returns a change that cannot be stored twice, and that ends with then.
func mark(id string, then database.Change) database.Change {
	return func(ctx context.Context, tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `INSERT INTO bookmarks (id, notation) VALUES ($1, '')`, id); err != nil {
			return err
		}
		return then(ctx, tx)
	}
}

func run(statement string) database.Change {
	return func(ctx context.Context, tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, statement)
		return err
	}
}

var nothing = run(`SELECT 1`)

// holdWriter keeps the queue busy until release is called, so that later writes gather.
func holdWriter(t *testing.T, s *DB) (release func()) {
	held := make(chan struct{})
	go func() {
		if err := s.Write(t.Context(), database.Scope{}, func(context.Context, *sql.Tx) error { <-held; return nil }); err != nil {
			t.Error(err)
		}
	}()
	synctest.Wait()
	return func() { close(held) }
}

// together submits changes in order behind a busy writer, calls meanwhile, and returns their outcomes.
func together(ctx context.Context, t *testing.T, s *DB, meanwhile func(), changes ...database.Change) []error {
	release, outcomes := holdWriter(t, s), make([]error, len(changes))
	var wg sync.WaitGroup
	for i, c := range changes {
		wg.Go(func() {
			defer func() {
				if p := recover(); p != nil {
					outcomes[i] = fmt.Errorf("panic: %v", p)
				}
			}()
			outcomes[i] = s.Write(ctx, database.Scope{}, c)
		})
		synctest.Wait()
	}
	meanwhile()
	synctest.Wait()
	release()
	wg.Wait()
	return outcomes
}

func wantMarks(t *testing.T, s *DB, want ...string) {
	t.Helper()
	if got, err := database.Values[string](t.Context(), s.reader, `SELECT id FROM bookmarks ORDER BY id`); err != nil || !slices.Equal(got, want) {
		t.Errorf("stored %v, %v; want %v", got, err, want)
	}
}

func openAt(t *testing.T, path string) *DB {
	t.Helper()
	db, err := Open(t.Context(), path, slog.New(slog.DiscardHandler))
	check(t, err, nil)
	t.Cleanup(func() { check(t, db.Close(), nil) })
	return db.(*DB)
}

func check(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got error %v, want %v", err, want)
	}
}

func TestWaitingWritesShareACommit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, transactions := openAt(t, t.TempDir()+"/nim.db"), make(map[*sql.Tx]bool)
		note := func(_ context.Context, tx *sql.Tx) error { transactions[tx] = true; return nil }
		check(t, errors.Join(together(t.Context(), t, s, func() {}, mark("a", note), mark("b", note), mark("c", note))...), nil)
		wantMarks(t, s, "a", "b", "c")
		if len(transactions) != 1 {
			t.Errorf("%d transactions, want 1", len(transactions))
		}
	})
}

func TestAWriteFailsAlone(t *testing.T) {
	conflict := database.Refuse("conflict")
	for want, failure := range map[string]database.Change{
		conflict.Error(): func(context.Context, *sql.Tx) error { return conflict },
		"panic: oops":    func(context.Context, *sql.Tx) error { panic("oops") },
		// SQLite itself ends the transaction, as it may on a full disk.
		"NOT NULL": run(`INSERT OR ROLLBACK INTO bookmarks (id, notation) VALUES (NULL, '')`),
		// Only the commit fails.
		"FOREIGN KEY": run(`PRAGMA defer_foreign_keys = 1; INSERT INTO events VALUES ('none', 1, '', 0, '', 0)`),
	} {
		synctest.Test(t, func(t *testing.T) {
			s := openAt(t, t.TempDir()+"/nim.db")
			got := together(t.Context(), t, s, func() {}, mark("a", nothing), mark("b", nothing), mark("c", failure), mark("d", nothing))
			if errors.Join(got[0], got[1], got[3]) != nil || !strings.Contains(fmt.Sprint(got[2]), want) {
				t.Errorf("got %v; want only the third to fail, with %q", got, want)
			}
			check(t, s.Write(t.Context(), database.Scope{}, mark("e", nothing)), nil)
			wantMarks(t, s, "a", "b", "d", "e")
		})
	}
}

func TestCancellingStopsOnlyAWriteThatHasNotBegun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := openAt(t, t.TempDir()+"/nim.db")
		ctx, cancel := context.WithCancel(t.Context())
		check(t, together(ctx, t, s, cancel, mark("waiting", nothing))[0], context.Canceled)

		ctx, cancel = context.WithCancel(t.Context())
		check(t, s.Write(ctx, database.Scope{}, mark("begun", func(ctx context.Context, tx *sql.Tx) error {
			cancel()
			return nothing(ctx, tx)
		})), nil)
		wantMarks(t, s, "begun")
	})
}

func TestCloseCommitsTheWritesThatWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path, closed := t.TempDir()+"/nim.db", make(chan error)
		s := openAt(t, path)
		closing := func() { go func() { closed <- s.Close() }() }
		check(t, errors.Join(together(t.Context(), t, s, closing, mark("a", nothing), mark("b", nothing))...), nil)
		check(t, <-closed, nil)
		check(t, s.Write(t.Context(), database.Scope{}, mark("late", nothing)), database.ErrUnwritable)
		wantMarks(t, openAt(t, path), "a", "b")
	})
}

func TestOnlyACrowdWaitsForHandlersThatAreReady(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // so that a handler runs only if the queue gives way
	const tries = 50                                // the scheduler now and then decides otherwise
	for others := range 2 {
		joined := 0
		for range tries {
			q := &queue{jobs: make(chan job, 2)}
			for range others {
				q.jobs <- job{}
			}
			var handler sync.WaitGroup
			handler.Go(func() { q.jobs <- job{} })
			joined += len(q.gather(job{})) - 1 - others
			handler.Wait()
		}
		if waits := joined > tries/2; waits != (others > 0) {
			t.Errorf("beside %d other jobs, a ready handler joined %d commits of %d", others, joined, tries)
		}
	}
}
