package heap

import (
	"slices"
	"sort"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap/internal/table"
	"github.com/nimbot/nimbot/strategy/internal/numeral"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// WordTake starts the rule of a subtraction game.
const WordTake = "take"

// The limits on a finite set. The rule "take 1-k" is free of both.
const (
	MaxTakes = 256    // how many takes it may hold
	MaxTake  = 10_000 // the largest of them
)

// Subtract returns the rule that allows exactly the given takes, in any order, repeats included.
func Subtract(takes ...int64) (game.Rule, error) {
	spans := make(Spans, len(takes))
	for i, take := range takes {
		spans[i] = Span{take, take}
	}
	return subtractSpans(spans)
}

func subtractSpans(spans Spans) (game.Rule, error) {
	if len(spans) == 0 {
		return nil, &game.SyntaxError{Fault: NoTakes}
	}
	spans = merge(spans)
	least, most := spans[0].From, spans[len(spans)-1].To
	switch {
	case least < 1:
		return nil, &game.SyntaxError{Fault: TakeTooSmall, Text: numeral.Decimal(least)}
	case most > game.MaxSize:
		return nil, numeral.TooLarge(numeral.Decimal(most))
	case least == 1 && len(spans) == 1:
		return Rule{upTo(most)}, nil
	case most > MaxTake:
		return nil, &game.SyntaxError{Fault: TakeTooLarge, Text: numeral.Decimal(most), Limit: MaxTake}
	}
	var takes []int64
	for _, s := range spans {
		for take := s.From; take <= s.To; take++ {
			takes = append(takes, take)
		}
	}
	if len(takes) > MaxTakes {
		return nil, &game.SyntaxError{Fault: TooManyTakes, Limit: MaxTakes}
	}
	return Rule{finite(table.NewSet(takes))}, nil
}

// finite is a rule that takes from a finite set other than 1 to k.
type finite table.Set

func (f finite) Kind() Kind {
	if f == "" { // see [Of]
		return ""
	}
	return Subtraction
}

func (f finite) String() string { return WordTake + " " + Rule{f}.Spans(game.MaxSize).String() }

func (f finite) after(size, take int64) int64 {
	set := table.Set(f)
	if i := sort.Search(set.Len(), func(i int) bool { return set.At(i) > take }); i < set.Len() && set.At(i) <= size {
		return set.At(i)
	}
	return noTake
}

// takeValues are the values of a subtraction game, whether its set is finite or not.
type takeValues table.Span

func (v *takeValues) Value(b game.Board) int64 { return int64(v.Values[b.Size-v.From]) }

func (v *takeValues) CountMoves(b game.Board) int64 {
	n, _ := slices.BinarySearch(v.Takes, b.Size+1)
	return int64(n)
}

func (v *takeValues) AppendMoves(dst []game.Move, b game.Board, target int64) []game.Move {
	limit, below := len(dst)+game.MaxListed, v.Values[:b.Size-v.From]
	for _, take := range v.Takes {
		if take > b.Size {
			break
		}
		if int64(below[len(below)-int(take)]) == target {
			if dst = append(dst, Move{Take: take}.On(0)); len(dst) == limit {
				break
			}
		}
	}
	return dst
}

// infinite is a rule that takes the members of an infinite set.
type infinite table.Infinite

// infiniteNames has the word for each set, which follows "take".
var infiniteNames = [...]string{table.Squares: "squares", table.Primes: "primes", table.Fibonacci: "fibonacci"}

// readInfinite reads the name of a set, in the singular too, if one comes next.
func readInfinite(r *scan.Reader) (infinite, bool) {
	for set, name := range infiniteNames {
		if r.Skip(name) || r.Skip(strings.TrimSuffix(name, "s")) || r.Skip(name+"s") {
			_ = r.Skip("numbers") || r.Skip("number")
			return infinite(set), true
		}
	}
	return 0, false
}

func (s infinite) Kind() Kind     { return Kind(infiniteNames[s]) }
func (s infinite) String() string { return WordTake + " " + infiniteNames[s] }

func (s infinite) after(size, take int64) int64 {
	if size = min(size, game.MaxSize); take < size {
		if next := table.Infinite(s).After(max(take, 0)); next <= size {
			return next
		}
	}
	return noTake
}

// WordNim names Nim, and is also what people call all of these games.
const WordNim = "nim"

// NimRule allows any take.
var NimRule game.Rule = Rule{nim{upTo(game.MaxSize)}}

// nim is "take 1-k" for a k that no heap exceeds.
type nim struct{ upTo }

func (nim) Kind() Kind     { return Nim }
func (nim) String() string { return WordNim }

// upTo is the rule "take 1-k". It needs no table: a heap's value is its size modulo k+1.
type upTo int64

// UpTo returns k when the rule is exactly "take 1-k".
func (h Rule) UpTo() (int64, bool) {
	k, ok := h.takeRule.(upTo)
	return int64(k), ok
}

func (upTo) Kind() Kind { return Subtraction }

func (k upTo) String() string {
	if k == 1 {
		return WordTake + " 1"
	}
	return WordTake + " 1-" + numeral.Decimal(int64(k))
}

func (k upTo) after(size, take int64) int64 {
	if take = max(take, 0); take < min(size, int64(k)) {
		return take + 1
	}
	return noTake
}

func (k upTo) Value(b game.Board) int64 {
	if b.Size <= int64(k) {
		return b.Size
	}
	return b.Size % (int64(k) + 1)
}

func (k upTo) CountMoves(b game.Board) int64 { return min(b.Size, int64(k)) }

func (k upTo) AppendMoves(dst []game.Move, b game.Board, target int64) []game.Move {
	take := k.Value(b) - target
	if take < 0 {
		take += int64(k) + 1
	}
	if target > int64(k) || take == 0 || take > b.Size {
		return dst
	}
	return append(dst, Move{Take: take}.On(0))
}
