package heap

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/strategy/internal/numeral"
)

// A Span is the whole numbers From to To, both included.
type Span struct{ From, To int64 }

// Spans are ascending runs of numbers with gaps between them.
type Spans []Span

// String lists the numbers, with a range for three or more in a row: "1-3,7,8".
func (spans Spans) String() string {
	parts := make([]string, len(spans))
	for i, s := range spans {
		parts[i] = numeral.Decimal(s.From)
		switch {
		case s.To == s.From+1:
			parts[i] += "," + numeral.Decimal(s.To)
		case s.To > s.From:
			parts[i] += "-" + numeral.Decimal(s.To)
		}
	}
	return strings.Join(parts, ",")
}

// merge sorts spans and joins those that overlap or touch, in place.
func merge(spans Spans) Spans {
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.From, b.From) })
	merged := spans[:0]
	for _, s := range spans {
		if last := len(merged) - 1; last >= 0 && s.From-1 <= merged[last].To {
			merged[last].To = max(merged[last].To, s.To)
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

// Spans returns the takes that are legal on a heap of a size. It is quick however many they are: of an
// infinite set it has only those up to [MaxTake], and of a repeating code other than Lasker's only that many.
func (h Rule) Spans(size int64) (spans Spans) {
	switch rule := h.takeRule.(type) {
	case infinite:
		size = min(size, MaxTake)
	case nim:
		return Rule{rule.upTo}.Spans(size)
	case half:
		return Rule{upTo(size / 2)}.Spans(size / 2)
	case code:
		if rule == laskerCode && size > 1 {
			return Spans{{0, size}}
		}
	case upTo:
		if size > 0 {
			return Spans{{1, min(size, int64(rule))}}
		}
	}
	endless, count := h.Repeating() != "", 0
	h.eachTake(size, func(take int64) bool {
		if last := len(spans) - 1; last >= 0 && spans[last].To == take-1 {
			spans[last].To = take
		} else {
			spans = append(spans, Span{take, take})
		}
		count++
		return !endless || count < MaxTake
	})
	return spans
}
