package notation

import (
	"maps"
	"slices"
	"strings"

	"github.com/hbollon/go-edlib"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// everyGame has the Words, Phrases, Stems, Signs and Letters of all games together. The Words are all those
// in which positions are printed: no phrase of the glossaries consists of them alone.
var everyGame = func() game.Notation {
	all := game.Notation{Words: []string{game.WordMisere, wordMixed}, Phrases: map[string]string{}}
	for _, g := range games.All() {
		if all.Words = append(all.Words, g.Notation.Words...); g.Notation.Words == nil {
			all.Words = append(all.Words, g.Name)
		}
		all.Stems += g.Notation.Stems + " "
		all.Signs += g.Notation.Signs
		all.Letters += g.Notation.Letters
		maps.Copy(all.Phrases, g.Notation.Phrases)
	}
	return all
}()

// notationOf returns the notation of the game with a name, if there is one.
func notationOf(name string) (none game.Notation) {
	for _, g := range games.All() {
		if g.Name == name {
			return g.Notation
		}
	}
	return none
}

func formOf(name string) string { return notationOf(name).Form }

func findVerbatim(text string) (matches [][]int) {
	for _, g := range games.All() {
		if find := g.Notation.Verbatim; find != nil {
			matches = append(matches, find(text)...)
		}
	}
	slices.SortFunc(matches, slices.Compare)
	return matches
}

// offer lets the game that knows a word read on from it. If none does, it returns the zero Reading.
func offer(word string, r *scan.Reader) (game.Reading, error) {
	for _, g := range games.All() {
		if word != g.Name && !g.Notation.AnyWord {
			continue
		}
		if reading, err := g.Read(word, r); err != nil || reading.Rule != nil {
			return reading, err
		}
	}
	return game.Reading{}, nil
}

// canonicalMarks are the marks in printed positions, with the x of "4x5".
var canonicalMarks = []string{",", ";", "-", "/", "#", "[", "]", "x"}

// canonical reports whether r has nothing to translate. Most text has not, and is spared the
// milliseconds that building the glossaries takes.
func canonical(r *scan.Reader) bool {
	for i := 0; r.Peek(i).Kind != scan.End; i++ {
		switch t := r.Peek(i); {
		case t.Kind == scan.Numeral, t.Kind == scan.Verbatim, t.Is(everyGame.Words...), t.Is(canonicalMarks...):
		case t.Kind == scan.Dots, t.Text == "." && r.Peek(i+1).Text != ".": // ". . ." is a phrase
		case strings.Trim(t.Text, everyGame.Letters) == "":
		default:
			return false
		}
	}
	return true
}

// nearestWord returns the word that text most likely misspells, or "" if none is close.
func nearestWord(text string) string {
	best, bestDistance := "", 3
	for _, known := range everyGame.Words {
		// People seldom miss a word's first letter, and two slips in a short word make another word.
		if len(text) < 3 || text[0] != known[0] && (text[0] != known[1] || text[1] != known[0]) {
			continue
		}
		if d := edlib.OSADamerauLevenshteinDistance(text, known); d < bestDistance && (d <= 1 || len(known) >= 7) {
			best, bestDistance = known, d
		}
	}
	return best
}

// Free text bends words further than the vocabulary goes, so these are known by their starts.
var (
	ruleStems = strings.Fields(everyGame.Stems + `subtract remov pass split divid
		bierz bior zabier zabra usuw odejm dziel podziel
		odeb odec berou berem vezm odstran rozdel`)
	endingStems = strings.Fields(`miser mizer anti anty ostatn posledn nedz betl odwrot opak naopak wspak odwroc obracen opacn revers invers lose losing przegr prohr porazen`)
)

// Mentions reports whether any text, such as a title, holds a word that may say how to move, or who wins.
// Plain Nim is not counted, since it is what a position means anyway.
func Mentions(text string) (rule, ending bool) {
	r, _ := inPlainWords(text) // numbers that cannot be joined still leave the words
	tokens := r.Tokens()
	r.Rewind(0)
	for i, t := range tokens {
		before, after := r.Peek(i-1), r.Peek(i+1)
		word := t.Text
		if t.Kind == scan.Word && len(word) > len(heap.WordTake) && word == t.Typed {
			word = strings.TrimSpace(nearestWord(word) + " " + word)
		}
		starts := func(stem string) bool { return strings.HasPrefix(word, stem) || strings.HasPrefix(t.Text, stem) }
		switch {
		case slices.ContainsFunc(endingStems, starts), t.Is("stuck", "last"):
			ending = true
		case t.Is(heap.WordNim, wordMixed):
			rule = rule || mooreLength(tokens[i:]) > 0
		case slices.ContainsFunc(ruleStems, starts), t.Is(everyGame.Words...), t.Is(wordOther, "moore", "perturn"),
			word != t.Text && !starts(wordMixed),
			t.Is("most", "least", "upto", "exactly", "between") && after.Kind == scan.Numeral,
			t.Kind == scan.Numeral && (after.Is("tokens", "or", "most", "game") || before.Text == "game" || strings.HasPrefix(t.Text, "0.")):
			rule = true
		}
	}
	return rule, ending
}
