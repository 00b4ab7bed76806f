package scan

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// appendTokens splits a text that has been through [Normalize]. Every stored move and position
// passes here, and a regular expression would take ten times as long.
func appendTokens(tokens []Token, text string) []Token {
	for {
		rest := strings.TrimLeft(text, " "+ThinSpace)
		if rest == "" {
			return tokens
		}
		kind, n := firstToken(rest)
		tokens = append(tokens, Token{kind, rest[:n], rest[:n], len(rest) < len(text)})
		text = rest[n:]
	}
}

// firstToken returns the kind and the length of the token that starts a text.
func firstToken(text string) (Kind, int) {
	r, size := utf8.DecodeRuneInString(text)
	repeated := func() int { return len(text) - len(strings.TrimLeft(text, text[:size])) }
	switch {
	case isDigit(r), r == '.' && leading(text[1:], isDigit) > 0:
		return Numeral, numeralLength(text)
	case unicode.IsLetter(r):
		return Word, leading(text, unicode.IsLetter)
	case r == '-':
		return Dash, repeated()
	case r == '~', strings.HasPrefix(text, ".."):
		return Dots, repeated()
	case r == '*':
		return Star, repeated()
	case r == ';':
		return Semicolon, size
	case strings.ContainsRune("+|\n⊕", r):
		return Joiner, size
	case r == '>', r == ':', unicode.Is(unicode.Pe, r):
		return Closer, size
	case strings.ContainsRune(`<.,'"_!?&/\•·¿¡`, r), unicode.Is(unicode.Ps, r):
		return Filler, size
	}
	return Stray, size
}

// numeralLength follows groups of digits for as long as a mark binds them, or they are padded as in "1, 000".
func numeralLength(text string) int {
	rest := strings.TrimPrefix(text, ".")
	for {
		rest = rest[leading(rest, isDigit):]
		mark, size := utf8.DecodeRuneInString(rest)
		unmarked := strings.TrimPrefix(rest, ",")
		padded := strings.TrimLeft(unmarked, " ")
		switch {
		case strings.ContainsRune(".,_'/^e"+ThinSpace, mark) && leading(rest[size:], isDigit) > 0:
			rest = rest[size:]
		case len(padded) < len(unmarked) && leading(padded, isDigit) >= 3 && padded[0] == '0':
			rest = padded
		default:
			return len(text) - len(rest)
		}
	}
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

// leading returns the length of the runes at the start of a text that are all of one class.
func leading(text string, class func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, class))
}

// Is reports whether the token is any of the given words or marks.
func (t Token) Is(texts ...string) bool { return slices.Contains(texts, t.Text) }

// Opens reports whether the token is an opening bracket.
func (t Token) Opens() bool {
	r, _ := utf8.DecodeRuneInString(t.Text)
	return t.Kind == Filler && (r == '<' || unicode.Is(unicode.Ps, r))
}

// Closes reports whether the token is a closing bracket.
func (t Token) Closes() bool { return t.Kind == Closer && t.Text != ":" }

// EndsBoard reports whether t ends a group, or says who wins.
func (t Token) EndsBoard() bool {
	return t.Kind == End || t.Kind == Semicolon || t.Kind == Joiner || t.Is("misere", "normal")
}

// Pattern returns a regular expression that is compiled when it is first needed. Most runs need few, and start sooner so.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
