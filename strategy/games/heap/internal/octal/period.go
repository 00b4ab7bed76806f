package octal

import "context"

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
