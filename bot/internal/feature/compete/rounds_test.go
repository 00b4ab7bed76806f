package compete

import (
	"log/slog"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/nimbot/nimbot/bot/internal/face"

	"github.com/nimbot/nimbot/bot/internal/position"
	"github.com/nimbot/nimbot/bot/internal/screentest"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/referee/club"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/puzzle"
	"github.com/nimbot/nimbot/storage/abilities"
	"github.com/nimbot/nimbot/storage/storagetest"
	"github.com/nimbot/nimbot/strategy"
)

func TestRoundsOfManyDaysFitDiscord(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store, err := abilities.Open(t.Context(), string(storagetest.SQLite(t)), nil)
		if err != nil {
			t.Fatal(err)
		}
		defer store.Close()
		engine := strategy.New()
		c := club.New(store, engine, slog.New(slog.DiscardHandler))
		for n := range 120 {
			day, err := c.Puzzles.Today(t.Context(), match.Player{ID: "1"}, "")
			if err != nil {
				t.Fatal(err)
			}
			view := []ui.View{ui.ViewSummary, ui.ViewWorking, ui.ViewWorking}[n%3]
			asked := slices.Clone(day)
			day[0].Attempt = &puzzle.Attempt{Streak: 9999}
			for _, p := range asked {
				for _, language := range []string{"en", "pl", "cs"} {
					for _, p.Attempt = range []*puzzle.Attempt{nil, {}} {
						p.Helped = p.Attempt != nil // the longest verdict
						m, err := rounds(day).screen(t.Context(), book.In(language), engine, p, face.Look{Plain: n%2 == 0}, view)
						if err != nil || ui.Length(m.Text) > ui.MaxText || len(m.Rows) > 5 {
							t.Fatalf("%d units, %d rows, %v:\n%s", ui.Length(m.Text), len(m.Rows), err, m.Text)
						}
						if p.Attempt == nil {
							screentest.WantEveryMove(t, p.Analysis.Position, doSolve, doPick, func(picked string) []ui.Row {
								return position.MoveControls(book.In(language), p.Analysis.Position, face.Look{Plain: n%2 == 0, Pick: doPick, Picked: picked}, about(p, doSolve)).Rows
							})
						} else if view == ui.ViewWorking && language == "en" && p.ID.Round() > 1 && !strings.Contains(m.Text, "XOR the values") {
							t.Fatalf("the working does not add the games up:\n%s", m.Text)
						}
					}
				}
			}
			time.Sleep(24 * time.Hour)
		}
	})
}
