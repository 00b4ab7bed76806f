package picture

import (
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

var numberStyle = regular(legibleSize-2, softInk)

// player writes a player's number and name, from x. The name is cut to the width.
func (c Canvas) player(p Player, s style, x, y, width float64) {
	c.write(strconv.Itoa(p.Number), numberStyle, x+numberRoom-12, y, anyWidth, flushRight)
	name := drawable(p.Name)
	lacksLetter := func(r rune) bool { return unicode.IsLetter(r) && drawable(string(r)) == string(unknown) }
	if p.Username != "" && (strings.ContainsFunc(p.Name, lacksLetter) || name == string(unknown)) {
		name = "@" + drawable(p.Username)
	}
	for letters := []rune(name); len(letters) > 0 && c.measure(name, s, anyWidth) > width-numberRoom; {
		letters = letters[:len(letters)-1]
		name = strings.TrimSpace(string(letters)) + "…"
	}
	c.write(name, s, x+numberRoom, y, anyWidth, flushLeft)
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
			if glyph, err := regularType.GlyphIndex(nil, letter); err == nil && glyph != 0 {
				return letter
			}
		}
		return unknown
	}, norm.NFKC.String(name))
	return unknowns.ReplaceAllString(strings.Join(strings.Fields(name), " "), string(unknown))
}
