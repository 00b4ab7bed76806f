package heap

import (
	"cmp"
	"context"
	"regexp"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap/internal/octal"
	"github.com/nimbot/nimbot/strategy/games/heap/internal/table"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// MaxDigits is the most digits that an octal code may have after its point.
const MaxDigits = 16

const wordOctal = "octal"

// Ways says what a take may leave of its heap. It is one digit of an octal code.
type Ways uint8

// The ways, which combine as bits.
const (
	LeaveNone Ways = 1 << iota // the take empties the heap
	LeaveOne                   // it leaves one heap that is not empty
	LeaveTwo                   // it splits what is left into two heaps, neither empty
)

// code is the rule of an octal game, or of Grundy's game.
type code table.Code

// namedCodes are the codes that are written by name.
var namedCodes = map[string]code{
	"kayles":   {Digits: "077"},
	"dawson":   {Digits: "0137"},
	"officers": {Digits: "06"},
	"grundy":   {Digits: "4", Unequal: true},
}

// readOctal reads "octal" and a code, or a game's name, as in "Grundy's game" and "Dawson's chess".
func readOctal(word string, r *scan.Reader) (game.Reading, error) {
	if word == wordOctal {
		sized := r.Peek(-2).Kind == scan.Numeral || r.Peek(-2).Is(",", "tokens") && r.Peek(-3).Kind == scan.Numeral
		t := r.Next()
		for t.Kind == scan.Filler || t.Text == ":" || t.Text == "game" || t.Text == "code" {
			t = r.Next()
		}
		if t.Kind != scan.Numeral {
			return game.Reading{}, &game.SyntaxError{Fault: NotACode, Text: strings.TrimSpace(wordOctal + " " + t.Text)}
		}
		rule, err := ParseOctal(t.Text + readCycle(r, sized))
		return game.Reading{Name: wordOctal, Rule: rule}, err
	}
	for name, c := range namedCodes {
		if word != name && word != name+"s" { // as in "grundys game"
			continue
		}
		_ = r.Skip("'", "s") || r.Skip("'")
		if name == "dawson" && r.Skip("kayles") { // not the same game as Dawson's chess
			return game.Reading{Name: name, Rule: Rule{code{Digits: "007"}}}, nil
		}
		_ = r.Skip("game") || name == "dawson" && r.Skip("chess")
		return game.Reading{Name: name, Rule: Rule{c}}, nil
	}
	return game.Reading{}, nil
}

// codeShape allows a decimal comma, and no digit before the point.
var codeShape = regexp.MustCompile(`^(?:([04]?)[.,](\d+)|([04]))$`)

// BareCode returns the rule of a numeral that looks like an octal code, or nil. Only the likes of
// "0.07" are sure to be one: "0.5" and "4.25" may be fractions, and "0,77" two boards.
func BareCode(text string) (rule game.Rule, sure bool) {
	if !strings.Contains(text, ".") && (!strings.HasPrefix(text, "0,") || len(text) < len("0,07")) {
		return nil, false
	}
	rule, err := ParseOctal(text)
	return rule, err == nil && strings.HasPrefix(text, "0.") && len(strings.TrimRight(text, "0")) >= len("0.07")
}

// ParseOctal returns the rule with an octal code. A code of only 0s and 3s is a subtraction set.
func ParseOctal(text string) (game.Rule, error) {
	if i := strings.IndexAny(text, "89"); i >= 0 {
		return nil, &game.SyntaxError{Fault: NotOctal, Text: text[i : i+1]}
	}
	if strings.ContainsAny(text, "[(") {
		return parseRepeating(text)
	}
	parts := codeShape.FindStringSubmatch(text)
	if parts == nil {
		return nil, &game.SyntaxError{Fault: NotACode, Text: text}
	}
	digits := strings.TrimRight(cmp.Or(parts[1], parts[3], "0")+parts[2], "0")
	switch {
	case digits == "":
		return nil, &game.SyntaxError{Fault: EmptyCode, Text: text}
	case len(digits)-1 > MaxDigits:
		return nil, &game.SyntaxError{Fault: CodeTooLong, Text: text, Limit: MaxDigits}
	case strings.Trim(digits, "03") != "":
		return Rule{code{Digits: digits}}, nil
	}
	var takes []int64
	for take, digit := range digits {
		if digit != '0' {
			takes = append(takes, int64(take))
		}
	}
	return Subtract(takes...)
}

func (c code) Kind() Kind {
	if c.Unequal {
		return Grundy
	}
	return Octal
}

func (c code) String() string {
	for name, named := range namedCodes {
		if c == named {
			return name
		}
	}
	return wordOctal + " " + c.Digits[:1] + "." + cmp.Or(c.Digits[1:], "0")
}

func (c code) digits() string { return c.Digits }

func (c code) ways(take int64) Ways {
	if take < 0 || take >= int64(len(c.Digits)) {
		return 0
	}
	return Ways(c.Digits[take] - '0')
}

// options is [Rule.options].
func (c code) options(size, take int64) (whole bool, splits int64) {
	whole, splits = digitOptions(c.ways(take), size-take)
	if c.Unequal && splits > 0 {
		splits = (size - take - 1) / 2
	}
	return whole, splits
}

// digitOptions is [Rule.options] for a take with the given digit that leaves rest tokens.
func digitOptions(ways Ways, rest int64) (whole bool, splits int64) {
	switch {
	case rest <= 0:
		return rest == 0 && ways&LeaveNone != 0, 0
	case ways&LeaveTwo != 0:
		splits = rest / 2
	}
	return ways&LeaveOne != 0, splits
}

func (c code) after(size, take int64) int64 {
	for take++; take < int64(len(c.Digits)); take++ {
		if whole, splits := c.options(size, take); whole || splits > 0 {
			return take
		}
	}
	return noTake
}

func (c code) Range(ctx context.Context, tables *grundy.Tables, _, hi int64) (game.Values, error) {
	known, err := table.OfOctal(ctx, tables, table.Code(c), hi)
	return &octalValues{known, c}, err
}

func (c code) period(ctx context.Context, tables *grundy.Tables, within int64) (preperiod, period int64, err error) {
	if c.Unequal { // Guy and Smith's test does not hold
		return 0, 0, nil
	}
	known, err := table.OfOctal(ctx, tables, table.Code(c), max(within-1, 0))
	if err != nil {
		return 0, 0, err
	}
	if preperiod, period, proved := known.Period(); proved && known.ProofLen() <= within {
		return preperiod, period, nil
	}
	return 0, 0, nil
}

// octalValues finds moves in a table of a code's values.
type octalValues struct {
	table *octal.Table
	code  code
}

func (v *octalValues) Value(b game.Board) int64 { return v.table.Value(b.Size) }

func (v *octalValues) CountMoves(b game.Board) int64 {
	return countMoves(v.code, b.Size, int64(len(v.code.Digits)-1))
}

// countMoves counts the moves on a heap that take no more than most.
func countMoves[C coded](c C, size, most int64) (moves int64) {
	for take := range most + 1 {
		whole, splits := c.options(size, take)
		if moves += splits; whole {
			moves++
		}
	}
	return moves
}

func (v *octalValues) AppendMoves(dst []game.Move, b game.Board, target int64) []game.Move {
	if target == v.table.Value(b.Size) { // by the definition of a mex
		return dst
	}
	limit := len(dst) + game.MaxListed
	for take := range int64(len(v.code.Digits)) {
		whole, splits := v.code.options(b.Size, take)
		if whole && v.table.Value(b.Size-take) == target {
			dst = append(dst, Move{Take: take}.On(0))
		}
		dst = v.appendSplits(dst, limit, take, b.Size-take, splits, target)
	}
	return dst
}

// appendSplits appends, until dst has limit moves, the splits of rest that
// have the target value and a smaller part of at most most.
func (v *octalValues) appendSplits(dst []game.Move, limit int, take, rest, most, target int64) []game.Move {
	// Once the smaller part is past the preperiod so is the larger, and the
	// splits repeat with the period: one round shows them all.
	searched := most
	preperiod, period, proved := v.table.Period()
	if preperiod = max(preperiod, 1); proved {
		searched = min(most, preperiod+period-1)
	}
	repeating := len(dst)
	for part := int64(1); part <= searched && len(dst) < limit; part++ {
		if v.table.Value(part)^v.table.Value(rest-part) == target {
			if dst = append(dst, Move{Take: take, Leave: part}.On(0)); part < preperiod {
				repeating++
			}
		}
	}
	for i := repeating; proved && i < len(dst) && len(dst) < limit && MoveOf(dst[i]).Leave+period <= most; i++ {
		dst = append(dst, Move{Take: take, Leave: MoveOf(dst[i]).Leave + period}.On(0))
	}
	return dst
}
