package referee_test

import (
	"log/slog"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/storage/abilities"
	"github.com/nimbot/nimbot/storage/storagetest"
	"github.com/nimbot/nimbot/strategy"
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
			r := referee.New(store, strategy.New(), slog.New(slog.DiscardHandler))
			var longest time.Duration
			var sweeps float64
			for b.Loop() {
				t, err := r.OpenTournament(ctx, ada, hall, referee.TournamentTerms{Setup: setup, Clock: clock})
				check(err)
				for i := range 64 {
					check(errorOf(r.JoinTournament(ctx, t.Card.ID, person(i))))
				}
				t, err = r.StartTournament(ctx, t.Card.ID, referee.Organiser{ID: ada.ID})
				for ; err == nil && t.Round == 0; t, err = r.Tournament(ctx, t.Card.ID) {
					began := time.Now()
					check(r.Sweep(ctx, whole))
					longest, sweeps = max(longest, time.Since(began)), sweeps+1
				}
				check(err)
				check(errorOf(r.CancelTournament(ctx, t.Card.ID, referee.Organiser{ID: ada.ID})))
			}
			b.ReportMetric(float64(longest.Milliseconds()), "ms/longest-sweep")
			b.ReportMetric(sweeps/float64(b.N), "sweeps/op")
		})
	}
}
