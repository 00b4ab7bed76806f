package scan

import (
	"slices"
	"strconv"
	"strings"
	"sync"
)

// A Glossary replaces the phrases that people write with the few words that a grammar knows.
// It is built when it is first used.
type Glossary func() phrasebook

type phrasebook struct {
	meanings map[string][]Token // by the phrase's tokens, each after a space
	longest  int
}

// NewGlossary takes, for each meaning, its phrases with commas between them. Round brackets hold
// alternatives, as in "pile(|s)". Case and accents do not matter. Its first use panics if a phrase has two meanings.
func NewGlossary(tables ...map[string]string) Glossary {
	return sync.OnceValue(func() phrasebook {
		g := phrasebook{meanings: map[string][]Token{}}
		for _, table := range tables {
			for meaning, list := range table {
				g.add(NewReader(meaning).tokens, list)
			}
		}
		return g
	})
}

func (g *phrasebook) add(meaning []Token, list string) {
	for pattern := range strings.SplitSeq(list, ",") {
		for _, phrase := range spellOut(strings.TrimSpace(pattern)) {
			key, tokens := "", NewReader(phrase).tokens
			for _, t := range tokens {
				key += " " + t.Text
			}
			if other, ok := g.meanings[key]; ok && !slices.Equal(other, meaning) {
				panic("scan: two meanings for " + phrase)
			}
			g.meanings[key], g.longest = meaning, max(g.longest, len(tokens))
		}
	}
}

func spellOut(pattern string) (phrases []string) {
	before, rest, _ := strings.Cut(pattern, "(")
	choices, after, ok := strings.Cut(rest, ")")
	if !ok {
		return []string{pattern}
	}
	for choice := range strings.SplitSeq(choices, "|") {
		phrases = append(phrases, spellOut(before+choice+after)...)
	}
	return phrases
}

// Translate replaces each phrase of the glossary, the longest first. Other tokens stay.
func (r *Reader) Translate(g Glossary) {
	out := make([]Token, 0, len(r.tokens))
	for rest := r.tokens; len(rest) > 0; {
		n, meaning := g().match(rest)
		if n == 0 {
			out, rest = append(out, rest[0]), rest[1:]
			continue
		}
		for _, t := range meaning {
			t.Spaced, t.Typed = rest[0].Spaced, Typed(rest[:n])
			out = append(out, t)
		}
		rest = rest[n:]
	}
	r.tokens = out
}

func (g phrasebook) match(tokens []Token) (length int, meaning []Token) {
	phrase := make([]byte, 0, 64)
	for i, t := range tokens[:min(len(tokens), g.longest)] {
		phrase = append(append(phrase, ' '), t.Text...)
		if m, ok := g.meanings[string(phrase)]; ok {
			length, meaning = i+1, m
		}
	}
	return length, meaning
}

// Typed joins tokens as they were typed.
func Typed(tokens []Token) string {
	var text strings.Builder
	for i, t := range tokens {
		if i > 0 && t.Typed == tokens[i-1].Typed && t.Text != tokens[i-1].Text { // one phrase became both
			continue
		}
		if i > 0 && t.Spaced {
			text.WriteByte(' ')
		}
		text.WriteString(t.Typed)
	}
	return text.String()
}

// spelled returns the value of a number that was typed as a word, and 0 for any other token.
func (t Token) spelled() int64 {
	if t.Kind != Numeral || t.Typed == t.Text {
		return 0
	}
	n, _ := strconv.ParseInt(t.Text, 10, 64) // the glossaries give only small numbers
	return n
}

// Spelled reports whether the token is a number that was typed as a word.
func (t Token) Spelled() bool { return t.spelled() > 0 }

// JoinNumbers makes one numeral of translated words such as "twenty-one" or "two hundred five".
// It stops at "2 hundred" or "hundred and five", which may each be two numbers, and returns that text.
func (r *Reader) JoinNumbers() (unclear, likely string) {
	out := make([]Token, 0, len(r.tokens))
	for r.Peek(0).Kind != End {
		start := r.next
		t := r.Next()
		value := t.spelled()
		if next := r.Peek(0).spelled(); t.Kind == Numeral && value == 0 && (next == 100 || next == 1000) {
			return Typed(r.tokens[start : r.next+1]), ""
		}
		for value > 0 {
			gap := 0
			if between := r.Peek(0); between.Text == "-" && !between.Spaced && value%100 >= 20 || between.Text == "and" && value%100 == 0 {
				gap = 1
			}
			joined := join(value, r.Peek(gap).spelled())
			if joined == 0 {
				break
			}
			doubtful := r.Peek(0).Text == "and"
			value, r.next = joined, r.next+gap+1
			t.Text, t.Typed = strconv.FormatInt(value, 10), Typed(r.tokens[start:r.next])
			if doubtful {
				return t.Typed, t.Text
			}
		}
		out = append(out, t)
	}
	r.tokens, r.next = out, 0
	return "", ""
}

// join returns the number that a next word makes of a value, or 0 if that word starts another number.
func join(value, next int64) int64 {
	switch low := value % 1000; {
	case next == 0:
		return 0
	case next == 1000 && value < 1000:
		return value * 1000
	case next == 100 && low > 0 && low < 20:
		return value - low + low*100
	case next < 10 && value%10 == 0 && value%100 != 10, next < 100 && value%100 == 0, next < 1000 && low == 0:
		return value + next
	}
	return 0
}
