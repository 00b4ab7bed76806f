package game

import (
	"cmp"
	"regexp"
	"strings"
)

// MaxDigits is the most digits that an octal code may have after its point.
const MaxDigits = 16

// Ways says what a take may leave of its board. It is one digit of an octal code.
type Ways uint8

// The ways, which combine as bits.
const (
	LeaveNone Ways = 1 << iota // the take empties the board
	LeaveOne                   // it leaves one board that is not empty
	LeaveTwo                   // it splits what is left into two boards, neither empty
)

// namedRules are the splitting rules that are written by name.
var namedRules = map[string]Rule{
	"kayles":   {kind: Octal, digits: "077"},
	"dawson":   {kind: Octal, digits: "0137"},
	"officers": {kind: Octal, digits: "06"},
	"grundy":   {kind: Grundy, digits: "4"},
}

// codeShape allows a decimal comma, and no digit before the point.
var codeShape = regexp.MustCompile(`^(?:([04]?)[.,](\d+)|([04]))$`)

// ParseOctal returns the rule with an octal code, such as "0.77" or "4.07": digit k after the point
// is the [Ways] of taking k, and a 4 before it allows a split that takes nothing. A code of
// only 0s and 3s is a subtraction set, and gives that rule. An error is a [*SyntaxError].
func ParseOctal(code string) (Rule, error) {
	if i := strings.IndexAny(code, "89"); i >= 0 {
		return Rule{}, &SyntaxError{Problem: NotOctal, Text: code[i : i+1]}
	}
	parts := codeShape.FindStringSubmatch(code)
	if parts == nil {
		return Rule{}, &SyntaxError{Problem: NotACode, Text: code}
	}
	digits := strings.TrimRight(cmp.Or(parts[1], parts[3], "0")+parts[2], "0")
	switch {
	case digits == "":
		return Rule{}, &SyntaxError{Problem: EmptyCode, Text: code}
	case len(digits)-1 > MaxDigits:
		return Rule{}, &SyntaxError{Problem: CodeTooLong, Text: code, Limit: MaxDigits}
	case strings.Trim(digits, "03") != "":
		return Rule{kind: Octal, digits: digits}, nil
	}
	var takes []int64
	for take, digit := range digits {
		if digit != '0' {
			takes = append(takes, int64(take))
		}
	}
	return Subtract(takes...)
}

// Digits returns the code of an [Octal] rule without its point, so that digit k belongs to
// taking k: "077" for Kayles. For [Grundy] it is "4", and for other kinds "".
func (r Rule) Digits() string { return r.digits }

// Ways returns what a take may leave, on a board of a size that suits. It is 0 for a take that
// the rule never allows. Under [Grundy] the two boards must also differ in size.
func (r Rule) Ways(take int64) Ways {
	switch {
	case r.digits == "" && r.Allows(MaxSize, take):
		return LeaveNone | LeaveOne
	case 0 <= take && take < int64(len(r.digits)):
		return Ways(r.digits[take] - '0')
	}
	return 0
}

// Options counts the moves with one take on a board: whole is whether it may leave the rest in
// one piece (or nothing), and the smaller part of a split may be 1 to splits.
func (r Rule) Options(size, take int64) (whole bool, splits int64) {
	if take < 0 || take > size {
		return false, 0
	}
	ways, rest := r.Ways(take), size-take
	switch {
	case rest == 0:
		return ways&LeaveNone != 0, 0
	case ways&LeaveTwo == 0:
	case r.kind == Grundy:
		splits = (rest - 1) / 2
	default:
		splits = rest / 2
	}
	return ways&LeaveOne != 0, splits
}

// Splits reports whether a move can turn one board into two.
func (r Rule) Splits() bool { return strings.ContainsAny(r.digits, "4567") }

// codeString writes a rule that has digits.
func (r Rule) codeString() string {
	for name, named := range namedRules {
		if r == named {
			return name
		}
	}
	return wordOctal + " " + r.digits[:1] + "." + cmp.Or(r.digits[1:], "0")
}

// octal reads what follows "octal".
func (p *parser) octal() (Rule, error) {
	for t := p.peek(0); t.kind == filler || t.text == ":" || t.text == "game" || t.text == "code"; t = p.peek(0) {
		p.next++
	}
	code := p.peek(0)
	if code.kind != numeral {
		return Rule{}, &SyntaxError{Problem: NotACode, Text: strings.TrimSpace(wordOctal + " " + code.text)}
	}
	p.next++
	return ParseOctal(code.text)
}

// named reads the rest of a game's name, as in "Grundy's game" and "Dawson's chess".
func (p *parser) named(name string) Rule {
	_ = p.skip("'", "s") || p.skip("'")
	if name == "dawson" && p.skip("kayles") { // not the same game as Dawson's chess
		return Rule{kind: Octal, digits: "007"}
	}
	_ = p.skip("game") || name == "dawson" && p.skip("chess")
	return namedRules[name]
}
