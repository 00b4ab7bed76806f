package heap

import (
	"context"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap/internal/octal"
	"github.com/nimbot/nimbot/strategy/games/heap/internal/table"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
	"github.com/nimbot/nimbot/strategy/internal/numeral"
)

// A Rule is the rule of a heap.
type Rule struct{ takeRule }

// A Kind is a family of rules, named in one word.
type Kind string

// The kinds of rule.
const (
	Nim         Kind = "nim"         // take any number
	Subtraction Kind = "subtraction" // take a number from a finite set
	Squares     Kind = "squares"     // take 1, 4, 9, 16...
	Primes      Kind = "primes"      // take 2, 3, 5, 7...
	Fibonacci   Kind = "fibonacci"   // take 1, 2, 3, 5, 8...
	Octal       Kind = "octal"       // take and split as an octal code allows; see [Rule.Ways]
	Grundy      Kind = "grundy"      // split a heap into two of different sizes
	Half        Kind = "half"        // take at most half
	Divisors    Kind = "divisors"    // take a divisor smaller than the heap
	Lasker      Kind = "lasker"      // take any number, or split in two
)

// A takeRule is what one kind of heap adds to [Rule]. One whose values have a formula is also its own [game.Values].
type takeRule interface {
	Kind() Kind
	String() string
	// after returns the least take above the given one that is legal on a heap of a size, or noTake.
	after(size, take int64) int64
}

// noTake is below every take, since a split that removes no token is a take of 0.
const noTake = -1

// Of returns r as the rule of a heap. That of another game has no kind and no takes.
func Of(r game.Rule) Rule {
	if h, ok := r.(Rule); ok {
		return h
	}
	return Rule{finite("")}
}

func (Rule) Game() *game.Definition { return &Game }

// Implied is true of Nim.
func (h Rule) Implied() bool { return h.Kind() == Nim }

// eachTake yields the takes that are legal on a heap of a size, ascending. A split that removes no token is a take of 0.
func (h Rule) eachTake(size int64, yield func(int64) bool) {
	if d, ok := h.takeRule.(divisors); ok {
		for _, take := range d.takes(size) {
			if !yield(take) {
				break
			}
		}
		return
	}
	for take := h.after(size, noTake); take != noTake && yield(take); {
		take = h.after(size, take)
	}
}

// Allows reports whether take is legal on a heap of a size, with or without a split.
func (h Rule) Allows(size, take int64) bool {
	return take >= 0 && h.after(size, take-1) == take
}

// Ways returns what a take may leave, as a digit of an octal code.
func (h Rule) Ways(take int64) Ways {
	switch rule := h.takeRule.(type) {
	case code:
		return rule.ways(take)
	case half, divisors: // both allow any take on a heap of twice as many, and never empty one
		if take < 1 || take > game.MaxSize/2 {
			return 0
		}
		return LeaveOne
	}
	if h.Allows(game.MaxSize, take) {
		return LeaveNone | LeaveOne
	}
	return 0
}

// options counts the moves with one take: whole is whether it may leave the rest in one piece
// (or nothing), and the smaller part of a split may be 1 to splits.
func (h Rule) options(size, take int64) (whole bool, splits int64) {
	if c, ok := h.takeRule.(code); ok {
		return c.options(size, take)
	}
	return h.Allows(min(size, game.MaxSize), take), 0
}

// Splits reports whether a move can turn one heap into two.
func (h Rule) Splits() bool { return octal.Rule(h.code()).Splits() }

// Holds reports true: a heap can have any size.
func (Rule) Holds(int64) bool { return true }

// Write returns the size, then the rule.
func (h Rule) Write(b game.Board) string { return numeral.Decimal(b.Size) + " " + h.String() }

// EachMove yields the moves by take, then by what stays. A split comes once, with its smaller part staying.
func (h Rule) EachMove(b game.Board, yield func(game.Move) bool) {
	c, isCoded := h.takeRule.(code)
	h.eachTake(b.Size, func(take int64) bool {
		whole, splits := true, int64(0)
		if isCoded {
			whole, splits = c.options(b.Size, take)
		}
		more := !whole || yield(Move{Take: take}.On(0))
		for part := int64(1); more && part <= splits; part++ {
			more = yield(Move{Take: take, Leave: part}.On(0))
		}
		return more
	})
}

