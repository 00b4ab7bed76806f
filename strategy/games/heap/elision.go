package heap

import (
	"slices"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/numeral"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// Elided returns the numbers that dots stand for between some first ones and a last. It reports
// false unless all rise in equal steps, with at most limit left out.
func Elided(first []int64, last, limit int64) (between []int64, ok bool) {
	if len(first) == 0 {
		return nil, false
	}
	step, from := int64(1), first[len(first)-1]
	for i := 1; i < len(first); i++ {
		if i > 1 && first[i]-first[i-1] != step {
			return nil, false
		}
		step = first[i] - first[i-1]
	}
	if step < 1 || last <= from || (last-from)%step != 0 || (last-from)/step-1 > limit {
		return nil, false
	}
	for n := from + step; n < last; n += step {
		between = append(between, n)
	}
	return between, true
}

// readDots reads the dots of "1..4", "1,2,...,5" or "1,3,...,9", and the numeral after them.
func readDots(r *scan.Reader, spans Spans) (Spans, error) {
	listed := r.Peek(-1).Text == ","
	long := r.Next().Text == "..."
	listed = r.Skip(",") || listed
	var first []int64
	for _, s := range spans {
		first = append(first, s.From)
	}
	if r.Peek(0).Kind != scan.Numeral {
		return nil, &game.SyntaxError{Fault: BrokenRange, Suggestion: endlessRule(first)}
	}
	_, consecutive := Elided(first, first[len(first)-1]+1, 0)
	if consecutive || !listed && !long {
		return finishRange(r, spans)
	}
	last, err := numeral.Read(r.Peek(0).Text, numeral.CommaLists)
	if err != nil {
		return nil, err
	}
	between, ok := Elided(first, last[0], MaxTake)
	ok = ok && !slices.ContainsFunc(spans, func(s Span) bool { return s.From != s.To })
	switch {
	case !ok && !listed:
		return finishRange(r, spans)
	case !ok:
		return nil, &game.SyntaxError{Fault: UnevenSteps}
	}
	for _, take := range between {
		spans = append(spans, Span{take, take})
	}
	if spans, err = appendTakes(r, spans); err != nil || listed {
		return spans, err
	}
	// Without a comma, "1,3...9" may also be 1 and the range 3-9.
	return nil, &game.SyntaxError{Fault: game.AmbiguousPosition, Text: "...", Suggestion: WordTake + " " + merge(spans).String()}
}

// endlessRule returns the notation of the rule whose takes start with the given three or more, or "".
func endlessRule(first []int64) string {
	rules := []Rule{NimRule.(Rule)}
	for set := range infiniteNames {
		rules = append(rules, Rule{infinite(set)})
	}
	for _, rule := range rules {
		n := 0
		for take := int64(0); n < len(first) && rule.after(game.MaxSize, take) == first[n]; n++ {
			take = first[n]
		}
		if n == len(first) && n >= 3 {
			return rule.String()
		}
	}
	return ""
}
