package game

import (
	"cmp"
	"encoding/binary"
	"iter"
	"slices"
	"strconv"
	"strings"
)

// The limits on a subtraction set. The rule "take 1-k" is free of both.
const (
	MaxTakes = 256    // how many takes a set may hold
	MaxTake  = 10_000 // the largest of them
)

// Kind is a family of rules.
type Kind int

// The kinds of rule.
const (
	Nim         Kind = iota // take any number
	Subtraction             // take a number from a finite set
)

// A Rule says which moves a board allows. Rules that allow the same moves are equal by ==,
// however they were written, so a Rule can key a map. The zero Rule is Nim.
type Rule struct {
	kind Kind
	upTo int64  // k, when the rule is "take 1-k"
	set  string // otherwise the takes, ascending, two bytes each: a slice would not be comparable
}

// Subtract returns the rule that allows exactly the given takes, in any order, repeats included.
// An error is a [*SyntaxError].
func Subtract(takes ...int64) (Rule, error) {
	spans := make([]Span, len(takes))
	for i, take := range takes {
		spans[i] = Span{take, take}
	}
	return subtractSpans(spans)
}

func subtractSpans(spans []Span) (Rule, error) {
	if len(spans) == 0 {
		return Rule{}, &SyntaxError{Problem: NoTakes}
	}
	spans = merge(spans)
	least, most := spans[0].From, spans[len(spans)-1].To
	switch {
	case least < 1:
		return Rule{}, &SyntaxError{Problem: TakeTooSmall, Text: decimal(least)}
	case most > MaxSize:
		return Rule{}, tooLarge(decimal(most))
	case least == 1 && len(spans) == 1:
		return Rule{kind: Subtraction, upTo: most}, nil
	case most > MaxTake:
		return Rule{}, &SyntaxError{Problem: TakeTooLarge, Text: decimal(most), Limit: MaxTake}
	}
	var set []byte
	for _, span := range spans {
		for take := span.From; take <= span.To; take++ {
			set = binary.BigEndian.AppendUint16(set, uint16(take))
		}
	}
	if len(set) > 2*MaxTakes {
		return Rule{}, &SyntaxError{Problem: TooManyTakes, Limit: MaxTakes}
	}
	return Rule{kind: Subtraction, set: string(set)}, nil
}

// Kind returns the rule's family.
func (r Rule) Kind() Kind { return r.kind }

// Splits reports whether a move can turn one board into two.
func (r Rule) Splits() bool { return r.kind != Nim && r.kind != Subtraction }

// UpTo returns k when the rule is exactly "take 1-k".
func (r Rule) UpTo() (k int64, ok bool) { return r.upTo, r.upTo > 0 }

// Takes yields the takes that are legal on a board of the given size, ascending.
func (r Rule) Takes(size int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for take := range r.unbroken(size) {
			if !yield(take + 1) {
				return
			}
		}
		for i := 0; i < len(r.set); i += 2 {
			take := int64(r.set[i])<<8 | int64(r.set[i+1])
			if take > size || !yield(take) {
				return
			}
		}
	}
}

// unbroken returns the largest legal take of a rule that allows all smaller ones too, else 0.
func (r Rule) unbroken(size int64) int64 {
	if r.kind == Nim {
		return size
	}
	return min(size, r.upTo)
}

// Spans returns the same takes as [Rule.Takes], as runs. It is quick however many they are.
func (r Rule) Spans(size int64) Spans {
	if most := r.unbroken(size); most > 0 {
		return Spans{{1, most}}
	}
	var spans []Span
	for take := range r.Takes(size) {
		spans = append(spans, Span{take, take})
	}
	return merge(spans)
}

// Allows reports whether take is legal on a board of the given size.
func (r Rule) Allows(size, take int64) bool {
	if r.set == "" {
		return 1 <= take && take <= r.unbroken(size)
	}
	for legal := range r.Takes(size) {
		if legal >= take {
			return legal == take
		}
	}
	return false
}

// String returns the rule's canonical notation, such as "nim", "take 1-4" or "take 1-3,7".
func (r Rule) String() string {
	switch {
	case r.kind == Nim:
		return wordNim
	case r.upTo > 1:
		return wordTake + " 1-" + decimal(r.upTo)
	}
	return wordTake + " " + r.Spans(MaxSize).String()
}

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

func decimal(n int64) string { return strconv.FormatInt(n, 10) }
