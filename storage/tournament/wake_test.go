package tournament_test

import (
	"testing"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/abilities"
	"github.com/nimbot/nimbot/storage/storagetest"
	"github.com/nimbot/nimbot/storage/tournament"
)

func TestOtherWritesReachATournament(t *testing.T) {
	storagetest.Each(t, func(t *testing.T, db storagetest.Database) {
		ok := func(err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		ctx := t.Context()
		s, err := abilities.Open(ctx, string(db), nil)
		ok(err)
		defer s.Close()
		cups, ada := tournament.New(s), storage.Player{ID: "ada"}
		set := storage.Header{ID: "set", Guild: "7", Host: ada, Status: "live", Clock: 1000, Tournament: "cup"}
		ok(cups.Add(ctx, storage.Card{ID: "cup", Guild: "7"}, tournament.Tournament{Guild: "7", Host: storage.Person{Player: ada}, Status: "running"}))
		ok(cups.Change(ctx, "cup", "", func(cup *tournament.Tournament, _ []tournament.Tournament) (tournament.Change, error) {
			cup.Players, cup.Pairings = []tournament.Player{{Person: cup.Host}}, []tournament.Pairing{{Round: 1, Match: "set"}}
			return tournament.Change{Matches: []storage.Change{{Header: set, Seat: []string{"ada"}}}}, nil
		}))
		for _, step := range []struct {
			name  string
			write func() error
			wakes bool
		}{
			{"a new language", func() error { return s.SetLanguage(ctx, "7", "pl", "pl") }, false},
			{"a posted board", func() error { return s.Posted(ctx, storage.Drawing{Match: "set", Message: storage.Message{ID: "1"}}) }, true},
			{"an exclusion", func() error { return s.Hide(ctx, "7", ada, true) }, true},
			{"an unreadable set", func() error { return s.SetAside(ctx, "set", 1) }, true},
		} {
			db.Exec(t, `UPDATE cards SET deadline = NULL, version = 1`)
			ok(step.write())
			card, err := s.Card(ctx, "cup")
			ok(err)
			if card.Version != 2 || (card.Deadline != 0) != step.wakes {
				t.Errorf("after %s the card is %+v", step.name, card)
			}
		}
	})
}
