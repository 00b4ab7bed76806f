package budget

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sync/semaphore"
)

type weight int

func (w weight) Bytes() int { return int(w) }

func TestSearchesShareOneBound(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := New(semaphore.NewWeighted(HardSearches))
		reserve := func(bytes int, hard bool) error {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			_, err := b.Reserve(ctx, bytes, hard)
			return err
		}
		if err := reserve(Most+1, true); !errors.Is(err, ErrTooLarge) {
			t.Errorf("more than the most: %v", err)
		}
		b.Keep("old", weight(Most/2))
		b.Keep("new", weight(Most/2))
		if err := errors.Join(reserve(Most, true), reserve(Most, true)); err != nil {
			t.Fatal(err)
		}
		if b.Get("old") != nil || b.Get("new") == nil {
			t.Error("only the older work should have made room")
		}
		if err := reserve(1, true); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a third hard search: %v", err)
		}
		if err := reserve(Most, false); err != nil {
			t.Errorf("a match's search beside the hard ones: %v", err)
		}
		if err := reserve(Most, false); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a search past the bound: %v", err)
		}
	})
}
