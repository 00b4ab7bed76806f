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

// A table is what is known of the parts of one region. Its workers share it without a lock:
// an entry never changes its key, and only ever rules more values out.
type table struct{ entries []entry }

type entry struct {
	key   atomic.Uint64
	facts atomic.Uint64 // bit k says that the value is not k
}

const (
	entryBytes = 16
	maxProbes  = 64 // a table is full when a key is this far from a free entry

	anyValue = 1<<(maxValue+1) - 1
	busy     = 1 << 63 // among the facts: a worker is searching the part
)

func (t *table) Bytes() int { return 256 + len(t.entries)*entryBytes }

// possible returns a bit for each value that is not ruled out.
func (e *entry) possible() uint64 { return anyValue &^ e.facts.Load() }

func (t *table) home(key uint64) int {
	key *= 0x9e3779b97f4a7c15
	i, _ := bits.Mul64((key^key>>32)*0x9e3779b97f4a7c15, uint64(len(t.entries)-maxProbes))
	return int(i)
}

// facts returns what is known of a key.
func (t *table) facts(key uint64) uint64 { return t.factsFrom(t.home(key), key) }

func (t *table) factsFrom(home int, key uint64) uint64 {
	if key == lost {
		return anyValue &^ 1
	}
	run := t.entries[home:][:maxProbes]
	for i := range run {
		switch run[i].key.Load() {
		case key:
			return run[i].facts.Load()
		case 0:
			return 0
		}
	}
	return 0
}

// entry finds or adds the entry of a key. It returns nil if the table is full.
func (t *table) entry(key uint64) *entry {
	run := t.entries[t.home(key):][:maxProbes]
	for i := range run {
		e := &run[i]
		if held := e.key.Load(); held == key || held == 0 && (e.key.CompareAndSwap(0, key) || e.key.Load() == key) {
			return e
		}
	}
	return nil
}

// resized returns a table of a number of entries that knows what t does.
func (t *table) resized(entries int) *table {
	next := &table{make([]entry, entries)}
	// A fresh page faults when it is read, and again when it is written. Writing first saves one.
	for i := 0; i < entries; i += 4096 / entryBytes {
		next.entries[i].key.Store(0)
	}
	for i := range t.entries {
		if old := &t.entries[i]; old.facts.Load() != 0 {
			if e := next.entry(old.key.Load()); e != nil {
				e.facts.Store(old.facts.Load())
			}
		}
	}
	return next
}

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
