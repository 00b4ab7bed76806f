package game

import (
	"maps"
	"slices"
)

// The words of the canonical notation.
const (
	wordNim    = "nim"
	wordTake   = "take"
	wordMisere = "misere"
	wordMixed  = "mixed"
	wordOctal  = "octal"
)

// refuseWord explains a word that has no place in the notation.
func refuseWord(text string) error {
	return &SyntaxError{Problem: UnknownWord, Text: text, Suggestion: nearestWord(text)}
}

// nearestWord returns the word that text most likely misspells, or "" if none is close.
func nearestWord(text string) string {
	best, bestDistance := "", 3
	for _, known := range slices.Concat([]string{wordNim, wordTake, wordMisere, wordMixed, wordOctal},
		slices.Sorted(maps.Keys(namedRules)), slices.Sorted(maps.Values(infiniteSets))) {
		if d := editDistance([]rune(text), []rune(known)); d < bestDistance && d <= len(known)/3 {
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
