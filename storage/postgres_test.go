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
