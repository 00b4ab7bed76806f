package search

import (
	"math/bits"
	"sync/atomic"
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
