package octal

import (
	"context"
	"slices"
)

// These bound a repeating code's table. With splits, finding the moves on one heap takes time
// that grows with the square of its size.
const (
	maxRepeatingLen      = 1 << 20
	maxRepeatingSplitLen = 1 << 16
	maxRepeatingValue    = 1 << 21
)

// Repeating is a rule with a Cycle, as the source of its values.
type Repeating Rule

// Start returns a table that knows no value.
func (c Repeating) Start() *Repeated {
	return &Repeated{rule: Rule(c), reached: make([]valueSet, c.Cycle), room: 1}
}

func (c Repeating) Limits() (easy, most int64) {
	if Rule(c).Splits() {
		return easySize, maxRepeatingSplitLen - 1
	}
	return easySize, maxRepeatingLen - 1
}

// A Repeated is the first values of a repeating code.
//
// Whatever a repeated digit lets a heap leave, a heap one cycle larger can leave too. So each
// remainder of the size keeps a growing set of values, and a heap adds only one cycle of takes to it.
type Repeated struct {
	Values[int32]
	rule    Rule
	reached []valueSet // by the size modulo the cycle's length
	room    int        // a power of 2 above every value, and so above every XOR of two
}

// A valueSet tells for each value whether a move reaches it.
type valueSet struct {
	has []bool
	mex int
}

// Bytes estimates the memory that t holds.
func (t *Repeated) Bytes() int { return overhead + 4*cap(t.values) + len(t.reached)*t.room }

func (t *Repeated) Extend(ctx context.Context, n int64) *Repeated {
	next := &Repeated{Values[int32]{values: slices.Clip(t.values)}, t.rule, slices.Clone(t.reached), t.room}
	for i := range next.reached {
		next.reached[i].has = slices.Clone(next.reached[i].has)
	}
	var byHead []int32 // for each value, 1 + the last size on which a take of the head reached it
	head := len(t.rule.Digits) - int(t.rule.Cycle)
	for size := len(t.values); int64(size) <= n && next.room <= maxRepeatingValue && ctx.Err() == nil; size++ {
		set := &next.reached[size%len(next.reached)]
		set.has = append(set.has, make([]bool, next.room+1-len(set.has))...)
		byHead = append(byHead, make([]int32, next.room+1-len(byHead))...)
		for take := range min(size+1, len(t.rule.Digits)) {
			if digit := t.rule.Digit(int64(take)); take < head {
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
