package heap

import (
	"cmp"
	"context"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap/internal/octal"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
)

// Ways says what a take may leave of its heap. It is one digit of an octal code.
type Ways uint8

// The ways, which combine as bits.
const (
	LeaveNone Ways = 1 << iota // the take empties the heap
	LeaveOne                   // it leaves one heap that is not empty
	LeaveTwo                   // it splits what is left into two heaps, neither empty
)

// code is the rule of an octal game, or of Grundy's game. Its digits and their cycle are as short as can be.
type code octal.Rule

// code returns the zero code for a heap that has none.
func (h Rule) code() code {
	c, _ := h.takeRule.(code)
	return c
}

// Digits returns an octal code without its point, and "" for other heaps.
func (h Rule) Digits() string { return h.code().Digits }

// Repeating returns the digits at the end of [Rule.Digits] that repeat for ever, if any do.
func (h Rule) Repeating() string { return h.code().repeating() }

func (c code) repeating() string { return c.Digits[len(c.Digits)-int(c.Cycle):] }

func (c code) Kind() Kind {
	switch {
	case c.Unequal:
		return Grundy
	case c == laskerCode:
		return Lasker
	}
	return Octal
}

func (c code) String() string {
	for name, named := range namedCodes {
		if c == named {
			return name
		}
	}
	if c == laskerCode {
		return wordLasker
	}
	text := wordOctal + " " + c.Digits[:1] + "."
	if cycle := c.repeating(); cycle != "" {
		return text + strings.TrimSuffix(c.Digits[1:], cycle) + "[" + cycle + "]"
	}
	return text + cmp.Or(c.Digits[1:], "0")
}

func (c code) ways(take int64) Ways { return Ways(octal.Rule(c).Digit(take)) }

// options is [Rule.options].
func (c code) options(size, take int64) (whole bool, splits int64) {
	ways, rest := c.ways(take), size-take
	switch {
	case rest <= 0:
		return rest == 0 && ways&LeaveNone != 0, 0
	case ways&LeaveTwo == 0:
	case c.Unequal:
		splits = (rest - 1) / 2
	default:
		splits = rest / 2
	}
	return ways&LeaveOne != 0, splits
}

func (c code) after(size, take int64) int64 {
	if take >= size {
		return noTake
	}
	for range len(c.Digits) {
		take = max(take+1, 0)
		if whole, splits := c.options(size, take); whole || splits > 0 {
			return take
		}
	}
	// Every digit has failed, so only a take of everything can still be legal.
	if take < size && c.ways(size)&LeaveNone != 0 {
		return size
	}
	return noTake
}

// lastTake is no less than any legal take on a heap of a size.
func (c code) lastTake(size int64) int64 {
	if c.Cycle > 0 {
		return size
	}
	return int64(len(c.Digits) - 1)
}

// values covers the sizes up to hi.
func (c code) values(ctx context.Context, tables *grundy.Tables, hi int64) (game.Values, error) {
	switch {
	case c == laskerCode:
		return lasker{}, nil
	case c.Cycle > 0:
		known, err := grundy.Cover(ctx, tables, octal.Repeating(c), hi)
		return &codeValues[int32]{&known.Values, c}, err
	}
	known, err := grundy.Cover(ctx, tables, octal.Rule(c), hi)
	return &codeValues[uint16]{&known.Values, c}, err
}

func (c code) period(ctx context.Context, tables *grundy.Tables, within int64) (none grundy.Period, err error) {
	if c.Unequal || c.Cycle > 0 { // Guy and Smith's test does not hold
		return none, nil
	}
	known, err := grundy.Cover(ctx, tables, octal.Rule(c), max(within-1, 0))
	if err != nil || int64(known.ProofLen) > within {
		return none, err
	}
	return known.Period, nil
}

// codeValues finds moves in a table of a code's values.
type codeValues[V uint16 | int32] struct {
	table *octal.Values[V]
	code  code
}

func (v *codeValues[V]) Value(b game.Board) int64 { return v.table.Value(b.Size) }

func (v *codeValues[V]) CountMoves(b game.Board) (moves int64) {
	for take := range v.code.lastTake(b.Size) + 1 {
		whole, splits := v.code.options(b.Size, take)
		if moves += splits; whole {
			moves++
		}
	}
	return moves
}

func (v *codeValues[V]) AppendMoves(dst []game.Move, b game.Board, target int64) []game.Move {
	if target == v.table.Value(b.Size) { // by the definition of a mex
		return dst
	}
	last := v.code.lastTake(b.Size)
	limit := len(dst) + int(max(game.MaxListed, min(last, game.MaxMatchTokens))) // every take of a match may reach one value
	for take := int64(0); take <= last && len(dst) < limit; take++ {
		whole, splits := v.code.options(b.Size, take)
		if whole && v.table.Value(b.Size-take) == target {
			dst = append(dst, Move{Take: take}.On(0))
		}
		if splits > 0 {
			dst = v.appendSplits(dst, limit, take, b.Size-take, splits, target)
		}
	}
	return dst
}

// appendSplits appends, until dst has limit moves, the splits of rest that
// have the target value and a smaller part of at most most.
func (v *codeValues[V]) appendSplits(dst []game.Move, limit int, take, rest, most, target int64) []game.Move {
	// Once the smaller part is past the preperiod so is the larger, and the
	// splits repeat with the period: one round shows them all.
	searched := most
	preperiod, period := max(v.table.Period.Preperiod, 1), v.table.Period.Length
	if period > 0 {
		searched = min(most, preperiod+period-1)
	}
	repeating, values := len(dst), v.table.UpTo(rest)
	for part := int64(1); len(dst) < limit; part++ {
		if part = nextSplit(values, part, searched, target); part > searched {
			break
		}
		if dst = append(dst, Move{Take: take, Leave: part}.On(0)); part < preperiod {
			repeating++
		}
	}
	for i := repeating; period > 0 && i < len(dst) && len(dst) < limit && MoveOf(dst[i]).Leave+period <= most; i++ {
		dst = append(dst, Move{Take: take, Leave: MoveOf(dst[i]).Leave + period}.On(0))
	}
	return dst
}

// nextSplit returns the least part from first to last with which the last size splits into the target value, or last+1.
// Inlined, its loop would run out of registers.
//
//go:noinline
func nextSplit[V uint16 | int32](values []V, first, last, target int64) int64 {
	for other := int64(len(values)) - 1 - first; first <= last && int64(values[first]^values[other]) != target; other-- {
		first++
	}
	return first
}
