package picture

import (
	"image/color"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

const (
	numberRoom = 46 // for a player's number, left of the name
	unknown    = '□'
)

var unknowns = regexp.MustCompile(string(unknown) + "+")

// A Player is someone in a tournament. The font has only Latin, Greek and Cyrillic letters, and long names are cut,
// so the number is what identifies them for sure. It should be the one that they have on the tournament's card.
type Player struct {
	Number         int    // from 1
	Name, Username string // the second stands in if the font lacks a letter of the first
}

// player writes a player's number and name, from x and within the width.
func (c canvas) player(p Player, x, y, width float64, t typeface, colour color.Color) {
	c.setType(regularType, legibleSize-2)
	c.write(strconv.Itoa(p.Number), x+numberRoom-12, y, 1, softInk)
	c.setType(t, legibleSize)
	name := drawable(p.Name)
	if lacksLetter := func(r rune) bool { return unicode.IsLetter(r) && drawable(string(r)) == string(unknown) }; p.Username != "" &&
		(strings.ContainsFunc(p.Name, lacksLetter) || name == string(unknown)) {
		name = "@" + drawable(p.Username)
	}
	c.write(c.shortened(name, width-numberRoom), x+numberRoom, y, 0, colour)
}

// shortened cuts a text to the width, in the current type.
func (c canvas) shortened(text string, width float64) string {
	for letters := []rune(text); len(letters) > 0; letters = letters[:len(letters)-1] {
		if needed, _ := c.MeasureString(text); needed <= width {
			break
		}
		text = strings.TrimSpace(string(letters[:len(letters)-1])) + "…"
	}
	return text
}

// drawable spells a name in the letters that the font has. Ornate letters become plain ones, a letter loses an
// accent that the font lacks, and each run of other signs becomes one box.
func drawable(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return ' '
		}
		if unicode.In(r, unicode.Mark, unicode.Cc, unicode.Cf) {
			return -1
		}
		for _, letter := range []rune{r, []rune(norm.NFD.String(string(r)))[0]} {
			if hasGlyph(letter) {
				return letter
			}
		}
		return unknown
	}, norm.NFKC.String(name))
	return unknowns.ReplaceAllString(strings.Join(strings.Fields(name), " "), string(unknown))
}

func hasGlyph(r rune) bool {
	glyph, err := regularType().GlyphIndex(nil, r)
	return err == nil && glyph != 0
}
