package heap

import (
	"cmp"
	"context"
	"regexp"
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
