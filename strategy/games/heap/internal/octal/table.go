// Package octal computes the Grundy values of splitting games, exactly, and
// proves their periods.
//
// Make a [Table] with [Rule.Start], and extend it as far as a question needs.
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
	"math"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/strategy/internal/grundy"
)

// MaxLen is the most values that a Table holds. It is enough to prove that
// octal 0.354 has period 1,180 from size 10,061,916.
const MaxLen = 20 << 20

const (
	easySize  = 12 << 10 // up to this size, values take only a moment
	lookEvery = 1 << 16  // how many stored values a pass reads between looks at the context
	overhead  = 1 << 10  // the bytes that it costs to keep a table, beside its values
)

type value = uint16

const (
	valueBytes = 2
	valueLimit = 1 << (8 * valueBytes) // the least number that is too large for a value
)

// A Rule is an octal game, or Grundy's game. It is the source of a [Table], unless it has a Cycle: see [Repeating].
type Rule struct {
	// Digits is the code without its point or trailing zeros: "077" for 0.77.
	Digits string
	// Cycle is how many of the last digits repeat for ever.
	Cycle int64
	// Unequal forbids equal parts. With Digits "4", that is Grundy's game.
	Unequal bool
}

// Digit returns the digit of a take, and 0 for a negative one.
func (r Rule) Digit(take int64) uint8 {
	written := int64(len(r.Digits))
	if take >= written && r.Cycle > 0 {
		take = written - r.Cycle + (take-written)%r.Cycle
	}
	if take < 0 || take >= written {
		return 0
	}
	return r.Digits[take] - '0'
}

// Splits reports whether a move can turn one heap into two.
func (r Rule) Splits() bool { return strings.ContainsAny(r.Digits, "4567") }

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

// Values are the first values of a rule, and the period that gives the rest, once it is proved.
type Values[V uint16 | int32] struct {
	Period grundy.Period
	values []V
}

// Length is the number of sizes whose values are known.
func (t *Values[V]) Length() int64 {
	if t.Period.Length != 0 {
		return math.MaxInt64
	}
	return int64(len(t.values))
}

// UpTo returns the values up to size n, which must be known. They must not be changed.
// Past those computed it leaves out whole periods. A proof is so long that a preperiod and a period
// of values can still be read from either end.
func (t *Values[V]) UpTo(n int64) []V {
	if excess := n - int64(len(t.values)); excess >= 0 {
		n -= (excess/t.Period.Length + 1) * t.Period.Length
	}
	return t.values[:n+1]
}

// Value returns the value of size n, which must be known.
func (t *Values[V]) Value(n int64) int64 {
	values := t.UpTo(n)
	return int64(values[len(values)-1])
}

// A Table is what is known of one rule. It never changes, so it is safe to share.
type Table struct {
	Values[value]
	// No fewer values than ProofLen can prove a period. Once there is one, that many do.
	ProofLen int
	rule     Rule
}

// Start returns a Table that knows only the empty board.
func (r Rule) Start() *Table { return &Table{Values: Values[value]{values: []value{0}}, rule: r} }

func (r Rule) Limits() (easy, most int64) {
	if r.Unequal { // no period will come to help
		return easySize, MaxLen - 1
	}
	return easySize, math.MaxInt64
}

// Extend returns a Table that covers the sizes up to n. It stops short, with
// all that it learnt, when ctx ends, at MaxLen, or before a value above 65,535.
// It copies t, so a few long steps cost less than many short ones.
func (t *Table) Extend(ctx context.Context, n int64) *Table {
	s := newSolver(t.rule, len(t.values))
	for chunk := range slices.Chunk(t.values, lookEvery) {
		if ctx.Err() != nil {
			return t
		}
		for _, v := range chunk {
			s.push(v)
		}
	}
	next := *t
	for ctx.Err() == nil {
		if !t.rule.Unequal && len(s.values) >= next.ProofLen {
			next.prove(ctx, s.values)
		}
		if next.Period.Length != 0 || int64(len(s.values)) > min(n, MaxLen-1) || !s.step() {
			break
		}
	}
	next.values = slices.Clone(s.values) // drops the room for growth
	return &next
}

// Bytes estimates the memory that t holds.
func (t *Table) Bytes() int { return overhead + cap(t.values)*valueBytes }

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
	t.ProofLen = 2*(max(start, 1)+period) + len(t.rule.Digits) - 1
	if len(values) >= t.ProofLen {
		t.Period = grundy.Period{Preperiod: int64(start), Length: int64(period)}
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