// Check returns what makes m illegal, or "".
func (h Rule) Check(b game.Board, move game.Move) game.MoveFault {
	m := MoveOf(move)
	whole, splits := h.options(b.Size, m.Take)
	switch rest := b.Size - m.Take; {
	case b.Size == 0:
		return game.EmptyBoard
	case m.Take > b.Size:
		return NotEnoughTokens
	case !whole && splits == 0:
		return IllegalTake
	case m.Leave == 0 && whole:
	case m.Leave == 0:
		return MustSplit
	case splits == 0:
		return IllegalSplit
	case m.Leave < 0 || m.Leave >= rest:
		return EmptyPart
	case min(m.Leave, rest-m.Leave) > splits:
		return EqualParts
	}
	return ""
}

// Play takes m.Take tokens, and splits off all but m.Leave of the rest unless that is 0.
func (Rule) Play(b game.Board, move game.Move) (stays, splitOff game.Board) {
	m := MoveOf(move)
	if m.Leave == 0 {
		return game.Board{Size: b.Size - m.Take, Rule: b.Rule}, game.Board{}
	}
	return game.Board{Size: m.Leave, Rule: b.Rule}, game.Board{Size: b.Size - m.Take - m.Leave, Rule: b.Rule}
}

// Longest supposes that every move takes as little as it can.
func (h Rule) Longest(b game.Board) int64 {
	if h.after(b.Size, noTake) == noTake {
		return 0
	}
	return b.Size / h.smallestTake()
}

// smallestTake counts a split that takes nothing as a take of 1.
func (h Rule) smallestTake() int64 {
	if digits := h.Digits(); digits != "" {
		return int64(max(1, strings.IndexAny(digits, "1234567")))
	}
	return h.after(game.MaxSize, noTake)
}

// Reach counts the smaller sizes, and the moves on all the parts that a heap can become.
func (h Rule) Reach(b game.Board) (boards, moves float64) {
	for take := range b.Size + 1 {
		if h.Ways(take) != 0 {
			moves++
		}
	}
	if h.Splits() {
		moves *= float64(b.Size)
	}
	return float64(b.Size + 1), moves
}

// Solve returns the values near one size.
func (h Rule) Solve(ctx context.Context, tables *grundy.Tables, b game.Board) (game.Values, error) {
	return h.Range(ctx, tables, b.Size, b.Size)
}

// Range returns the values of the sizes from lo to hi, and of those two moves below.
func (h Rule) Range(ctx context.Context, tables *grundy.Tables, lo, hi int64) (game.Values, error) {
	switch rule := h.takeRule.(type) {
	case code:
		return rule.values(ctx, tables, hi)
	case finite:
		set := table.Set(rule)
		span, err := table.OfFinite(ctx, tables, set, max(0, lo-2*set.At(set.Len()-1)), hi)
		return (*takeValues)(span), err
	case infinite:
		known, err := grundy.Cover(ctx, tables, table.Infinite(rule), hi)
		return (*takeValues)(&known.Span), err
	}
	return h.takeRule.(game.Values), nil
}

// Period proves none unless the takes are bounded: no finite run of values would decide the later ones.
func (h Rule) Period(ctx context.Context, tables *grundy.Tables, within int64) (grundy.Period, error) {
	switch rule := h.takeRule.(type) {
	case upTo:
		return grundy.Period{Length: int64(rule) + 1}, nil
	case finite:
		return table.PeriodOfFinite(ctx, tables, table.Set(rule), within)
	case code:
		return rule.period(ctx, tables, within)
	}
	return grundy.Period{}, nil
}

// Tame is true of subtraction games, with finite sets or not, as Ferguson proved. No such theorem
// holds for octal codes, even those without splits. His proof also covers [half], but not [divisors]:
// a heap of 5 has value 0 and no move to value 1.
func (h Rule) Tame() bool { return h.Digits() == "" && h.Kind() != Divisors }

// Canonical names a heap's rule by its legal takes, where those say all about it.
func (h Rule) Canonical(b game.Board) string {
	_, endless := h.takeRule.(infinite)
	endless = endless || h.Repeating() != "" && strings.Trim(h.Digits(), "03") == ""
	if kind := h.Kind(); kind == Nim || kind == Subtraction || endless && b.Size <= MaxTake {
		return numeral.Decimal(b.Size) + " " + h.Spans(b.Size).String()
	}
	return h.Write(b)
}

// Listed leaves the smaller part of a split in its place.
func (Rule) Listed(b game.Board, move game.Move) game.Move {
	m := MoveOf(move)
	return Move{m.Take, min(m.Leave, b.Size-m.Take-m.Leave)}.On(move.Board)
}
