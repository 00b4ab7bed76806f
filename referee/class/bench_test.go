package class_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee/guard"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/storage/abilities"
	"github.com/nimbot/nimbot/storage/storagetest"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

// BenchmarkOpenSets explains a position in a server that has many sets of ten problems open.
func BenchmarkOpenSets(b *testing.B) {
	for _, sets := range []int{0, 500} {
		b.Run(fmt.Sprint(sets), func(b *testing.B) {
			check := func(err error) {
				if err != nil {
					b.Fatal(err)
				}
			}
			db := storagetest.SQLite(b)
			store, err := abilities.Open(b.Context(), string(db), nil)
			check(err)
			defer store.Close()
			c := New(store)
			for i := range sets {
				var list strings.Builder
				for j := range 10 {
					fmt.Fprintln(&list, 20+i%25, 50+i/25, 80+j)
				}
				check(ErrorOf(c.Classes.Pose(b.Context(), fmt.Sprint("author", i), Hall, list.String(), time.Hour)))
			}
			position, err := notation.Parse("101 102 103 104")
			check(err)
			for b.Loop() {
				check(ErrorOf(c.Referee.Consult(b.Context(), guard.Question{Player: Ada.ID, Venue: Hall.Venue(), Positions: []game.Position{position}})))
			}
		})
	}
}
