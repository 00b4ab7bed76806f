package game

import "slices"

// takes reads what follows "take": numbers and ranges, up to a word or mark that ends the list.
func (p *parser) takes() (Rule, error) {
	anyOf := p.skip("any")
	p.skip("a")
	if rule, ok := p.infiniteSet(); ok {
		return rule, nil
	}
	if anyOf { // as Nim is put in plain words
		p.skip("number")
		return Rule{}, nil
	}
	var spans []Span
	for {
		if rule, ok := p.infiniteSet(); ok && len(spans) == 0 {
			return rule, nil
		} else if ok {
			return Rule{}, &SyntaxError{Problem: SetWithTakes, Text: infiniteSets[rule.kind]}
		}
		var err error
		switch t := p.peek(0); {
		case t.kind == numeral:
			spans, err = p.appendTakes(spans)
		case len(spans) == 0 && (p.skip("up", "to") || p.skip("at", "most")):
			spans, err = p.finishRange([]Span{{1, 1}})
		case len(spans) > 0 && p.atRange():
			p.next++
			spans, err = p.finishRange(spans)
		case t.text == "<", t.text == "+" && p.peek(1).kind == end: // bounds: "take <4", "take 2+"
			err = &SyntaxError{Problem: Unexpected, Text: t.text}
		case t.kind == filler, t.text == "and", t.text == "or", len(spans) == 0 && (t.text == ":" || t.text == "=" || t.text == "exactly" || t.kind == star):
			p.next++
		case t.kind == dash && p.peek(1).kind == numeral:
			err = &SyntaxError{Problem: TakeTooSmall, Text: "-" + p.peek(1).text}
		case len(spans) == 0 && t.kind == word && t.text != wordMisere:
			err = refuseWord(t.text)
		default:
			return subtractSpans(spans)
		}
		if err != nil {
			return Rule{}, err
		}
	}
}

// appendTakes reads a numeral, and appends a span for each number in it.
func (p *parser) appendTakes(spans []Span) ([]Span, error) {
	takes, err := readNumeral(p.peek(0).text, commaLists)
	p.next++
	for _, take := range takes {
		spans = append(spans, Span{take, take})
	}
	return spans, err
}

// atRange reports whether the next token is the middle of a range: "1-4", "1..4", "1 to 4".
// Dots always are, since "take 1,2..." promises more than it lists.
func (p *parser) atRange() bool {
	t := p.peek(0)
	if t.kind == dash { // but not the one in "take 1,3 - misere"
		return p.peek(-1).kind == numeral && (p.peek(1).kind == numeral || !t.spaced)
	}
	return t.kind == dots && t.text != "~~" || t.text == "to" || t.text == "through"
}

// finishRange stretches the last span to the number that comes next.
func (p *parser) finishRange(spans []Span) ([]Span, error) {
	last := len(spans) - 1
	if p.peek(0).kind != numeral || spans[last].From != spans[last].To {
		return nil, &SyntaxError{Problem: BrokenRange}
	}
	worded, bound := p.peek(-1).kind == word, p.peek(0).text
	spans, err := p.appendTakes(spans)
	if err != nil {
		return nil, err
	}
	from, to := spans[last].From, spans[last+1].To
	// "1-3,500" is the notation's own list, but "up to 2,500" and "1-1,500" hardly are.
	if (worded || to <= from) && commaThousands.MatchString(bound) {
		return nil, &SyntaxError{Problem: AmbiguousNumber, Text: bound, Suggestion: digits(bound)}
	}
	if to < from {
		return nil, &SyntaxError{Problem: BackwardRange, Text: decimal(from) + "-" + decimal(to)}
	}
	spans[last].To = to
	return slices.Delete(spans, last+1, last+2), nil
}

// skip moves past the given words if they come next.
func (p *parser) skip(words ...string) bool {
	for i, word := range words {
		if p.peek(i).text != word {
			return false
		}
	}
	p.next += len(words)
	return true
}
