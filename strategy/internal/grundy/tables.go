// Package grundy keeps the tables of Grundy values that games compute, in bounded memory and for no
// longer than a context allows. A game gives a [Source] of its values, and asks [Cover] for them.
package grundy

import (
	"context"
	"fmt"

	"golang.org/x/sync/semaphore"

	"github.com/nimbot/nimbot/strategy/internal/budget"
	"github.com/nimbot/nimbot/strategy/internal/cache"
)

// maxSize is the largest heap. Only a sequence with a proved period covers it.
const maxSize = 1e18

// A Source computes a sequence of values. It must be comparable, since it keys the cache.
type Source interface {
	// Start returns what is known before any question.
	Start() Sequence
	// Easy is the size up to which work is brief, and so never queues behind hard questions.
	Easy() int64
}

// A Sequence is what is known of one source's values. It never changes.
type Sequence interface {
	Length() int64 // how many values have been computed
	Bytes() int
	Covers(n int64) bool
	// Extended covers n, unless ctx ends or the memory bound comes first.
	Extended(ctx context.Context, n int64) Sequence
}

// Tables computes values and remembers its work. It is safe for concurrent
// use: each caller extends its own copy of a table and then offers it to the rest.
type Tables struct {
	// Budget is the memory of the games that are searched instead.
	Budget *budget.Budget

	cache *cache.Cache[Source, Sequence]
	hard  *semaphore.Weighted
}

// New returns Tables that remember at most the given number of bytes, and hold
// one unit of hard during any long computation.
func New(bytes int, hard *semaphore.Weighted) *Tables {
	return &Tables{budget.New(hard), cache.New[Source](bytes, Sequence.Bytes), hard}
}

// InterruptedError reports that the context ended first.
type InterruptedError struct {
	Reached int64 // how many values had been computed
	Err     error // the context's error
}

func (e *InterruptedError) Error() string { return e.Err.Error() }

// FullError reports a size beyond the values that fit in memory, with no period to reach it.
type FullError struct {
	Max int64 // the largest size that fits
}

func (e *FullError) Error() string { return fmt.Sprintf("no room for values past size %d", e.Max) }

// Known returns what has been computed from a source.
func (ts *Tables) Known(r Source) Sequence {
	if s := ts.cache.Get(r); s != nil {
		return s
	}
	return ts.keep(r, r.Start())
}

// keep offers s to other callers, and returns it.
func (ts *Tables) keep(r Source, s Sequence) Sequence {
	ts.cache.Offer(r, s, func(old Sequence) bool { return ahead(s, old) })
	return s
}

// ahead reports whether a knows more than b.
func ahead(a, b Sequence) bool {
	return !b.Covers(maxSize) && (a.Covers(maxSize) || a.Length() > b.Length())
}

// Cover returns a sequence that covers n, of the type that r makes. Interrupted work is kept too, so
// asking again goes on from there.
func Cover[S Sequence](ctx context.Context, ts *Tables, r Source, n int64) (none S, err error) {
	s := ts.Known(r)
	easy := min(n, r.Easy())
	if !s.Covers(easy) {
		s = ts.keep(r, s.Extended(ctx, easy))
	}
	if !s.Covers(n) && ts.hard.Acquire(ctx, 1) == nil {
		defer ts.hard.Release(1)
		if latest := ts.cache.Get(r); latest != nil && ahead(latest, s) { // made during the wait
			s = latest
		}
		if !s.Covers(n) {
			s = ts.keep(r, s.Extended(ctx, n))
		}
	}
	switch {
	case s.Covers(n):
		return s.(S), nil
	case ctx.Err() != nil:
		return none, &InterruptedError{Reached: s.Length(), Err: ctx.Err()}
	}
	return none, &FullError{s.Length() - 1}
}

// Failed returns the first error of some values that search as they are asked. After one, their
// answers mean nothing.
func Failed(values any) error {
	if f, ok := values.(interface{ first() error }); ok {
		return f.first()
	}
	return nil
}

// A Failure is part of such values.
type Failure struct{ err error }

func (f *Failure) first() error { return f.err }

// Note keeps an error, and reports whether there has been any.
func (f *Failure) Note(err error) bool {
	if f.err == nil {
		f.err = err
	}
	return f.err != nil
}
