package table

import (
	"context"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/strategy/games/heap/internal/octal"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
)

// A Code is an octal game, or Grundy's game.
type Code octal.Rule

func (c Code) Start() grundy.Sequence { return coded{octal.New(octal.Rule(c))} }

// OfOctal returns a table that covers the sizes up to hi.
func OfOctal(ctx context.Context, ts *grundy.Tables, code Code, hi int64) (*octal.Table, error) {
	if code.Unequal && hi >= octal.MaxLen { // no period will come to help
		return nil, &grundy.FullError{Max: octal.MaxLen - 1}
	}
	c, err := grundy.Cover[coded](ctx, ts, code, hi)
	return c.Table, err
}

// coded is what is known of a Code's values.
type coded struct{ *octal.Table }

func (c coded) Length() int64 { return c.Len() }
func (c coded) Bytes() int    { return c.Table.Bytes() + chunk }

func (c coded) Extended(ctx context.Context, n int64) grundy.Sequence { return coded{c.Extend(ctx, n)} }

// These bound a repeating code's table. With splits, finding the moves on one heap takes time
// that grows with the square of its size.
const (
	maxRepeatingLen      = 1 << 20
	maxRepeatingSplitLen = 1 << 16
	maxRepeatingValue    = 1 << 21
)

// A Repeating is an octal code without an end: the digits of Head, from the one before the
// point, and then those of Cycle for ever.
type Repeating struct{ Head, Cycle string }

// Digit returns the digit of a take, and 0 for a negative one.
func (c Repeating) Digit(take int64) uint8 {
	switch head := int64(len(c.Head)); {
	case take < 0:
		return 0
	case take < head:
		return c.Head[take] - '0'
	default:
		return c.Cycle[(take-head)%int64(len(c.Cycle))] - '0'
	}
}

// OfRepeating returns the values of the sizes from 0 to at least hi. The caller must not change them.
func OfRepeating(ctx context.Context, ts *grundy.Tables, code Repeating, hi int64) ([]int32, error) {
	limit := int64(maxRepeatingLen)
	if strings.ContainsAny(code.Head+code.Cycle, "4567") {
		limit = maxRepeatingSplitLen
	}
	if hi >= limit {
		return nil, &grundy.FullError{Max: limit - 1}
	}
	t, err := grundy.Cover[*repeated](ctx, ts, code, hi)
	if err != nil {
		return nil, err
	}
	return t.values, nil
}

func (c Repeating) Start() grundy.Sequence {
	return &repeated{code: c, reached: make([]valueSet, len(c.Cycle)), room: 1}
}

// A repeated is the first values of a repeating code.
//
// Whatever a repeated digit lets a heap leave, a heap one cycle larger can leave too. So each
// remainder of the size keeps a growing set of values, and a heap adds only one cycle of takes to it.
type repeated struct {
	code    Repeating
	values  []int32
	reached []valueSet // by the size modulo the cycle's length
	room    int        // a power of 2 above every value, and so above every XOR of two
}

// A valueSet tells for each value whether a move reaches it.
type valueSet struct {
	has []bool
	mex int
}

func (t *repeated) Length() int64       { return int64(len(t.values)) }
func (t *repeated) Covers(n int64) bool { return n < t.Length() }
func (t *repeated) Bytes() int          { return 4*cap(t.values) + len(t.reached)*t.room + chunk }

func (t *repeated) Extended(ctx context.Context, n int64) grundy.Sequence {
	next := &repeated{t.code, slices.Clip(t.values), slices.Clone(t.reached), t.room}
	for i := range next.reached {
		next.reached[i].has = slices.Clone(next.reached[i].has)
	}
	var byHead []int32 // for each value, 1 + the last size on which a take of the head reached it
	head := len(t.code.Head)
	for size := len(t.values); int64(size) <= n && next.room <= maxRepeatingValue && ctx.Err() == nil; size++ {
		set := &next.reached[size%len(next.reached)]
		set.has = append(set.has, make([]bool, next.room+1-len(set.has))...)
		byHead = append(byHead, make([]int32, next.room+1-len(byHead))...)
		for take := range min(size+1, head+len(t.code.Cycle)) {
			if digit := t.code.Digit(int64(take)); take < head {
				markLeft(byHead, int32(size+1), next.values, digit, size-take)
			} else {
				markLeft(set.has, true, next.values, digit, size-take)
			}
		}
		for set.has[set.mex] {
			set.mex++
		}
		v := set.mex
		for set.has[v] || byHead[v] == int32(size+1) {
			v++
		}
		if next.values = append(next.values, int32(v)); v == next.room {
			next.room *= 2
		}
	}
	return next
}

// markLeft marks the value of each way in which a digit may leave rest tokens.
func markLeft[M bool | int32](marks []M, mark M, values []int32, digit uint8, rest int) {
	const leaveNone, leaveOne, leaveTwo = 1, 2, 4
	if rest == 0 && digit&leaveNone != 0 {
		marks[0] = mark
	}
	if rest > 0 && digit&leaveOne != 0 {
		marks[values[rest]] = mark
	}
	if digit&leaveTwo != 0 {
		for part := 1; part <= rest/2; part++ {
			marks[values[part]^values[rest-part]] = mark
		}
	}
}
