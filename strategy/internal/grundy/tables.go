package grundy

import (
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/semaphore"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/cache"
	"github.com/nimbot/nimbot/strategy/internal/octal"
)

// Work up to these sizes is brief, and never queues behind hard questions.
const (
	easySubtraction = 64 * chunk
	easyOther       = 12 * chunk // a value costs more the larger its board
)

// A sequence is what is known of one rule's values. It never changes.
type sequence interface {
	length() int64 // how many values have been computed
	bytes() int
	covers(n int64) bool
	// extended covers n, unless ctx ends or the memory bound comes first.
	extended(ctx context.Context, n int64) sequence
}

// Tables computes values and remembers its work. It is safe for concurrent
// use: each caller extends its own copy of a table and then offers it to the rest.
type Tables struct {
	cache *cache.Cache[game.Rule, sequence]
	hard  *semaphore.Weighted
}

// New returns Tables that remember at most the given number of bytes, and hold
// one unit of hard during any long computation.
func New(bytes int, hard *semaphore.Weighted) *Tables {
	return &Tables{cache.New[game.Rule](bytes, sequence.bytes), hard}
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

// Range returns a View of the sizes from lo to hi. Its memory grows with hi-lo.
func (ts *Tables) Range(ctx context.Context, rule game.Rule, lo, hi int64) (View, error) {
	if k, ok := closedForm(rule); ok {
		return k, nil
	}
	if rule.Kind() == game.Subtraction {
		return ts.span(ctx, rule, ts.table(rule), lo, hi)
	}
	switch { // no period will come to help these
	case rule.Infinite() && hi >= maxInfiniteLen:
		return nil, &FullError{maxInfiniteLen - 1}
	case rule.Kind() == game.Grundy && hi >= octal.MaxLen:
		return nil, &FullError{octal.MaxLen - 1}
	}
	s, err := ts.extend(ctx, rule, ts.sequence(rule), hi)
	if err != nil {
		return nil, err
	}
	return s.(View), nil
}

// Near returns a View of a board and all that is within two moves of it.
func (ts *Tables) Near(ctx context.Context, b game.Board) (View, error) {
	if _, ok := closedForm(b.Rule); ok || b.Rule.Kind() != game.Subtraction {
		return ts.Range(ctx, b.Rule, 0, b.Size)
	}
	t := ts.table(b.Rule)
	return ts.span(ctx, b.Rule, t, max(0, b.Size-2*int64(t.takes.width())), b.Size)
}

// Period returns the least preperiod and period of a rule's values, or a period
// of 0 if the first within values hold no proof.
func (ts *Tables) Period(ctx context.Context, rule game.Rule, within int64) (preperiod, period int64, err error) {
	within = min(max(within, 0), game.MaxSize)
	switch k, ok := rule.UpTo(); {
	case ok:
		return 0, k + 1, nil
	case rule.Kind() == game.Subtraction:
		return ts.windowPeriod(ctx, rule, within)
	case rule.Kind() != game.Octal:
		return 0, 0, nil
	}
	s, err := ts.extend(ctx, rule, ts.sequence(rule), max(within-1, 0))
	if err != nil {
		return 0, 0, err
	}
	t := s.(coded)
	if preperiod, period, proved := t.Period(); proved && t.ProofLen() <= within {
		return preperiod, period, nil
	}
	return 0, 0, nil
}

// windowPeriod is Period for a finite set, whose proof is a window as long as
// the largest take that occurs twice.
func (ts *Tables) windowPeriod(ctx context.Context, rule game.Rule, within int64) (preperiod, period int64, err error) {
	// The anchor passes both the preperiod and the period by 2*within at the
	// latest, and then recurs in less than within.
	s, err := ts.extend(ctx, rule, ts.table(rule), 3*within+chunk)
	if err != nil {
		return 0, 0, err
	}
	t := s.(*table)
	if t.period == 0 || t.period > within {
		return 0, 0, nil
	}
	preperiod, err = t.preperiod(ctx)
	if err != nil {
		return 0, 0, &InterruptedError{Reached: t.scanned, Err: err}
	}
	if preperiod+t.period+int64(t.takes.width()) > within {
		return 0, 0, nil
	}
	return preperiod, t.period, nil
}

func closedForm(rule game.Rule) (upTo, bool) {
	if rule.Kind() == game.Nim {
		return upTo(game.MaxSize), true
	}
	k, ok := rule.UpTo()
	return upTo(min(k, game.MaxSize)), ok
}

func (ts *Tables) span(ctx context.Context, rule game.Rule, t *table, lo, hi int64) (View, error) {
	if hi < chunk {
		return t.head, nil
	}
	s, err := ts.extend(ctx, rule, t, lo)
	if err != nil {
		return nil, err
	}
	t = s.(*table)
	values, err := t.replay(ctx, lo, int(hi-lo+1))
	if err != nil {
		return nil, &InterruptedError{Reached: t.scanned, Err: err}
	}
	return &span{takes: t.takes, from: lo, values: values[t.takes.width():]}, nil
}

// table returns the sequence of a finite set.
func (ts *Tables) table(rule game.Rule) *table { return ts.sequence(rule).(*table) }

func (ts *Tables) sequence(rule game.Rule) sequence {
	s := ts.cache.Get(rule)
	switch {
	case s != nil:
		return s
	case rule.Infinite():
		return &infinite{rule: rule}
	case rule.Digits() != "":
		return newCoded(rule)
	}
	return ts.keep(rule, newTable(slices.Collect(rule.Takes(game.MaxSize))))
}

// keep offers s to other callers, and returns it.
func (ts *Tables) keep(rule game.Rule, s sequence) sequence {
	ts.cache.Offer(rule, s, func(old sequence) bool { return ahead(s, old) })
	return s
}

// ahead reports whether a knows more than b.
func ahead(a, b sequence) bool {
	return !b.covers(game.MaxSize) && (a.covers(game.MaxSize) || a.length() > b.length())
}

// extend returns a sequence that covers n. Interrupted work is kept too, so
// asking again goes on from there.
func (ts *Tables) extend(ctx context.Context, rule game.Rule, s sequence, n int64) (sequence, error) {
	easy := min(n, easyOther)
	if rule.Kind() == game.Subtraction {
		easy = min(n, easySubtraction)
	}
	if !s.covers(easy) {
		s = ts.keep(rule, s.extended(ctx, easy))
	}
	if !s.covers(n) && ts.hard.Acquire(ctx, 1) == nil {
		defer ts.hard.Release(1)
		if latest := ts.cache.Get(rule); latest != nil && ahead(latest, s) { // made during the wait
			s = latest
		}
		if !s.covers(n) {
			s = ts.keep(rule, s.extended(ctx, n))
		}
	}
	switch {
	case s.covers(n):
		return s, nil
	case ctx.Err() != nil:
		return nil, &InterruptedError{Reached: s.length(), Err: ctx.Err()}
	}
	return nil, &FullError{s.length() - 1}
}
