package search

import (
	"context"
	"math"
	"math/bits"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/nimbot/nimbot/strategy/internal/budget"
)

const (
	// A full table is copied into one this many times as large, and the two must fit in a reservation.
	growth     = 4
	maxEntries = (budget.Most - 1024) / entryBytes * growth / (growth + 1)

	// teamSquares is the least for which more workers repay their start.
	teamSquares = 24
)

// firstEntries guesses the table that a region needs. One that is too large is slower to reach.
func firstEntries(squares int) int {
	return 2*maxProbes + int(min(4*math.Pow(1.42, float64(squares)), maxEntries/growth-2*maxProbes))
}

// grown returns the size of the table after a full one. After the largest, it is past the budget.
func grown(entries int) int {
	if entries < maxEntries && entries*growth > maxEntries/growth {
		return maxEntries
	}
	return entries * growth
}

// run asks a question about some free squares of a region, within the budget. What it learns is
// kept, so it loses little by starting again with a larger table, or after a cancellation.
func run[T any](ctx context.Context, memory *budget.Budget, r *region, free uint64, ask func(*search) T) (answer T, err error) {
	end, err := memory.Await(ctx, r.name)
	if err != nil {
		return answer, err
	}
	defer end()
	squares, workers := bits.OnesCount64(r.all), 1
	if bits.OnesCount64(free) >= teamSquares {
		workers = runtime.GOMAXPROCS(0)
	}
	entries := firstEntries(squares)
	if kept, ok := memory.Get(r.name).(*table); ok {
		entries = len(kept.entries)
	}
	for {
		release, err := memory.Reserve(ctx, (entries+entries/growth)*entryBytes+512, squares > MatchSquares)
		if err != nil {
			return answer, err
		}
		t, ok := memory.Take(r.name).(*table)
		if !ok {
			t = new(table)
		}
		if len(t.entries) < entries {
			t = t.resized(entries)
		}
		answer, ok = race(ctx, r, t, workers, ask)
		release()
		memory.Keep(r.name, t)
		if ok {
			return answer, nil
		}
		entries = grown(entries)
		if ctx.Err() != nil {
			return answer, ctx.Err()
		}
	}
}

// race gives all workers the same question, and returns the first answer. They share the work
// through the table. It reports false if the table filled up or ctx ended.
func race[T any](ctx context.Context, r *region, t *table, workers int, ask func(*search) T) (answer T, ok bool) {
	var stop atomic.Bool
	defer context.AfterFunc(ctx, func() { stop.Store(true) })()
	work := func() {
		found := ask(&search{region: r, table: t, stop: &stop, team: workers > 1})
		if stop.CompareAndSwap(false, true) {
			answer, ok = found, true
		}
	}
	var others sync.WaitGroup
	for range workers - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
	return answer, ok
}
