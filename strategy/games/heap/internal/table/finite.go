// Package table computes the Grundy values of subtraction games: for an [Infinite] set of takes,
// and for a finite [Set], whose period it also proves.
package table

import (
	"context"
	"encoding/binary"
	"math"

	"github.com/nimbot/nimbot/strategy/internal/grundy"
)

// A Span holds a subtraction game's values for consecutive sizes. It must not be changed.
type Span struct {
	Takes  []int64 // ascending, at least up to the last size
	From   int64   // the first size
	Values []value
}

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

func (Set) Limits() (easy, most int64) { return 64 * chunk, math.MaxInt64 }

func (s Set) Start() *Table {
	t := make(takes, s.Len())
	for i := range t {
		t[i] = s.At(i)
	}
	return newTable(t)
}

// OfFinite returns the values of the sizes from lo to hi. Its memory grows with hi-lo.
func OfFinite(ctx context.Context, ts *grundy.Tables, set Set, lo, hi int64) (*Span, error) {
	if hi < chunk {
		return grundy.Known(ts, set).head, nil
	}
	t, err := grundy.Cover(ctx, ts, set, lo)
	if err != nil {
		return nil, err
	}
	return &Span{t.takes, lo, t.replay(ctx, lo, int(hi-lo+1))[t.takes.width():]}, t.interrupted(ctx)
}

// PeriodOfFinite returns the period of a set's values, if the first within of them
// hold a proof: a window as long as the largest take that occurs twice.
func PeriodOfFinite(ctx context.Context, ts *grundy.Tables, set Set, within int64) (none grundy.Period, err error) {
	// The anchor passes both the preperiod and the period by 2*within at the
	// latest, and then recurs in less than within.
	t, err := grundy.Cover(ctx, ts, set, 3*within+chunk)
	if err != nil || t.period == 0 || t.period > within {
		return none, err
	}
	p := grundy.Period{Preperiod: t.preperiod(ctx), Length: t.period}
	if err := t.interrupted(ctx); err != nil || p.Preperiod+p.Length+int64(t.takes.width()) > within {
		return none, err
	}
	return p, nil
}
