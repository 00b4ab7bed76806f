package strategy_test

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/notation"
)

// allocatedBy measures work without a clock: a search allocates for each position that it visits.
func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.Mallocs - before.Mallocs
}

func TestEqualSearchesAreDoneOnce(t *testing.T) {
	p, err := notation.Parse("499 octal 0.31; 499 take 1-118 misere")
	engine := strategy.New()
	if err := errors.Join(err, strategy.Playable(p)); err != nil {
		t.Fatal(err)
	}
	var want strategy.Analysis
	one := allocatedBy(func() { want, err = strategy.New().Analyze(t.Context(), p) })
	if err != nil {
		t.Fatal(err)
	}
	began := time.Now()
	all := allocatedBy(func() {
		var askers sync.WaitGroup
		for range 30 {
			askers.Go(func() {
				impatient, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
				defer cancel()
				_, _ = engine.Analyze(impatient, p)
				if got, err := engine.Analyze(t.Context(), p); err != nil || got.Win != want.Win || len(got.WinningMoves) != len(want.WinningMoves) {
					t.Errorf("got %+v, %v; want %+v", got, err, want)
				}
			})
		}
		askers.Wait()
	})
	t.Log("30 answers took", time.Since(began))
	if all > 2*one {
		t.Errorf("30 askers allocate %d times, and one %d", all, one)
	}
}

func TestTooLargeASearchIsNotRepeated(t *testing.T) {
	p, err := notation.Parse("300 kayles misere")
	if err != nil {
		t.Fatal(err)
	}
	engine := strategy.New()
	ask := func() {
		_, err := engine.Analyze(t.Context(), p)
		if limit, ok := errors.AsType[*strategy.LimitError](err); !ok || limit.Limit != strategy.LimitSearch {
			t.Fatalf("got %v, want too large a search", err)
		}
	}
	if first, second := allocatedBy(ask), allocatedBy(ask); second > first/100 {
		t.Errorf("the first try allocates %d times, and the second %d", first, second)
	}
}
