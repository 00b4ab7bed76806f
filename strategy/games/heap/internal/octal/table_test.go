package octal

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
)

var grundysGame = Rule{Digits: "4", Unequal: true}

// textbook computes the first count values by the plain mex.
func textbook(rule Rule, count int) []value {
	values, seen, bound := make([]value, count), new([valueLimit]bool), 1
	for n := 1; n < count; n++ {
		clear(seen[:bound])
		for take := range min(len(rule.Digits), n+1) {
			digit, left := rule.Digits[take]-'0', n-take
			if digit&1 != 0 && left == 0 {
				seen[0] = true
			}
			if digit&2 != 0 && left > 0 {
				seen[values[left]] = true
			}
			if digit&4 != 0 {
				textbookSplits(seen, values, left, rule.Unequal)
			}
		}
		values[n] = value(slices.Index(seen[:], false))
		if int(values[n]) == bound {
			bound *= 2
		}
	}
	return values
}

// Inlined, this loop runs out of registers, and would flatter the benchmark.
// It touches nothing shared, so it can spare the race detector's time.
//
//go:noinline
//go:norace
func textbookSplits(seen *[valueLimit]bool, values []value, left int, unequal bool) {
	last := left / 2
	if unequal {
		last = (left - 1) / 2
	}
	for a := 1; a <= last; a++ {
		seen[values[a]^values[left-a]] = true
	}
}

func randomRule(rng *rand.Rand, digits int) Rule {
	code := []byte{"0004"[rng.IntN(4)]}
	for range digits {
		code = append(code, byte('0'+rng.IntN(8)))
	}
	return Rule{Digits: string(code[:1]) + strings.TrimRight(string(code[1:]), "0")}
}

func checkValues(t *testing.T, table *Table, want []value) {
	t.Helper()
	for n, v := range want {
		if table.Length() <= int64(n) || table.Value(int64(n)) != int64(v) {
			t.Errorf("%v: size %d does not have value %d", table.rule, n, v)
			return
		}
	}
}

// plainPeriod tries the Guy-Smith test on every period in turn.
func plainPeriod(rule Rule, values []value) (preperiod, period, proofLen int64) {
	for p := 1; p < len(values); p++ {
		start := len(values) - p
		for start > 0 && values[start-1] == values[start-1+p] {
			start--
		}
		if need := 2*(max(start, 1)+p) + len(rule.Digits) - 1; need <= len(values) {
			return int64(start), int64(p), int64(need)
		}
	}
	return 0, 0, 0
}

func TestRandomCodesAgreeWithTheTextbook(t *testing.T) {
	const count = 2000
	rng := rand.New(rand.NewPCG(1, 2))
	rules := []Rule{{Digits: "0"}, {Digits: "04"}, {Digits: "4"}, {Digits: "00000000000000004"}}
	for i := range 120 {
		rules = append(rules, randomRule(rng, []int{2, 3, 3, 4, 5, 1 + rng.IntN(16)}[i%6]))
	}
	for _, rule := range rules {
		want := textbook(rule, count)
		table := rule.Start().Extend(t.Context(), rng.Int64N(count)).Extend(t.Context(), count-1)
		checkValues(t, table, want)
		wantStart, wantPeriod, wantLen := plainPeriod(rule, want)
		start, period := table.Period.Preperiod, table.Period.Length
		if start != wantStart || period != wantPeriod || period != 0 && (int64(table.ProofLen) != wantLen || len(table.values) != table.ProofLen) {
			t.Errorf("%v: period %d from %d, proved by %d of %d values; want %d from %d by %d",
				rule, period, start, table.ProofLen, len(table.values), wantPeriod, wantStart, wantLen)
		}
	}
}

func TestSparseGamesAgreeWithTheTextbook(t *testing.T) {
	const count = 12000 // enough for several blocks, and for values above a byte
	for _, rule := range []Rule{grundysGame, {Digits: "06"}, {Digits: "056"}, {Digits: "0104"}, {Digits: "0106"}, {Digits: "0127"}, {Digits: "0163"}} {
		checkValues(t, rule.Start().Extend(t.Context(), count-1), textbook(rule, count))
	}
}

// Any mask must give the same values, however badly it suits the game.
func TestEveryMaskIsExact(t *testing.T) {
	const count = 1500
	rng := rand.New(rand.NewPCG(3, 4))
	for i := range 40 {
		rule := grundysGame
		if i%4 != 0 {
			rule = randomRule(rng, 1+rng.IntN(16))
		}
		s := newSolver(rule, 1)
		s.push(0)
		s.space.mask, s.space.reviewAt = mask(2+rng.IntN(1024)), count
		if !s.space.useParity {
			s.space.mask &^= 1
		}
		for len(s.values) < count {
			s.step()
		}
		checkValues(t, &Table{rule: rule, Values: Values[value]{values: s.values}}, textbook(rule, count))
	}
}

func TestAValueTooLargeIsRefused(t *testing.T) {
	// The splits of the next size pair every value with a zero.
	values := make([]value, 2*valueLimit+1)
	for v := range valueLimit {
		values[1+v] = value(v)
	}
	table := &Table{rule: grundysGame, Values: Values[value]{values: values}}
	if got := table.Extend(t.Context(), table.Length()); got.Length() > table.Length() {
		t.Errorf("got value %d, want none", got.Value(table.Length()))
	}
}

func TestExtendStopsAtMaxLen(t *testing.T) {
	table := &Table{rule: Rule{Digits: "0", Unequal: true}, Values: Values[value]{values: make([]value, MaxLen-10)}}
	if got := table.Extend(t.Context(), 1e18); got.Length() != MaxLen || got.Bytes() < MaxLen*valueBytes {
		t.Errorf("got %d values in %d bytes", got.Length(), got.Bytes())
	}
}

// A rationed context ends after it has been consulted a number of times.
type rationed struct {
	context.Context
	looks int
}

func (r *rationed) Err() error {
	if r.looks--; r.looks < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestInterruptedWorkIsKept(t *testing.T) {
	table, attempts := Rule{Digits: "045"}.Start(), 0
	for ; table.Length() <= 1e18 && attempts < 100; attempts++ {
		table = table.Extend(&rationed{t.Context(), 50}, 1e18)
	}
	if start, period := table.Period.Preperiod, table.Period.Length; attempts < 2 || start != 498 || period != 20 {
		t.Errorf("period %d from %d after %d attempts", period, start, attempts)
	}
}

func TestExtendingLeavesTheTableAlone(t *testing.T) {
	want := textbook(grundysGame, 3000)
	shared := grundysGame.Start().Extend(t.Context(), 999)
	before := slices.Clone(shared.values)
	var wg sync.WaitGroup
	for _, count := range []int{1001, 2000, 3000} {
		wg.Go(func() { checkValues(t, shared.Extend(t.Context(), int64(count-1)), want[:count]) })
	}
	wg.Wait()
	if !slices.Equal(shared.values, before) {
		t.Error("the shared table changed")
	}
}
