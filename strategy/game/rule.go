package game

import (
	"encoding/binary"
	"iter"
	"strconv"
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
	Squares                 // take 1, 4, 9, 16...
	Primes                  // take 2, 3, 5, 7...
	Fibonacci               // take 1, 2, 3, 5, 8...
	Octal                   // take and split as an octal code allows; see [Rule.Ways]
	Grundy                  // split a board into two of different sizes
)

// A Rule says which moves a board allows. Rules that allow the same moves are equal by ==,
// however they were written, so a Rule can key a map. The zero Rule is Nim.
type Rule struct {
	kind   Kind
	upTo   int64  // k, when the rule is "take 1-k"
	set    string // otherwise the takes, ascending, two bytes each: a slice would not be comparable
	digits string // see [Rule.Digits]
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

// UpTo returns k when the rule is exactly "take 1-k".
func (r Rule) UpTo() (k int64, ok bool) { return r.upTo, r.upTo > 0 }

// Takes yields the takes that are legal on a board of the given size, ascending.
// A split that removes no token is a take of 0.
func (r Rule) Takes(size int64) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for take := range r.unbroken(size) {
			if !yield(take + 1) {
				return
			}
		}
		if r.Infinite() {
			for take := r.kind.after(0); take <= min(size, MaxSize) && yield(take); {
				take = r.kind.after(take)
			}
		}
		for take := range int64(len(r.digits)) {
			if r.Allows(size, take) && !yield(take) {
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

// Moves yields the moves on a board of the given size, as [Position.Moves] does for board 0.
func (r Rule) Moves(size int64) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for take := range r.Takes(size) {
			whole, splits := true, int64(0)
			if r.digits != "" {
				whole, splits = r.Options(size, take)
			}
			if whole && !yield(Move{Take: take}) {
				return
			}
			for part := range splits {
				if !yield(Move{Take: take, Leave: part + 1}) {
					return
				}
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

// Spans returns the same takes as [Rule.Takes], as runs. It is quick however many they are,
// because of an infinite set it has only those up to [MaxTake].
func (r Rule) Spans(size int64) Spans {
	if r.Infinite() {
		size = min(size, MaxTake)
	}
	if most := r.unbroken(size); most > 0 {
		return Spans{{1, most}}
	}
	var spans []Span
	for take := range r.Takes(size) {
		spans = append(spans, Span{take, take})
	}
	return merge(spans)
}

// Allows reports whether take is legal on a board of the given size, with or without a split.
func (r Rule) Allows(size, take int64) bool {
	switch {
	case r.digits != "":
		whole, splits := r.Options(size, take)
		return whole || splits > 0
	case r.Infinite():
		return 1 <= take && take <= min(size, MaxSize) && r.kind.has(take)
	case r.set == "":
		return 1 <= take && take <= r.unbroken(size)
	}
	for legal := range r.Takes(size) {
		if legal >= take {
			return legal == take
		}
	}
	return false
}

// String returns the rule's canonical notation, such as "nim", "take 1-3,7", "take primes",
// "kayles" or "octal 0.07".
func (r Rule) String() string {
	switch {
	case r.kind == Nim:
		return wordNim
	case r.digits != "":
		return r.codeString()
	case r.Infinite():
		return wordTake + " " + infiniteSets[r.kind]
	case r.upTo > 1:
		return wordTake + " 1-" + decimal(r.upTo)
	}
	return wordTake + " " + r.Spans(MaxSize).String()
}

func decimal(n int64) string { return strconv.FormatInt(n, 10) }
