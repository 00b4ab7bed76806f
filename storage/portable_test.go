package storage

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/nimbot/nimbot/storage/storagetest"
)

func TestTextSortsByItsBytes(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		want := []string{"B", "Z", "_", "a", "é"}
		for _, key := range want {
			check(t, s.db.Exec(t.Context(), `INSERT INTO bookmarks (id, notation) VALUES ($1, '')`, key), nil)
		}
		wantBookmarks(t, s, want...)
	})
}

func TestAnyTextCanBeStoredAndLookedUp(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		c := challenge("a", "ada", "ben")
		c.Header.Host.Name = "A\x00d\xffa 🎲'"
		check(t, s.Commit(t.Context(), c), nil)
		if h, err := s.Header(t.Context(), "a"); err != nil || h.Host.Name != "A\uFFFDd\uFFFDa 🎲'" {
			t.Errorf("got %q, %v", h.Host.Name, err)
		}
		check(t, errorOf(s.Match(t.Context(), "a\x00\xff")), ErrNotFound)
	})
}

func TestSeenMovesEveryDeadlineThatHasNotChanged(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		const until = 1 << 50
		var changes []Change
		var extensions []Extension
		for i := range extensionBatch + 2 {
			id := fmt.Sprint(i)
			changes = append(changes, challenge(id, id, ""))
			extensions = append(extensions, Extension{Wait: Wait{ID: id, Deadline: 100}, Until: until})
		}
		extensions[0].Deadline = 99
		check(t, s.Commit(t.Context(), changes...), nil)
		check(t, s.Seen(t.Context(), Sighting{Shard: whole}, extensions), nil)
		if left, err := s.Waits(t.Context(), whole, until); err != nil || len(left) != 1 || left[0].ID != "0" {
			t.Errorf("not moved: %v, %v", left, err)
		}
	})
}

func TestForgetRedrawsOnlyBoardsThatHaveJustEnded(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		for id, ago := range map[string]time.Duration{"old": time.Hour, "new": 0} {
			c := challenge(id, "ada", "ben")
			c.Header.Status, c.Header.Deadline = "cancelled", 0
			c.Events = []Event{{Seq: 1, Kind: "cancel", At: time.Now().Add(-ago).UnixMilli()}}
			check(t, s.Commit(ctx, c), nil)
			check(t, s.Posted(ctx, Drawing{Match: id, Message: Message{"hall", id}, Version: 1}), nil)
		}
		check(t, forget(ctx, s, "ben", "alias"), nil)
		if stale, err := s.Stale(ctx, whole); err != nil || !slices.Equal(stale, []string{"new"}) {
			t.Errorf("stale: %v, %v", stale, err)
		}
	})
}

func TestWhatTheClocksReadCannotHaveTheWrongType(t *testing.T) {
	storagetest.Each(t, func(t *testing.T, db storagetest.Database) {
		s := openAt(t, db)
		check(t, s.Commit(t.Context(), challenge("a", "ada", "ben")), nil)
		check(t, s.Seen(t.Context(), Sighting{Shard: whole}, nil), nil)
		for _, column := range []string{
			"matches SET lane", "matches SET deadline", "matches SET allowance_ms", "matches SET version",
			"matches SET shown_version", "shards SET shard_count", "shards SET shard_id", "shards SET seen_at",
		} {
			db.Exec(t, `UPDATE `+column+` = 2`)
			for _, value := range []string{`'noon'`, `'1.5'`} {
				if db.Try(`UPDATE `+column+` = `+value) == nil {
					t.Errorf("%s = %s was stored", column, value)
				}
			}
		}
	})
}
