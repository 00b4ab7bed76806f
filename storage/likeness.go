package storage

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// latinTwins spells Cyrillic and Greek letters as the Latin ones that they or their capitals look like.
// Likenesses are stored, so a change here needs a migration.
var latinTwins = strings.NewReplacer(strings.Split("аaвbеeкkмmнhоoрpсcтtуyхxѕsіiјjԁdһhԛqԝwαaβbεeζzηhιiκkμmνvοoρpτtυyχx", "")...)

// Likeness returns what is left of a name without its case, its spaces, its fancy or foreign letter forms and all that is invisible.
// Two names look the same if that is equal.
func Likeness(name string) string {
	const blankBraille = '\u2800'
	visible := strings.Map(func(r rune) rune {
		if r == blankBraille || unicode.In(r, unicode.White_Space, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return r
	}, norm.NFKD.String(name))
	return latinTwins.Replace(cases.Fold().String(visible))
}
