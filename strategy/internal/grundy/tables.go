// Package grundy keeps the tables of Grundy values that games compute, in bounded memory and for no
// longer than a context allows. A game gives a [Source] of its values, and asks [Cover] for them.
package grundy

import (
	"cmp"
	"context"
	"fmt"

	"golang.org/x/sync/semaphore"

	"github.com/nimbot/nimbot/strategy/internal/budget"
	"github.com/nimbot/nimbot/strategy/internal/cache"
)

// A Source computes a sequence of values. It must be comparable, since it keys the cache.
type Source[S any] interface {
	// Start returns what is known before any question.
	Start() S
	// Limits gives the size up to which work is brief, and so never queues behind hard questions,
	// and the size beyond which it is refused untried.
	Limits() (easy, most int64)
}

// A Sequence is what is known of one source's values. It never changes.
type Sequence[S any] interface {
	measured
	// Extend returns one that is longer than n, unless ctx ends or the memory bound comes first.
	Extend(ctx context.Context, n int64) S
}

type measured interface {
	Length() int64 // how many values are known: [math.MaxInt64] once a period is proved
	Bytes() int
}

// A Period says that G(n+Length) = G(n) for every n from Preperiod on. Both
// numbers are the least for which that holds. The zero Period is none.
type Period struct{ Preperiod, Length int64 }

// Tables computes values and remembers its work. It is safe for concurrent
// use: each caller extends its own copy of a table and then offers it to the rest.
type Tables struct {
	// Budget is the memory of the games that are searched instead.
	Budget *budget.Budget

	cache *cache.Cache[any, measured] // by Source
	hard  *semaphore.Weighted
}

// New returns Tables that remember at most the given number of bytes, and hold
// one unit of hard during any long computation.
func New(bytes int, hard *semaphore.Weighted) *Tables {
	return &Tables{budget.New(hard), cache.New[any](bytes, measured.Bytes), hard}
}

// A ShortError reports that the values stop short of the size that was asked for.
type ShortError struct {
	Length int64 // how many had been computed, or fit in memory
	Err    error // the context's, or [budget.ErrTooLarge]
}

func (e *ShortError) Error() string { return fmt.Sprintf("%v after %d values", e.Err, e.Length) }

// Known returns what has been computed from a source.
func Known[S Sequence[S]](ts *Tables, r Source[S]) S {
	if s, ok := ts.cache.Get(r).(S); ok {
		return s
	}
	return keep(ts, r, r.Start())
}

// keep offers s to other callers, and returns it.
func keep[S Sequence[S]](ts *Tables, r Source[S], s S) S {
	ts.cache.Offer(r, s, func(old measured) bool { return s.Length() > old.Length() })
	return s
}

// Cover returns a sequence that has the value of size n, or else a shorter one and a [*ShortError].
// Interrupted work is kept too, so asking again goes on from there.
func Cover[S Sequence[S]](ctx context.Context, ts *Tables, r Source[S], n int64) (S, error) {
	s := Known(ts, r)
	easy, most := r.Limits()
	if n > most {
		return s, &ShortError{most + 1, budget.ErrTooLarge}
	}
	if easy = min(n, easy); s.Length() <= easy {
		s = keep(ts, r, s.Extend(ctx, easy))
	}
	if s.Length() <= n && ts.hard.Acquire(ctx, 1) == nil {
		defer ts.hard.Release(1)
		if latest := Known(ts, r); latest.Length() > s.Length() { // made during the wait
			s = latest
		}
		if s.Length() <= n {
			s = keep(ts, r, s.Extend(ctx, n))
		}
	}
	if s.Length() <= n {
		return s, &ShortError{s.Length(), cmp.Or(ctx.Err(), budget.ErrTooLarge)}
	}
	return s, nil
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
	f.err = cmp.Or(f.err, err)
	return f.err != nil
}
