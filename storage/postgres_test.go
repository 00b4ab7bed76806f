package storage

import (
	"context"
	"database/sql"
	"fmt"
	"net/url"
	"strings"
	"sync"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/nimbot/nimbot/storage/internal/database"
	"github.com/nimbot/nimbot/storage/storagetest"
)

func TestProcessesStartTogether(t *testing.T) {
	db := storagetest.Postgres(t)
	var group errgroup.Group
	for range 6 {
		group.Go(func() error {
			s, err := Open(t.Context(), string(db), nil, bare())
			if err != nil {
				return err
			}
			return s.Close()
		})
	}
	check(t, group.Wait(), nil)
}

func TestOtherSchemasAreRefusedUntouched(t *testing.T) {
	ctx, foreign, newer := t.Context(), storagetest.Postgres(t), storagetest.Postgres(t)
	foreign.Exec(t, `CREATE TABLE recipes (name TEXT)`)
	openAt(t, newer)
	newer.Exec(t, `INSERT INTO `+database.VersionTable+` (version_id, is_applied) VALUES (999, true)`)
	source := openAt(t, storagetest.SQLite(t))
	for db, want := range map[storagetest.Database]error{foreign: ErrForeign, newer: ErrNewer} {
		before := db.Dump(t)
		check(t, errorOf(Open(ctx, string(db), nil, bare())), want)
		check(t, errorOf(OpenReadOnly(ctx, string(db))), want)
		check(t, errorOf(Check(ctx, string(db))), want)
		check(t, errorOf(source.CopyTo(ctx, string(db))), want)
		if db.Dump(t) != before {
			t.Errorf("changed, though it is %v", want)
		}
	}
}

func TestLookingChangesNothing(t *testing.T) {
	ctx, db := t.Context(), storagetest.Postgres(t)
	if found, err := Check(ctx, string(db)); found.Exists || err != nil {
		t.Errorf("an empty schema: %+v, %v", found, err)
	}
	check(t, errorOf(OpenReadOnly(ctx, string(db))), ErrMissing)
	openAt(t, db)
	check(t, errorOf(Check(ctx, string(db)+"&default_transaction_read_only=on")), ErrUnwritable)
	beside, err := OpenReadOnly(ctx, string(db))
	check(t, err, nil)
	defer beside.Close()
	check(t, beside.Commit(ctx, challenge("a", "ada", "ben")), ErrUnwritable)
}

func TestDeadlockIsTriedAgain(t *testing.T) {
	s := openAt(t, storagetest.Postgres(t))
	var halfway sync.WaitGroup
	halfway.Add(2)
	var group errgroup.Group
	for _, ids := range [][2]string{{"a", "b"}, {"b", "a"}} {
		meet := sync.OnceFunc(func() { halfway.Done(); halfway.Wait() })
		group.Go(func() error {
			return s.db.WriteRows(t.Context(), func(ctx context.Context, tx *sql.Tx) error {
				for _, id := range ids {
					_, err := tx.ExecContext(ctx, `INSERT INTO bookmarks (id, notation) VALUES ($1, '') ON CONFLICT DO NOTHING`, id)
					if meet(); err != nil {
						return err
					}
				}
				return nil
			})
		})
	}
	check(t, group.Wait(), nil)
	wantBookmarks(t, s, "a", "b")
}

func TestMalformedAddressesAreNotQuoted(t *testing.T) {
	for _, location := range []string{
		"postgres://ada:hush@127.0.0.1:port/nim", "postgres://ada:hush%zz@127.0.0.1/nim", "postgres://ada:hush",
		"postgres://ada:1/hush@127.0.0.1/nim", "postgres://ada:x@hush@127.0.0.1/nim", "postgres://ada:1?hush@127.0.0.1",
		"postgres://127.0.0.1/nim&password=hush", "postgres://127.0.0.1/nim?password=hush&sslmode=hush",
		"postgres:/ada:hush@127.0.0.1/nim", "mysql://ada:hush@127.0.0.1/nim", "ada:hush@127.0.0.1/nim",
		"host=127.0.0.1 password=hush", "host=127.0.0.1 dbname=hush", "Server=127.0.0.1;Pwd=hush",
		"ada:hush/x@127.0.0.1:5432/nim", "postgres://ada%3Ahush@127.0.0.1/nim",
	} {
		if name, err := Name(location); err == nil || strings.Contains(fmt.Sprint(name, err), "hush") {
			t.Errorf("%s: got %q, %v", location, name, err)
		}
	}
	for _, path := range []string{"nim.db", `C:\Users\ada@home\nim.db`, "/srv/postgres/nim.db"} {
		if name, err := Name(path); name != path || err != nil {
			t.Errorf("%s: got %q, %v", path, name, err)
		}
	}
}

func TestRefusedLoginNamesAllButThePassword(t *testing.T) {
	inUser, err := url.Parse(string(storagetest.Postgres(t)))
	check(t, err, nil)
	inQuery := *inUser
	inUser.User = url.UserPassword("nobody_here", "hush")
	inQuery.User, inQuery.RawQuery = url.User("nobody_here"), "password=hush"
	for _, location := range []string{inUser.String(), inQuery.String()} {
		text := fmt.Sprint(errorOf(Open(t.Context(), location, nil, bare())))
		if !strings.Contains(text, "postgres://nobody_here@") || strings.Contains(text, "hush") {
			t.Error(text)
		}
	}
}
