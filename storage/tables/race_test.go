package tables_test

import (
	"errors"
	"fmt"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/abilities"
	"github.com/nimbot/nimbot/storage/storagetest"
	"github.com/nimbot/nimbot/storage/tables"
)

// Two stores stand for two processes.
func TestRacingRatingsAllCount(t *testing.T) {
	const workers, each = 6, 15
	ctx, db := t.Context(), storagetest.Postgres(t)
	stores := [2]*storage.Store{openAt(t, db), openAt(t, db)}
	win := func(s *storage.Store, id string) error {
		c := storage.Change{Header: storage.Header{ID: id, Guild: "7", Host: storage.Player{ID: "ada"}, Guest: storage.Player{ID: id}, Status: "finished"}}
		c.Result = &storage.Result{Match: id, Game: 1, Guild: "7", Winner: "ada", Loser: id}
		tally := tables.Tally{
			Players: []storage.Player{c.Header.Host, c.Header.Guest},
			Update:  func(s []tables.Standing) { s[0].SetsWon++; s[0].Rating.Value++; s[1].SetsLost++ },
			Scores: func(s tables.Standing) []tables.Score {
				return []tables.Score{{Ranking: "rating", Value: int64(s.Sets()), LapsesAt: 1, Lapsed: -1}}
			},
		}
		c.Steps = []storage.Step{tally.CountGame}
		return s.Commit(ctx, c)
	}
	var group errgroup.Group
	for w := range workers {
		group.Go(func() (err error) {
			for i, s := 0, stores[w%2]; i < each && err == nil; i++ {
				id := fmt.Sprint(w, "-", i)
				err = errors.Join(win(s, id), s.Hide(ctx, "7", storage.Player{ID: "ada"}, i%2 == 0),
					tables.New(s).ExpireScores(ctx, tables.Table{Guild: "7", Season: 1, Ranking: "rating"}, 2))
				if i%5 == 0 {
					err = errors.Join(err, s.BeginForgetting(ctx, id, "once "+id), s.FinishForgetting(ctx, id))
				}
			}
			return err
		})
	}
	check(t, group.Wait())

	history, err := tables.New(stores[0]).History(ctx, storage.Entrant{Member: storage.Member{Guild: "7", Player: "ada"}, Season: 1}, 1000)
	if err != nil || len(history) != workers*each {
		t.Fatalf("%d of %d sets were rated (%v)", len(history), workers*each, err)
	}
	for i, rating := range history {
		if rating.Value != float64(i+1) {
			t.Fatalf("the rating after set %d is %v", i+1, rating.Value)
		}
	}
	check(t, stores[1].View(ctx, func(db storage.Snapshot) error {
		wrong, err := tables.Misranked(ctx, db)
		if len(wrong) > 0 {
			t.Errorf("the census is wrong in %v", wrong)
		}
		return err
	}))
}

func openAt(t *testing.T, db storagetest.Database) *storage.Store {
	t.Helper()
	s, err := abilities.Open(t.Context(), string(db), nil)
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
