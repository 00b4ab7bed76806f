package storage

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/storage/internal/database"
)

func TestOpenMakesAPrivateDurableFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix file names and modes")
	}
	for _, name := range []string{"nim.db", "what?mode=memory", "a#b", "100%25 é.db"} {
		path := filepath.Join(t.TempDir(), name)
		s := openAt(t, path)
		check(t, s.db.WriteRows(t.Context(), func(ctx context.Context, tx *sql.Tx) error {
			got, err := database.Value[string](ctx, tx, `SELECT concat_ws(' ', journal_mode, synchronous, foreign_keys)
				FROM pragma_journal_mode, pragma_synchronous, pragma_foreign_keys`)
			if got != "wal 2 1" {
				t.Errorf("the writer's journal mode, synchronous and foreign keys are %q", got)
			}
			return err
		}), nil)
		check(t, s.Commit(t.Context(), challenge("a", "ada", "ben")), nil)
		for _, suffix := range []string{"", "-wal", "-shm"} {
			info, err := os.Stat(path + suffix)
			check(t, err, nil)
			if info.Mode().Perm() != 0o600 {
				t.Errorf("%s has mode %v", info.Name(), info.Mode())
			}
		}

		beside, err := OpenReadOnly(t.Context(), path)
		check(t, err, nil)
		_, err = beside.Match(t.Context(), "a")
		check(t, err, nil)
		check(t, beside.Commit(t.Context(), challenge("b", "cy", "di")), ErrUnwritable)
		check(t, beside.Close(), nil)
	}
}

// A tap is a connection that notes the statements that it is given.
type tap struct {
	driver.Conn
	source     driver.Driver
	statements []string
}

func (c *tap) Connect(context.Context) (driver.Conn, error) { return c, nil }
func (c *tap) Driver() driver.Driver                        { return c.source }

func (c *tap) Prepare(query string) (driver.Stmt, error) {
	c.statements = append(c.statements, query)
	return c.Conn.Prepare(query)
}

func (c *tap) BeginTx(ctx context.Context, options driver.TxOptions) (driver.Tx, error) {
	return c.Conn.(driver.ConnBeginTx).BeginTx(ctx, options)
}

// redirected is a database whose reads and writes go to other connections.
type redirected struct {
	database.DB
	to *sql.DB
}

func (r redirected) Reader() database.Pool { return database.Pool{DB: r.to} }

func (r redirected) Write(ctx context.Context, _ database.Scope, c database.Change) error {
	return database.Transact(ctx, r.to, c)
}

func TestQueriesUseIndexes(t *testing.T) {
	ctx, path := t.Context(), filepath.Join(t.TempDir(), "nim.db")
	plain := openAt(t, path)
	conn, err := plain.db.Reader().Driver().Open(path)
	check(t, err, nil)
	tapped := &tap{Conn: conn, source: plain.db.Reader().Driver()}
	db := sql.OpenDB(tapped)
	defer db.Close()
	s := &Store{db: database.Handle{DB: redirected{plain.db, db}}}

	c := challenge("a", "ada", "ben")
	check(t, s.Commit(ctx, c, accepted(c)), nil)
	for _, err := range s.Matches(ctx) {
		check(t, err, nil)
	}
	check(t, errors.Join(
		errorOf(s.Match(ctx, "a")), errorOf(s.Playing(ctx, "ada")), errorOf(s.Challenges(ctx, "7", "ada")),
		errorOf(s.ChallengesSince(ctx, "7", "ada", "ben", 0)), errorOf(s.Stale(ctx, whole)), errorOf(s.Waits(ctx, whole, 1)),
		s.Shown(ctx, []Drawing{{}}), s.Seen(ctx, Sighting{Shard: whole}, []Extension{{}}), s.SetAside(ctx, "a", 1),
	), nil)

	var plans string
	for _, statement := range tapped.statements {
		args := slices.Repeat([]any{1}, strings.Count(statement, "$"))
		steps, err := database.List(ctx, plain.db.Reader(), func(step *string) []any { return []any{new(int), new(int), new(int), step} },
			"EXPLAIN QUERY PLAN "+statement, args...)
		check(t, err, nil)
		for _, step := range steps {
			// The index of stale boards holds only those, so reading all of it is cheap.
			given := strings.Contains(step, "extension") || strings.Contains(step, "VALUES") || strings.Contains(step, "CONSTANT")
			if strings.HasPrefix(step, "SCAN") && !strings.Contains(step, "matches_stale") && !given {
				t.Errorf("%s\nin %s", step, statement)
			}
		}
		plans += strings.Join(steps, "\n")
	}
	for _, index := range []string{"matches_by_age", "matches_by_host", "matches_due", "matches_stale", "matches_pending", "seats_taken"} {
		if !strings.Contains(plans, index) {
			t.Errorf("no query uses %s:\n%s", index, plans)
		}
	}
}

func errorOf[T any](_ T, err error) error { return err }
