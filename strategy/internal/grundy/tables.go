package grundy

import (
	"context"
	"slices"

	"github.com/nimbot/nimbot/strategy/game"
)

// Tables computes values and remembers its work. It is safe for concurrent
// use, and callers never wait for one another: each extends its own copy of a
// table and then offers it to the rest.
type Tables struct{ cache *cache }

// New returns Tables that remember at most the given number of bytes.
func New(bytes int) *Tables { return &Tables{cache: newCache(bytes)} }

// InterruptedError reports that the context ended first.
type InterruptedError struct {
	Reached int64 // how many values had been computed
	Err     error // the context's error
}

func (e *InterruptedError) Error() string { return e.Err.Error() }

// Range returns a View of the sizes from lo to hi. Its memory grows with hi-lo.
func (ts *Tables) Range(ctx context.Context, rule game.Rule, lo, hi int64) (View, error) {
	if k, ok := closedForm(rule); ok {
		return k, nil
	}
	return ts.span(ctx, rule, ts.table(rule), lo, hi)
}

// Near returns a View of a board and all that is within two moves of it.
func (ts *Tables) Near(ctx context.Context, b game.Board) (View, error) {
	if k, ok := closedForm(b.Rule); ok {
		return k, nil
	}
	t := ts.table(b.Rule)
	return ts.span(ctx, b.Rule, t, max(0, b.Size-2*int64(t.takes.width())), b.Size)
}

// Period returns the least preperiod and period of a rule's values, or a period
// of 0 if the first within values hold no proof: a window as long as the largest
// take that occurs twice.
func (ts *Tables) Period(ctx context.Context, rule game.Rule, within int64) (preperiod, period int64, err error) {
	if rule.Kind() == game.Nim {
		return 0, 0, nil
	}
	if k, ok := rule.UpTo(); ok {
		return 0, k + 1, nil
	}
	// The anchor passes both the preperiod and the period by 2*within at the
	// latest, and then recurs in less than within.
	t, err := ts.extend(ctx, rule, ts.table(rule), 3*min(max(within, 0), game.MaxSize)+chunk)
	if err != nil || t.period == 0 || t.period > within {
		return 0, 0, err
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
	t, err := ts.extend(ctx, rule, t, lo)
	if err != nil {
		return nil, err
	}
	values, err := t.replay(ctx, lo, int(hi-lo+1))
	if err != nil {
		return nil, &InterruptedError{Reached: t.scanned, Err: err}
	}
	return &span{takes: t.takes, from: lo, values: values[t.takes.width():]}, nil
}

func (ts *Tables) table(rule game.Rule) *table {
	t, ok := ts.cache.get(rule)
	if !ok {
		t = newTable(slices.Collect(rule.Takes(game.MaxSize)))
		ts.cache.put(rule, t)
	}
	return t
}

// extend returns a table that covers n. Interrupted work is kept too, so
// asking again goes on from there.
func (ts *Tables) extend(ctx context.Context, rule game.Rule, t *table, n int64) (*table, error) {
	if t.covers(n) {
		return t, nil
	}
	t = t.scan(ctx, n)
	ts.cache.put(rule, t)
	if !t.covers(n) {
		return nil, &InterruptedError{Reached: t.scanned, Err: ctx.Err()}
	}
	return t, nil
}
