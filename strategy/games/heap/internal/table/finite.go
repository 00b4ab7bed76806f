// Package table computes the Grundy values of heaps and proves their periods: for a finite [Set] of takes,
// an [Infinite] one, an octal [Code] and a [Repeating] one.
package table

import (
	"context"
	"encoding/binary"

	"github.com/nimbot/nimbot/strategy/internal/grundy"
)

// A Span holds a subtraction game's values for consecutive sizes.
type Span struct {
	takes  takes
	from   int64
	values []value
}

// Value returns the Grundy value of a size in the span.
func (s *Span) Value(size int64) int64 { return int64(s.values[size-s.from]) }

// Below returns the values of the sizes in the span that are below one of them. They must not be changed.
func (s *Span) Below(size int64) []uint16 { return s.values[:size-s.from] }

// Takes returns the takes, ascending, at least up to the span's last size. They must not be changed.
func (s *Span) Takes() []int64 { return s.takes }

// Easy is largest for a finite set: under the others a value costs more the larger its heap.
func (Set) Easy() int64       { return 64 * chunk }
func (Infinite) Easy() int64  { return 12 * chunk }
func (Code) Easy() int64      { return 12 * chunk }
func (Repeating) Easy() int64 { return 12 * chunk }

// A Set is a finite set of takes, ascending, two bytes each: a slice would not be comparable.
type Set string

// NewSet returns the set of some ascending takes, each below 65,536.
func NewSet(takes []int64) Set {
	var set []byte
	for _, take := range takes {
		set = binary.BigEndian.AppendUint16(set, uint16(take))
	}
	return Set(set)
}

// Len returns the number of takes.
func (s Set) Len() int { return len(s) / 2 }

// At returns take i, counting from 0.
func (s Set) At(i int) int64 { return int64(s[2*i])<<8 | int64(s[2*i+1]) }

func (s Set) Start() grundy.Sequence {
	t := make(takes, s.Len())
	for i := range t {
		t[i] = s.At(i)
	}
	return newTable(t)
}

// OfFinite returns the values of the sizes from lo to hi. Its memory grows with hi-lo.
func OfFinite(ctx context.Context, ts *grundy.Tables, set Set, lo, hi int64) (*Span, error) {
	t := ts.Known(set).(*table)
	if hi < chunk {
		return t.head, nil
	}
	t, err := grundy.Cover[*table](ctx, ts, set, lo)
	if err != nil {
		return nil, err
	}
	values, err := t.replay(ctx, lo, int(hi-lo+1))
	if err != nil {
		return nil, &grundy.InterruptedError{Reached: t.scanned, Err: err}
	}
	return &Span{takes: t.takes, from: lo, values: values[t.takes.width():]}, nil
}

// PeriodOfFinite returns the least preperiod and period of a set's values, or a period of 0 if the
// first within values hold no proof: a window as long as the largest take that occurs twice.
func PeriodOfFinite(ctx context.Context, ts *grundy.Tables, set Set, within int64) (preperiod, period int64, err error) {
	// The anchor passes both the preperiod and the period by 2*within at the
	// latest, and then recurs in less than within.
	t, err := grundy.Cover[*table](ctx, ts, set, 3*within+chunk)
	if err != nil {
		return 0, 0, err
	}
	if t.period == 0 || t.period > within {
		return 0, 0, nil
	}
	preperiod, err = t.preperiod(ctx)
	if err != nil {
		return 0, 0, &grundy.InterruptedError{Reached: t.scanned, Err: err}
	}
	if preperiod+t.period+int64(t.takes.width()) > within {
		return 0, 0, nil
	}
	return preperiod, t.period, nil
}
