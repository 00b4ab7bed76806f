package heap

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap/internal/table"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// repeating is the rule of an octal code whose last digits repeat for ever. Both parts are as short as can be.
type repeating table.Repeating

// repeatingShape has the repeated digits in square brackets, or in the round ones of Polish schools.
var repeatingShape = regexp.MustCompile(`^([04]?)[.,](\d*)(?:\[(\d+)\]|\((\d+)\))$`)

// parseRepeating returns the rule of a code such as "0.1[37]", in its shortest form.
func parseRepeating(text string) (game.Rule, error) {
	parts := repeatingShape.FindStringSubmatch(text)
	if parts == nil {
		return nil, &game.SyntaxError{Fault: NotACode, Text: text}
	}
	head, cycle := cmp.Or(parts[1], "0")+parts[2], parts[3]+parts[4]
	cycle = cycle[:1+strings.Index((cycle + cycle)[1:], cycle)] // the least shift that maps it to itself
	digits, length := head+cycle, len(cycle)
	for len(digits) > 1+length && digits[len(digits)-1] == digits[len(digits)-1-length] {
		digits = digits[:len(digits)-1]
	}
	switch rule := (repeating{Head: digits[:len(digits)-length], Cycle: digits[len(digits)-length:]}); {
	case rule.Cycle == "0":
		return ParseOctal(head[:1] + "." + head[1:] + "0")
	case len(digits)-1 > MaxDigits:
		return nil, &game.SyntaxError{Fault: CodeTooLong, Text: text, Limit: MaxDigits}
	case digits == "03":
		return NimRule, nil
	case rule == laskerCode:
		return Rule{lasker{rule}}, nil
	default:
		return Rule{rule}, nil
	}
}

// readCycle moves past the repeated digits of a code, if they come next, and returns their text
// with any point before them. Round or spaced brackets may hold a size, as in "octal 0.77 (12)",
// so they count only right after a point, or when the sizes came first.
func readCycle(r *scan.Reader, sized bool) string {
	var point string
	if r.Peek(0).Is(".", ",") && !r.Peek(0).Spaced && !strings.ContainsAny(r.Peek(-1).Text, ".,") {
		point = r.Peek(0).Text
	}
	open := r.Peek(len(point))
	if !open.Is("[", "(") || !sized && (open.Spaced || open.Text == "(" && point == "") {
		return ""
	}
	start, text := r.Offset(), ""
	for range len(point) + 1 {
		text += r.Next().Text
	}
	if r.Peek(0).Kind != scan.Numeral && (open.Spaced || r.Peek(0).Kind == scan.Word) { // "octal 0.77 (misere)"
		r.Rewind(start)
		return ""
	}
	for r.Peek(0).Kind == scan.Numeral {
		text += r.Next().Text
	}
	if r.Peek(0).Is("]", ")") {
		text += r.Next().Text
	}
	if r.Peek(0).Kind == scan.Numeral && !r.Peek(0).Spaced { // no digit can follow the endless ones
		text += r.Next().Text
	}
	return text
}

// ReadBareRepeating reads a repeating code that lacks the word "octal". If none comes next it returns nil.
func ReadBareRepeating(r *scan.Reader) (game.Rule, error) {
	start := r.Offset()
	if text := r.Next().Text + readCycle(r, false); repeatingShape.MatchString(text) && strings.Contains(text, ".") {
		return ParseOctal(text)
	}
	r.Rewind(start)
	return nil, nil //nolint:nilnil // as in a game's Read, no rule is no error
}

// Repeating returns the digits at the end of [Rule.Digits] that repeat for ever, if any do.
func (h Rule) Repeating() string {
	if c, ok := h.takeRule.(interface{ cycle() string }); ok {
		return c.cycle()
	}
	return ""
}

func (repeating) Kind() Kind       { return Octal }
func (c repeating) digits() string { return c.Head + c.Cycle }
func (c repeating) cycle() string  { return c.Cycle }

func (c repeating) String() string {
	return wordOctal + " " + c.Head[:1] + "." + c.Head[1:] + "[" + c.Cycle + "]"
}

func (c repeating) ways(take int64) Ways { return Ways(table.Repeating(c).Digit(take)) }

func (c repeating) options(size, take int64) (whole bool, splits int64) {
	return digitOptions(c.ways(take), size-take)
}

