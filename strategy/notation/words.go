package notation

import (
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// canonicalWords returns the words in which positions are printed. No phrase of the glossaries consists of them alone.
func canonicalWords() []string {
	words := []string{game.WordMisere, wordMixed}
	for _, f := range games.All() {
		words = append(words, f.Notation.Words...)
	}
	return words
}

// canonicalMarks are the marks in printed positions, with the x of "4x5".
var canonicalMarks = []string{",", ";", "-", "/", "#", "[", "]", "x"}

// canonical reports whether r has nothing to translate. Most text has not, and is spared the
// milliseconds that building the glossaries takes.
func canonical(r *scan.Reader) bool {
	words := canonicalWords()
	for i := 0; r.Peek(i).Kind != scan.End; i++ {
		switch t := r.Peek(i); {
		case t.Kind == scan.Numeral, t.Kind == scan.Verbatim, t.Is(words...), t.Is(canonicalMarks...):
		case t.Kind == scan.Dots, t.Text == "." && r.Peek(i+1).Text != ".": // ". . ." is a phrase
		case spellsBoard(t.Text):
		default:
			return false
		}
	}
	return true
}

// nearestWord returns the word that text most likely misspells, or "" if none is close.
func nearestWord(text string) string {
	best, bestDistance := "", 3
	for _, known := range canonicalWords() {
		// People seldom miss a word's first letter, and two slips in a short word make another word.
		if len(text) < 3 || text[0] != known[0] && (text[0] != known[1] || text[1] != known[0]) {
			continue
		}
		if d := editDistance([]rune(text), []rune(known)); d < bestDistance && (d <= 1 || len(known) >= 7) {
			best, bestDistance = known, d
		}
	}
	return best
}

// editDistance counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func editDistance(a, b []rune) int {
	older, old, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, old, row = old, row, older
		row[0] = i + 1
		for j := range b {
			row[j+1] = min(old[j], old[j+1], row[j]) + 1
			switch {
			case a[i] == b[j]:
				row[j+1] = old[j]
			case i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j]:
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
