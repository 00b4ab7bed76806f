package storage

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/nimbot/nimbot/storage/internal/database"
	"github.com/nimbot/nimbot/storage/storagetest"
)

var whole = Shard{ID: 0, Count: 1}

// onBoth runs a test on a new store of each kind.
func onBoth(t *testing.T, test func(*testing.T, *Store)) {
	t.Helper()
	storagetest.Each(t, func(t *testing.T, db storagetest.Database) { test(t, openAt(t, db)) })
}

func openAt[L ~string](t *testing.T, location L) *Store {
	t.Helper()
	s, err := Open(t.Context(), string(location), nil, bare())
	check(t, err, nil)
	t.Cleanup(func() { check(t, s.Close(), nil) })
	return s
}

// bare stands in for the abilities, whose tables stay empty here.
func bare() []Ability { return []Ability{{Others: unclaimed([]Ability{ownTables()})}} }

func forget(ctx context.Context, s *Store, player, alias string) error {
	return errors.Join(s.BeginForgetting(ctx, player, alias), s.FinishForgetting(ctx, player))
}

func check(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got error %v, want %v", err, want)
	}
}

func challenge(id, host, guest string) Change {
	return Change{Header: Header{
		ID: id, Guild: "7", Channel: "hall", Host: Player{ID: host}, Guest: Player{ID: guest}, Status: "pending", Deadline: 100,
	}}
}

func accepted(c Change) Change {
	c.Header.Version, c.Header.Status = 1, "live"
	c.Events = []Event{{Seq: 1, Kind: "start", Data: "3"}}
	c.Seat = []string{c.Header.Host.ID, c.Header.Guest.ID}
	return c
}

func TestCommitVerdicts(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		first := challenge("a", "ada", "ben")
		check(t, s.Commit(ctx, first), nil)
		check(t, s.Commit(ctx, challenge("a", "cy", "di")), ErrIDTaken)
		check(t, s.Commit(ctx, challenge("b", "ada", "ben")), ErrChallenged)
		check(t, s.Commit(ctx, challenge("b", "ben", "ada")), ErrChallenged)
		check(t, s.Commit(ctx, challenge("b", "ada", ""), challenge("c", "ben", "")), nil)
		check(t, s.Commit(ctx, accepted(first)), nil)
		check(t, s.Commit(ctx, accepted(first)), ErrConflict)
		check(t, s.Commit(ctx, accepted(challenge("c", "ben", "ada"))), ErrSeatTaken)
		check(t, s.Commit(ctx, accepted(challenge("b", "ada", "cy"))), nil)
	})
}

func TestCommitIsAtomic(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		a, b := challenge("a", "ada", "ben"), challenge("b", "ben", "")
		check(t, s.Commit(ctx, a, b), nil)
		b.Header.Guest.ID = "ada"
		a.Result = &Result{Match: "a", Game: 1, Guild: "7", Winner: "ada", Loser: "ben"}
		check(t, s.Commit(ctx, accepted(a), accepted(b)), ErrSeatTaken)

		m, err := s.Match(ctx, "a")
		check(t, err, nil)
		playing, err := s.Playing(ctx, "ada")
		check(t, err, nil)
		var results []Result
		check(t, s.View(ctx, func(db Snapshot) (err error) { results, err = db.Results(ctx, "a"); return err }), nil)
		if m.Version != 1 || len(m.Events)+len(playing)+len(results) != 0 {
			t.Errorf("a failed commit left %+v, %+v, %+v", m, playing, results)
		}
	})
}

func TestBoardIsStaleUntilItsMessageIsRedrawn(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		ctx := t.Context()
		stale := func(want ...string) {
			t.Helper()
			if got, err := s.Stale(ctx, whole); err != nil || !slices.Equal(got, want) {
				t.Errorf("stale = %v, %v; want %v", got, err, want)
			}
		}
		c, board := challenge("a", "ada", "ben"), Message{"hall", "new"}
		check(t, s.Commit(ctx, c), nil)
		check(t, s.Posted(ctx, Drawing{Match: "a", Message: board, Version: 1}), nil)
		stale()
		check(t, s.Commit(ctx, accepted(c)), nil)
		check(t, s.Shown(ctx, []Drawing{{Match: "a", Message: Message{"hall", "old"}, Version: 2}}), nil)
		stale("a")
		check(t, s.Shown(ctx, []Drawing{{Match: "a", Message: board, Version: 2}, {Match: "a", Message: board, Version: 1}}), nil)
		stale()
	})
}

func wantBookmarks(t *testing.T, s *Store, want ...string) {
	t.Helper()
	if got, err := database.Values[string](t.Context(), s.db.Reader(), `SELECT id FROM bookmarks ORDER BY id`); err != nil || !slices.Equal(got, want) {
		t.Errorf("stored %v, %v; want %v", got, err, want)
	}
}

func TestALateAcceptMeetsADirectChallengeAsAConflict(t *testing.T) {
	onBoth(t, func(t *testing.T, s *Store) {
		check(t, s.Commit(t.Context(), challenge("open", "ada", ""), challenge("b", "ada", "ben"), challenge("c", "cy", "ada")), nil)
		for _, late := range []struct {
			guest string
			want  error
		}{{"ben", ErrConflict}, {"cy", ErrConflict}, {"di", nil}} {
			c := challenge("open", "ada", late.guest)
			c.Header.Version = 1
			check(t, s.Commit(t.Context(), c), late.want)
		}
	})
}