func (c repeating) after(size, take int64) int64 {
	if take >= size {
		return noTake
	}
	for range len(c.Head) + len(c.Cycle) {
		take = max(take+1, 0)
		if whole, splits := c.options(size, take); whole || splits > 0 {
			return take
		}
	}
	// A whole cycle has failed, so only a take of everything can still be legal.
	if take < size && c.ways(size)&LeaveNone != 0 {
		return size
	}
	return noTake
}

func (c repeating) Range(ctx context.Context, tables *grundy.Tables, _, hi int64) (game.Values, error) {
	values, err := table.OfRepeating(ctx, tables, table.Repeating(c), hi)
	return repeatingValues{values, c}, err
}

// repeatingValues finds moves in a table of a repeating code's values.
type repeatingValues struct {
	values []int32
	code   repeating
}

func (v repeatingValues) Value(b game.Board) int64 { return int64(v.values[b.Size]) }

func (v repeatingValues) CountMoves(b game.Board) int64 { return countMoves(v.code, b.Size, b.Size) }

func (v repeatingValues) AppendMoves(dst []game.Move, b game.Board, target int64) []game.Move {
	limit := len(dst) + max(game.MaxListed, game.MaxMatchTokens) // every take of a match may reach one value
	for take := int64(0); take <= b.Size && len(dst) < limit && target != v.Value(b); take++ {
		whole, splits := v.code.options(b.Size, take)
		rest := b.Size - take
		if whole && int64(v.values[rest]) == target {
			dst = append(dst, Move{Take: take}.On(0))
		}
		for part := int64(1); part <= splits && len(dst) < limit; part++ {
			if int64(v.values[part]^v.values[rest-part]) == target {
				dst = append(dst, Move{Take: take, Leave: part}.On(0))
			}
		}
	}
	return dst
}

const wordLasker = "lasker"

// laskerCode is 4.[3]: take any number, or split in two.
var laskerCode = repeating{Head: "4", Cycle: "3"}

// lasker is Lasker's Nim. A heap's value is its size, except that 3 and 4 change places, as do 7 and 8, and so on.
type lasker struct{ repeating }

func (lasker) Kind() Kind     { return Lasker }
func (lasker) String() string { return wordLasker }

func (l lasker) Range(context.Context, *grundy.Tables, int64, int64) (game.Values, error) {
	return l, nil
}

// laskerShift is what to add to a positive size, by its remainder modulo 4, to get its value.
var laskerShift = [4]int64{-1, 0, 0, 1}

// laskerSwap turns a size into its value, and a value into the only size that has it.
func laskerSwap(n int64) int64 { return max(0, n+laskerShift[n%4]) }

func (lasker) Value(b game.Board) int64 { return laskerSwap(b.Size) }

func (lasker) CountMoves(b game.Board) int64 { return b.Size + b.Size/2 }

func (lasker) AppendMoves(dst []game.Move, b game.Board, target int64) []game.Move {
	parts := laskerSplits(b.Size, target)
	for _, part := range parts {
		dst = append(dst, Move{Leave: part}.On(0))
	}
	if left := laskerSwap(target); left < b.Size && len(parts) < game.MaxListed {
		dst = append(dst, Move{Take: b.Size - left}.On(0))
	}
	return dst
}

// laskerSplits returns the smaller parts of the first [MaxListed] splits that have the target value.
//
// The parts have values x and y, whose XOR is the target. The last two bits of x fix both shifts,
// and so x+y. Then x+y = (x XOR y) + 2(x AND y) gives the bits that they share, and each bit of
// the target may go to either.
func laskerSplits(size, target int64) (parts []int64) {
	for low := range int64(4) {
		twice := size - laskerShift[low] - laskerShift[(low^target)&3] - target
		shared, free := twice/2, target&^3
		if twice < 0 || twice%2 != 0 || shared&target != 0 || low&^target != shared&3 {
			continue
		}
		limit := len(parts) + game.MaxListed
		for subset := int64(0); len(parts) < limit; subset = (subset - free) & free { // ascending
			x := shared | subset | low
			if laskerSwap(x) > size/2 {
				break
			}
			if x != 0 && x != target {
				parts = append(parts, laskerSwap(x))
			}
			if subset == free {
				break
			}
		}
	}
	slices.Sort(parts)
	return parts[:min(len(parts), game.MaxListed)]
}
