package heap

import (
	"context"
	"slices"
	"sort"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap/internal/table"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
	"github.com/nimbot/nimbot/strategy/internal/numeral"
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

func (f finite) Range(ctx context.Context, tables *grundy.Tables, lo, hi int64) (game.Values, error) {
	set := table.Set(f)
	values, err := table.OfFinite(ctx, tables, set, max(0, lo-2*set.At(set.Len()-1)), hi)
	return takeValues{values}, err
}

// takeValues are the values of a subtraction game, whether its set is finite or not.
type takeValues struct{ span *table.Span }

func (v takeValues) Value(b game.Board) int64 { return v.span.Value(b.Size) }

func (v takeValues) CountMoves(b game.Board) int64 {
	n, _ := slices.BinarySearch(v.span.Takes(), b.Size+1)
	return int64(n)
}

func (v takeValues) AppendMoves(dst []game.Move, b game.Board, target int64) []game.Move {
	limit, below := len(dst)+game.MaxListed, v.span.Below(b.Size)
	for _, take := range v.span.Takes() {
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
