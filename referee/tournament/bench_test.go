package tournament_test

import (
	"testing"
	"time"

	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/tournament"
	"github.com/nimbot/nimbot/storage/abilities"
	"github.com/nimbot/nimbot/storage/storagetest"
	"github.com/nimbot/nimbot/strategy/notation"
)

// BenchmarkRoundOf64 reports the longest sweep, for which other clocks wait, and how many it takes to begin a round.
func BenchmarkRoundOf64(b *testing.B) {
	for _, name := range []string{"nim", "chomp", "cram"} {
		b.Run(name, func(b *testing.B) {
			check := func(err error) {
				if err != nil {
					b.Fatal(err)
				}
			}
			ctx := b.Context()
			store, err := abilities.Open(ctx, string(storagetest.SQLite(b)), nil)
			check(err)
			defer store.Close()
			setup, err := notation.ParseSetup(name)
			check(err)
			r := New(store)
			var longest time.Duration
			var sweeps float64
			for b.Loop() {
				t, err := r.Tournaments.Open(ctx, Ada, Hall, tournament.Terms{Setup: setup, Clock: Clock})
				check(err)
				for i := range 64 {
					check(ErrorOf(r.Tournaments.Join(ctx, t.Card.ID, Person(i))))
				}
				t, err = r.Tournaments.Start(ctx, t.Card.ID, tournament.Organiser{ID: Ada.ID})
				for ; err == nil && t.Round == 0; t, err = r.Tournaments.Tournament(ctx, t.Card.ID) {
					began := time.Now()
					check(r.Referee.Timekeeper(Whole).Sweep(ctx))
					longest, sweeps = max(longest, time.Since(began)), sweeps+1
				}
				check(err)
				check(ErrorOf(r.Tournaments.Cancel(ctx, t.Card.ID, tournament.Organiser{ID: Ada.ID})))
			}
			b.ReportMetric(float64(longest.Milliseconds()), "ms/longest-sweep")
			b.ReportMetric(sweeps/float64(b.N), "sweeps/op")
		})
	}
}
