package heap

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// MaxDigits is the most digits that an octal code may have after its point.
const MaxDigits = 16

const wordOctal = "octal"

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

// BareCode returns the rule of a numeral that looks like an octal code, or nil. Only the likes of
// "0.07" are sure to be one: "0.5" and "4.25" may be fractions, and "0,77" two boards.
func BareCode(text string) (rule game.Rule, sure bool) {
	if !strings.Contains(text, ".") && (!strings.HasPrefix(text, "0,") || len(text) < len("0,07")) {
		return nil, false
	}
	rule, err := ParseOctal(text)
	return rule, err == nil && strings.HasPrefix(text, "0.") && len(strings.TrimRight(text, "0")) >= len("0.07")
}

// ReadBareRepeating reads a repeating code that lacks the word "octal". If none comes next it returns nil.
func ReadBareRepeating(r *scan.Reader) (game.Rule, error) {
	start := r.Offset()
	if text := r.Next().Text + readCycle(r, false); strings.ContainsAny(text, "[(") && strings.Contains(text, ".") && codeShape.MatchString(text) {
		return ParseOctal(text)
	}
	r.Rewind(start)
	return nil, nil //nolint:nilnil // as in a game's Read, no rule is no error
}

// codeShape allows a decimal comma, and no digit before the point. Repeated digits are in
// square brackets, or in the round ones of Polish schools.
var codeShape = regexp.MustCompile(`^(?:([04])|([04]?)[.,](?:(\d+)|(\d*)(?:\[(\d+)\]|\((\d+)\))))$`)

// ParseOctal returns the rule with an octal code, such as "0.77" or "0.1[37]".
// A finite code of only 0s and 3s is a subtraction set.
func ParseOctal(text string) (game.Rule, error) {
	if i := strings.IndexAny(text, "89"); i >= 0 {
		return nil, &game.SyntaxError{Fault: NotOctal, Text: text[i : i+1]}
	}
	parts := codeShape.FindStringSubmatch(text)
	if parts == nil {
		return nil, &game.SyntaxError{Fault: NotACode, Text: text}
	}
	head, cycle := cmp.Or(parts[1], parts[2], "0")+parts[3]+parts[4], parts[5]+parts[6]
	c := code{Digits: strings.TrimRight(head, "0")}
	if strings.Trim(cycle, "0") != "" {
		c = shortestCode(head, cycle)
	} else if cycle != "" { // only zeros repeat, so the code ends
		text = head[:1] + "." + head[1:] + "0"
	}
	switch {
	case c.Digits == "":
		return nil, &game.SyntaxError{Fault: EmptyCode, Text: text}
	case len(c.Digits)-1 > MaxDigits:
		return nil, &game.SyntaxError{Fault: CodeTooLong, Text: text, Limit: MaxDigits}
	case c == code{Digits: "03", Cycle: 1}:
		return NimRule, nil
	case c.Cycle > 0 || strings.Trim(c.Digits, "03") != "":
		return Rule{c}, nil
	}
	return subtractSpans(Rule{c}.Spans(MaxDigits))
}

// shortestCode returns the code that has the digits of head, and then those of cycle for ever.
func shortestCode(head, cycle string) code {
	cycle = cycle[:1+strings.Index((cycle + cycle)[1:], cycle)] // the least shift that maps it to itself
	digits, length := head+cycle, len(cycle)
	for len(digits) > 1+length && digits[len(digits)-1] == digits[len(digits)-1-length] {
		digits = digits[:len(digits)-1]
	}
	return code{Digits: digits, Cycle: int64(length)}
}
