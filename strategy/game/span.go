package game

import (
	"cmp"
	"slices"
	"strings"
)

// A Span is the whole numbers From to To, both included.
type Span struct{ From, To int64 }

// Spans are ascending runs of numbers with gaps between them.
type Spans []Span

// String lists the numbers, with a range for three or more in a row: "1-3,7,8".
func (s Spans) String() string {
	parts := make([]string, len(s))
	for i, span := range s {
		parts[i] = decimal(span.From)
		switch {
		case span.To == span.From+1:
			parts[i] += "," + decimal(span.To)
		case span.To > span.From:
			parts[i] += "-" + decimal(span.To)
		}
	}
	return strings.Join(parts, ",")
}

// merge sorts spans and joins those that overlap or touch, in place.
func merge(spans []Span) Spans {
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.From, b.From) })
	merged := spans[:0]
	for _, span := range spans {
		if last := len(merged) - 1; last >= 0 && span.From-1 <= merged[last].To {
			merged[last].To = max(merged[last].To, span.To)
		} else {
			merged = append(merged, span)
		}
	}
	return merged
}
