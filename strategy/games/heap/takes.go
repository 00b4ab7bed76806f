package heap

import (
	"slices"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/numeral"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// ReadTakes reads what follows "take": numbers and ranges, up to a word or mark that ends the list.
// Its words are those of the vocabulary in package notation.
func ReadTakes(r *scan.Reader) (game.Rule, error) {
	anyOf := skipPreamble(r)
	if set, ok := readInfinite(r); ok {
		return Rule{set}, nil
	}
	if rule := readShare(r); rule != nil {
		return rule, nil
	}
	if r.Peek(-1).Text == "any" && r.Peek(0).Kind == scan.Numeral { // "take any two"
		return nil, &game.SyntaxError{Fault: game.Unexpected, Text: r.Peek(-1).Typed + " " + r.Peek(0).Typed}
	}
	if anyOf && !r.Peek(0).Is("between", "least", "most", "upto", "{") && !startsRange(r) && (r.Peek(-1).Text != "of" || r.Peek(0).Kind != scan.Numeral) {
		return NimRule, nil // as it is put in plain words
	}
	var spans Spans
	for {
		if set, ok := readInfinite(r); ok && len(spans) == 0 {
			return Rule{set}, nil
		} else if ok {
			return nil, &game.SyntaxError{Fault: SetWithTakes, Text: infiniteNames[set]}
		}
		var err error
		switch t := r.Peek(0); {
		case t.Kind == scan.Numeral && len(spans) > 0 && r.Peek(1).Is("heap", "heaps"): // "take 1-3, 2 piles of 5"
			return subtractSpans(spans)
		case t.Kind == scan.Numeral:
			spans, err = appendTakes(r, spans)
		case t.Is("least", "between") && r.Peek(1).Kind == scan.Numeral:
			r.Next()
			if spans, err = appendTakes(r, spans); err != nil {
				return nil, err
			}
			for r.Peek(0).Is("tokens", ",", "and", "a", "but") {
				r.Next()
			}
			if t.Text == "least" && !r.Peek(0).Is("most", "upto") {
				return unbounded(spans)
			}
			_ = r.Skip("most") || r.Skip("upto") || r.Skip("to")
			spans, err = finishRange(r, spans)
		case t.Text == "more":
			r.Next()
			return unbounded(spans)
		case len(spans) == 0 && t.Is("upto", "most"):
			r.Next()
			spans, err = finishRange(r, Spans{{1, 1}})
		case len(spans) == 1 && t.Text == "most" && r.Peek(1).Kind != scan.Numeral && spans[0].From == spans[0].To: // "3 at most"
			r.Next()
			spans[0].From = min(1, spans[0].To)
		case len(spans) > 0 && atRange(r) && t.Kind == scan.Dots:
			spans, err = readDots(r, spans)
		case len(spans) > 1 && t.Text == "most": // "take 1,3 max 5" is not 1,3-5
			err = &game.SyntaxError{Fault: game.Unexpected, Text: t.Typed}
		case len(spans) > 0 && atRange(r):
			r.Next()
			spans, err = finishRange(r, spans)
		case t.Is(wordHalf, wordDivisors): // "take exactly half" and "take 3 or half" are other games
			err = &game.SyntaxError{Fault: game.Unexpected, Text: t.Typed}
		case t.Text == "<", t.Text == "+" && r.Peek(1).Kind == scan.End: // bounds: "take <4", "take 2+"
			err = &game.SyntaxError{Fault: game.Unexpected, Text: t.Text}
		case len(spans) > 0 && takesGoOn(r), t.Text == "tokens" && r.Peek(1).Is("or", "most", "upto", "more"),
			len(spans) == 0 && (t.Opens() || t.Is(":", "=", ",", `"`, "'", "_", `\`, "or", "a", "exactly", WordTake) || t.Kind == scan.Star || startsRange(r)):
			r.Next()
		case t.Kind == scan.Dash && r.Peek(1).Kind == scan.Numeral:
			err = &game.SyntaxError{Fault: TakeTooSmall, Text: "-" + r.Peek(1).Text}
		case len(spans) == 0 && t.Kind == scan.Word && !t.Is(game.WordMisere, "from", "heap", "heaps"):
			err = &game.SyntaxError{Fault: game.UnknownWord, Text: t.Typed}
		default:
			return subtractSpans(spans)
		}
		if err != nil {
			return nil, err
		}
	}
}

// takesGoOn reports whether what comes next only leads on to more takes, as the ", or" of "1, 3, or 4" does.
func takesGoOn(r *scan.Reader) bool {
	n := 0
	for r.Peek(n).Is(",", "&", `"`, "and", "or", "a") {
		n++
	}
	next := r.Peek(n)
	return n > 0 && (next.Kind == scan.Numeral || next.Kind == scan.Dots || next.Kind == scan.Dash && r.Peek(n+1).Kind == scan.Numeral ||
		next.Is("least", "between", "most", "upto", "more", wordHalf, wordDivisors) || next.Is(infiniteNames[:]...))
}

// skipPreamble moves past the words before the takes, as in "take any number of tokens", and reports whether "any" is one.
func skipPreamble(r *scan.Reader) (anyOf bool) {
	for r.Peek(0).Is("any", "a", "number", "of", "tokens", "game", "is", "the", "may", "perturn") {
		anyOf = r.Next().Text == "any" || anyOf
	}
	return anyOf
}

// startsRange tells the "from" of "from 1 to 4" from that of "from 17 18 19".
func startsRange(r *scan.Reader) bool {
	return r.Peek(0).Text == "from" && r.Peek(1).Kind == scan.Numeral && (r.Peek(2).Is("to", "upto") || r.Peek(2).Text == "-" && r.Peek(4).Text != "-")
}

// unbounded returns the rule of "at least 1" or "1 or more". No other take may lack an upper end.
func unbounded(spans Spans) (game.Rule, error) {
	if !slices.Equal(spans, Spans{{1, 1}}) {
		return nil, &game.SyntaxError{Fault: BrokenRange}
	}
	return NimRule, nil
}

// appendTakes reads a numeral, and appends a span for each number in it.
func appendTakes(r *scan.Reader, spans Spans) (Spans, error) {
	takes, err := numeral.Read(r.Next().Text, numeral.CommaLists)
	for _, take := range takes {
		spans = append(spans, Span{take, take})
	}
	return spans, err
}

// atRange reports whether the next token is the middle of a range: "1-4", "1..4", "1 to 4".
// Dots always are, since "take 1,2..." promises more than it lists.
func atRange(r *scan.Reader) bool {
	t := r.Peek(0)
	if t.Kind == scan.Dash { // but not the one in "take 1,3 - misere"
		return r.Peek(-1).Kind == scan.Numeral && (r.Peek(1).Kind == scan.Numeral || !t.Spaced)
	}
	return t.Kind == scan.Dots && t.Text != "~~" || t.Is("to", "upto", "most")
}

// finishRange stretches the last span to the number that comes next.
func finishRange(r *scan.Reader, spans Spans) (Spans, error) {
	last := len(spans) - 1
	if r.Peek(0).Kind != scan.Numeral || spans[last].From != spans[last].To {
		return nil, &game.SyntaxError{Fault: BrokenRange}
	}
	worded, bound := r.Peek(-1).Kind == scan.Word, r.Peek(0).Text
	spans, err := appendTakes(r, spans)
	if err != nil {
		return nil, err
	}
	from, to := spans[last].From, spans[last+1].To
	// "1-3,500" is the notation's own list, but "up to 2,500" and "1-1,500" hardly are.
	if _, err := numeral.Read(bound, numeral.CommaMayGroup); err != nil && (worded || to <= from) {
		return nil, err
	}
	if to < from {
		return nil, &game.SyntaxError{Fault: BackwardRange, Text: numeral.Decimal(from) + "-" + numeral.Decimal(to)}
	}
	spans[last].To = to
	return slices.Delete(spans, last+1, last+2), nil
}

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
