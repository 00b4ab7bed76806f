package notation

import (
	"slices"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// Free text bends words further than the vocabulary goes, so these are known by their starts.
var (
	ruleStems = strings.Fields(gameStems() + `subtract remov pass split divid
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
		case slices.ContainsFunc(ruleStems, starts), t.Is(canonicalWords()...), t.Is(wordOther, "moore", "perturn"),
			word != t.Text && !starts(wordMixed),
			t.Is("most", "least", "upto", "exactly", "between") && after.Kind == scan.Numeral,
			t.Kind == scan.Numeral && (after.Is("tokens", "or", "most", "game") || before.Text == "game" || strings.HasPrefix(t.Text, "0.")):
			rule = true
		}
	}
	return rule, ending
}

// Ending returns "misere" or "normal" if the line says who wins.
func (l Line) Ending() string {
	switch {
	case l.Misere:
		return game.WordMisere
	case l.normal != "":
		return "normal"
	}
	return ""
}

// Named reports whether the line names a rule.
func (l Line) Named() bool {
	return slices.ContainsFunc(l.groups, func(g group) bool { return g.name != "" })
}
