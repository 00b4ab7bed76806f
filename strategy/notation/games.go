package notation

import (
	"maps"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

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

func withGamePhrases(phrases map[string]string) map[string]string {
	for _, g := range games.All() {
		maps.Copy(phrases, g.Notation.Phrases)
	}
	return phrases
}

func gameStems() (stems string) {
	for _, g := range games.All() {
		stems += g.Notation.Stems + " "
	}
	return stems
}

func hasSigns(text string) bool {
	return slices.ContainsFunc(games.All(), func(g *game.Definition) bool { return strings.ContainsAny(text, g.Notation.Signs) })
}

func spellsBoard(word string) bool {
	return slices.ContainsFunc(games.All(), func(g *game.Definition) bool { return strings.Trim(word, g.Notation.Letters) == "" })
}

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
		if reading, err := g.Read(word, r); err != nil || reading.Rule != nil {
			return reading, err
		}
	}
	return game.Reading{}, nil
}
