package live

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestOnlyARepairThatPanicsWaitsLong(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 15*time.Minute)
		defer cancel()
		tries := make(map[string]int)
		loop{
			stale: func(context.Context) ([]string, error) { return []string{"panics", "fails"}, nil },
			fix: func(_ context.Context, id string, _ func()) error {
				if tries[id]++; id == "panics" {
					panic("cannot draw")
				}
				return errors.New("no answer")
			},
			atOnce: 1, longestPause: time.Minute - tick/2,
		}.run(ctx, slog.New(slog.DiscardHandler))
		// The pauses double from half a second, so the first 70 seconds hold 8 tries, and each later minute one.
		if want := map[string]int{"panics": 2, "fails": 8 + 13}; !maps.Equal(tries, want) {
			t.Errorf("in a quarter of an hour it tried %v, want %v", tries, want)
		}
	})
}

func TestARepairThatStepsAsideHoldsUpNoOtherAndRunsOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		var started []string
		loop{
			stale: func(context.Context) ([]string, error) { return []string{"queued", "next", "slow", "last"}, nil },
			fix: func(ctx context.Context, id string, stepAside func()) error {
				if started = append(started, id); id != "slow" {
					stepAside()
				}
				<-ctx.Done()
				return nil
			},
			atOnce: 1,
		}.run(ctx, slog.New(slog.DiscardHandler))
		if want := []string{"queued", "next", "slow"}; !slices.Equal(started, want) {
			t.Errorf("it started %v, want %v", started, want)
		}
	})
}
