// Package scan splits typed text into tokens.
//
// It undoes what keyboards and chat programs do to text, such as accents, look-alike dashes and
// superscripts, and knows no game. Make a [Reader] and step through its tokens.
package scan

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A Kind is a class of token.
type Kind int

// The kinds of token.
const (
	Numeral   Kind = iota + 1 // digits and whatever binds them: "17", "1,3,4", "3.5", "10^18"
	Word                      // letters
	Dash                      // a separator, a range or a minus sign
	Dots                      // a range or trailing punctuation
	Semicolon                 // always ends a group
	Joiner                    // ends a group after its rule, and otherwise separates sizes
	Closer                    // ends a list of takes
	Star                      // emphasis, unless it stands between numbers
	Filler                    // other punctuation, and opening brackets
	Stray                     // anything else
	Verbatim                  // text that was kept whole, and is never translated
	End                       // past the last token
)

// A Token is a piece of text, in lower case and without accents.
type Token struct {
	Kind   Kind
	Text   string
	Typed  string // Text, or the phrase that it translates; of a Verbatim token, the very letters
	Spaced bool   // after white space
}

// ThinSpace stands for the spaces that typesetters and some languages put between thousands.
const ThinSpace = "\u2009"

// repeatMarks are the bars and the dot that are put over a digit which repeats for ever.
const repeatMarks = "\u0304\u0305\u0307¯‾"

// A Reader steps through the tokens of a text.
type Reader struct {
	Text   string // as it was typed
	tokens []Token
	next   int
}

// NewReader never fails: what it does not know is a [Stray] token.
func NewReader(typed string) *Reader {
	return &Reader{Text: typed, tokens: appendTokens(nil, Normalize(typed))}
}

// NewReaderKeeping is [NewReader], but the group of each match that find returns is one [Verbatim] token.
// Find sees the text as tokens have it, and answers like a regular expression's FindAllStringSubmatchIndex.
func NewReaderKeeping(typed string, find func(text string) [][]int) *Reader {
	r, text := &Reader{Text: typed}, Normalize(typed)
	end := 0
	var origins []int
	for _, match := range find(text) {
		if origins == nil {
			_, origins = normalize(typed)
		}
		kept := Token{Verbatim, text[match[2]:match[3]], typed[origins[match[2]]:origins[match[3]]], true}
		r.tokens = append(appendTokens(r.tokens, text[end:match[2]]), kept)
		end = match[3]
	}
	r.tokens = appendTokens(r.tokens, text[end:])
	return r
}

// Peek returns the token at an offset from the next one.
func (r *Reader) Peek(offset int) Token {
	if i := r.next + offset; i >= 0 && i < len(r.tokens) {
		return r.tokens[i]
	}
	return Token{Kind: End}
}

// Next moves past the next token, and returns it.
func (r *Reader) Next() Token {
	r.next++
	return r.Peek(-1)
}

// Skip moves past the given words if they come next.
func (r *Reader) Skip(words ...string) bool {
	for i, word := range words {
		if r.Peek(i).Text != word {
			return false
		}
	}
	r.next += len(words)
	return true
}

// SkipTitle moves past the rest of a game's name: the "'s Nim" after a person.
func (r *Reader) SkipTitle() {
	r.Skip("'", "s")
	_ = r.Skip("nim") || r.Skip("-", "nim")
}

// Rewind goes back to an earlier [Reader.Offset].
func (r *Reader) Rewind(offset int) { r.next = offset }

// Offset counts the tokens that have been passed.
func (r *Reader) Offset() int { return r.next }

// Tokens returns all the tokens, passed or not.
func (r *Reader) Tokens() []Token { return r.tokens }

// Ahead returns a reader of the next n tokens, and moves past them.
func (r *Reader) Ahead(n int) *Reader {
	tokens := r.tokens[r.next : r.next+n]
	r.next += n
	return &Reader{Text: Typed(tokens), tokens: tokens}
}

// Normalize reduces text to lower case without accents, and its look-alikes to ASCII.
// It applies Unicode's compatibility mappings rune by rune, because some of them change
// a number's meaning: they would turn 10² into 102, and ①② into 12.
func Normalize(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '`' }) {
		return strings.ToLower(text) // plain ASCII has nothing else to undo
	}
	plain, _ := normalize(text)
	return plain
}

// normalize also returns, for each byte of the normal form and for its end, the offset in the text that it comes from.
func normalize(text string) (normal string, origins []int) {
	var out []byte
	raised, previous := false, ' '
	for offset, r := range text {
		wasRaised := raised
		raised = strings.ContainsRune("⁰¹²³⁴⁵⁶⁷⁸⁹", r)
		if raised && !wasRaised {
			out = append(out, '^')
		}
		plain := norm.NFKD.String(string(r))
		switch {
		case strings.ContainsRune("\u00a0\u2007\u2009\u202f", r):
			plain = ThinSpace
		case unicode.IsDigit(previous) && strings.ContainsRune(repeatMarks, r):
			plain = "‾" // dropped like an accent, it would turn 0.333… into 0.3
		case r == '´': // decomposes to a space and an accent
			plain = "'"
		case '₀' <= r && r <= '₉': // an index, as in Nim₂
			plain = "_" + plain
		case unicode.Is(unicode.No, r) && !raised:
			plain = " " + plain + " "
		case !unicode.IsNumber(r) && strings.ContainsAny(plain, "0123456789"): // such as ㎡
			plain = string(r)
		}
		out, previous = append(out, strings.Map(fold, plain)...), r
		for len(origins) < len(out) {
			origins = append(origins, offset)
		}
	}
	return string(out), append(origins, len(text))
}

// lookAlikes has the rune that the scanner knows for some others, where no class of Unicode says so.
var lookAlikes = map[rune]rune{
	'\n': '\n', '\u2009': '\u2009', // the only spaces that are told apart
	'ł': 'l', 'Ł': 'l', // its stroke is no accent to Unicode
	'〜': '~', '➖': '-', '⁄': '/', '。': '.', '٫': '.', '、': ',', '،': ',', '٬': ',',
	'\'': '\'', '’': '\'', 'ʼ': '\'', '`': '"',
}

// fold maps a rune to the one that the scanner knows for it, or to -1 to drop it.
func fold(r rune) rune {
	switch known, listed := lookAlikes[r]; {
	case listed:
		return known
	case unicode.IsSpace(r), unicode.Is(unicode.Me, r): // the keycap in 3️⃣4️⃣ parts the digits
		return ' '
	case unicode.In(r, unicode.Mn, unicode.Cf):
		return -1
	case unicode.IsDigit(r):
		return asciiDigit(r)
	case unicode.Is(unicode.Dash, r):
		return '-'
	case unicode.Is(unicode.Quotation_Mark, r):
		return '"'
	}
	return unicode.ToLower(r)
}

// asciiDigit relies on Unicode's promise that every script's digits run from 0 to 9 in a row.
func asciiDigit(r rune) rune {
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return '0' + (r-zero)%10
}
