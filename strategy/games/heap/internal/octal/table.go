// Package octal computes the Grundy values of splitting games, exactly, and
// proves their periods.
//
// Make a [Table] with [New], and extend it as far as a question needs.
//
// # Sparse space
//
// A board of n tokens has about n/2 splits, so trying them all takes quadratic time. Most can be skipped:
//
//  1. A bit mask sorts values into common ones and rare ones. Two common parts sum to a rare
//     value, so every split with a common value has a rare part.
//  2. The splits with a rare part therefore give the least common value that no move reaches.
//  3. That is the mex if every rare value below it is reached. The other splits are searched
//     until all of those are found, or to the end, when the size is a new rare one.
//
// This is exact for any mask, and never assumes that the rare sizes have run out. If even the
// best mask leaves over a quarter of the sizes rare, every split is tried.
package octal

import (
	"context"
	"slices"
)

// MaxLen is the most values that a Table holds. It is enough to prove that
// octal 0.354 has period 1,180 from size 10,061,916.
const MaxLen = 20 << 20

// lookEvery is how many stored values a pass reads between looks at the context.
const lookEvery = 1 << 16

type value = uint16

const (
	valueBytes = 2
	valueLimit = 1 << (8 * valueBytes) // the least number that is too large for a value
)

// A Rule is an octal game, or Grundy's game.
type Rule struct {
	// Digits is the code without its point or trailing zeros: "077" for 0.77.
	Digits string
	// Unequal forbids equal parts. With Digits "4", that is Grundy's game.
	Unequal bool
}

// The bits of a digit, which say what its take may leave.
const (
	leaveNone = 1 << iota
	leaveOne
	leaveTwo
)

// takes lists the numbers of tokens whose digit has the given bit.
func (r Rule) takes(leave byte) []int {
	var takes []int
	for take, digit := range []byte(r.Digits) {
		if (digit-'0')&leave != 0 {
			takes = append(takes, take)
		}
	}
	return takes
}

// A Table is what is known of one rule. It never changes, so it is safe to share.
type Table struct {
	rule   Rule
	values []value

	// No fewer values than proofLen can prove a period. Once there is one, that
	// many do.
	proofLen  int
	preperiod int
	period    int // 0 until proved
}

// New returns a Table that knows only the empty board.
func New(rule Rule) *Table { return &Table{rule: rule, values: []value{0}} }

// Extend returns a Table that covers the sizes up to n. It stops short, with
// all that it learnt, when ctx ends, at MaxLen, or before a value above 65,535.
// It copies t, so a few long steps cost less than many short ones.
func (t *Table) Extend(ctx context.Context, n int64) *Table {
	if t.Covers(n) {
		return t
	}
	s := newSolver(t.rule, len(t.values))
	for chunk := range slices.Chunk(t.values, lookEvery) {
		if ctx.Err() != nil {
			return t
		}
		s.load(chunk)
	}
	next := *t
	for ctx.Err() == nil {
		if !t.rule.Unequal && len(s.values) >= next.proofLen {
			next.prove(ctx, s.values)
		}
		if next.period != 0 || int64(len(s.values)) > min(n, MaxLen-1) || !s.step() {
			break
		}
	}
	next.values = slices.Clone(s.values) // drops the room for growth
	return &next
}

// Len is the number of values computed: those of the sizes below it.
func (t *Table) Len() int64 { return int64(len(t.values)) }

// Bytes estimates the memory that t holds.
func (t *Table) Bytes() int {
	const header = 96 // the struct and its rule
	return header + cap(t.values)*valueBytes
}

// Covers reports whether the value of size n is known.
func (t *Table) Covers(n int64) bool { return t.period != 0 || n < t.Len() }

// Value returns the value of size n, which t must cover.
func (t *Table) Value(n int64) int64 {
	if n >= t.Len() {
		n = int64(t.preperiod) + (n-int64(t.preperiod))%int64(t.period)
	}
	return int64(t.values[n])
}

// Period returns the least preperiod and period, if they have been proved.
func (t *Table) Period() (preperiod, period int64, proved bool) {
	return int64(t.preperiod), int64(t.period), t.period != 0
}

// ProofLen is the fewest values that prove the period, or 0 if it is not proved.
func (t *Table) ProofLen() int64 {
	if t.period == 0 {
		return 0
	}
	return int64(t.proofLen)
}

// prove applies Guy and Smith's test: a period p that starts at s ≥ 1 holds for
// ever if it holds for the first 2(s+p)+k values, k being the largest take.
//
// More values can only raise the least s+p that fits them, so a failed test
// tells how many are needed before the next can pass.
func (t *Table) prove(ctx context.Context, values []value) {
	start, period, ok := earliestRepeat(ctx, values)
	if !ok {
		return
	}
	t.proofLen = 2*(max(start, 1)+period) + len(t.rule.Digits) - 1
	if len(values) >= t.proofLen {
		t.preperiod, t.period = start, period
	}
}

// earliestRepeat finds the period that holds from start to the end of values
// with the least max(start, 1)+period. It is the Z algorithm, run backwards,
// and fails only if ctx ends.
func earliestRepeat(ctx context.Context, values []value) (start, period int, ok bool) {
	n := len(values)
	start, period = 0, n
	// matched[p] counts the final values that equal those p before them.
	matched := make([]int32, n)
	lead, reach := 0, 0 // the p with the greatest p+matched[p], and that sum
	for p := 1; p < max(start, 1)+period && p < n; p++ {
		if p%lookEvery == 0 && ctx.Err() != nil {
			return 0, 0, false
		}
		run := 0
		if p < reach {
			run = min(int(matched[p-lead]), reach-p)
		}
		for p+run < n && values[n-1-run] == values[n-1-run-p] {
			run++
		}
		matched[p] = int32(run)
		if p+run > reach {
			lead, reach = p, p+run
		}
		if from := n - p - run; max(from, 1)+p < max(start, 1)+period {
			start, period = from, p
		}
	}
	return start, period, true
}
