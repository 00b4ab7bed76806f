package storage

import (
	"errors"
	"fmt"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/nimbot/nimbot/storage/storagetest"
)

// Two stores stand for two processes.
func TestRacingRatingsAllCount(t *testing.T) {
	const workers, each = 6, 15
	ctx, db := t.Context(), storagetest.Postgres(t)
	stores := [2]*Store{openAt(t, db), openAt(t, db)}
	win := func(s *Store, id string) error {
		c := challenge(id, "ada", id)
		c.Header.Status, c.Header.Deadline = "finished", 0
		c.Result = &Result{Match: id, Game: 1, Guild: "7", Winner: "ada", Loser: id}
		c.Tally = Tally{
			Players: []Player{c.Header.Host, c.Header.Guest},
			Update:  func(s []Standing) { s[0].SetsWon++; s[0].Rating.Value++; s[1].SetsLost++ },
			Scores: func(s Standing) []Score {
				return []Score{{Board: "rating", Value: int64(s.Sets()), LapsesAt: 1, Lapsed: -1}}
			},
		}
		return s.Commit(ctx, c)
	}
	var group errgroup.Group
	for w := range workers {
		group.Go(func() (err error) {
			for i, s := 0, stores[w%2]; i < each && err == nil; i++ {
				id := fmt.Sprint(w, "-", i)
				err = errors.Join(win(s, id), s.Hide(ctx, "7", Player{ID: "ada"}, i%2 == 0),
					s.Lapse(ctx, Table{"7", 1, "rating"}, 2))
				if i%5 == 0 {
					err = errors.Join(err, s.Forget(ctx, id, "once "+id))
				}
			}
			return err
		})
	}
	check(t, group.Wait(), nil)

	history, err := stores[0].History(ctx, Entrant{Member{"7", "ada"}, 1}, 1000)
	if err != nil || len(history) != workers*each {
		t.Fatalf("%d of %d sets were rated (%v)", len(history), workers*each, err)
	}
	for i, rating := range history {
		if rating.Value != float64(i+1) {
			t.Fatalf("the rating after set %d is %v", i+1, rating.Value)
		}
	}
	check(t, stores[1].View(ctx, func(db Snapshot) error {
		wrong, err := db.Misranked(ctx)
		if len(wrong) > 0 {
			t.Errorf("the census is wrong in %v", wrong)
		}
		return err
	}), nil)
}
