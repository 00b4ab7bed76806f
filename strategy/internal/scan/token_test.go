package scan

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// grammar has a group for each kind of token, from Numeral to Stray.
var grammar = regexp.MustCompile(strings.Join([]string{
	`(\.?\d+(?:[.,_'/^e` + ThinSpace + `]\d+|,? +0\d\d+)*)`,
	`(\pL+)`,
	`(-+)`,
	`(\.\.+|~+)`,
	`(;)`,
	`([+|\n⊕])`,
	`([\p{Pe}>:])`,
	`(\*+)`,
	`([\p{Ps}<.,'"_!?&/\\•·¿¡])`,
	`([^ ` + ThinSpace + `])`,
}, "|"))

func TestTokensFollowTheirGrammar(t *testing.T) {
	runes := []rune("000000119   ...,,_'/^eaž一-~*;+|\n⊕>:)]」<(「\"!?&\\•·¿¡=‾\uFFFD" + ThinSpace)
	dice := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		typed, few := make([]rune, dice.IntN(14)), 1+dice.IntN(len(runes))
		for i := range typed {
			typed[i] = runes[dice.IntN(few)]
		}
		var want []Token
		text, end := string(typed), 0
		for _, match := range grammar.FindAllStringSubmatchIndex(text, -1) {
			kind, found := Numeral, text[match[0]:match[1]]
			for match[2*kind] < 0 {
				kind++
			}
			want, end = append(want, Token{kind, found, found, match[0] > end}), match[1]
		}
		if got := appendTokens(nil, text); !slices.Equal(got, want) {
			t.Fatalf("%q has the tokens %v, want %v", text, got, want)
		}
	}
}
