// Package worksheet reads the heading above a list of positions.
//
// A heading may state the rule of the lines below, as "Homework (take 1-3)" does. [ReadHeading] finds out, and
// [Heading.Parse] reads a line under it. A word of a rule in a heading is never passed over.
package worksheet

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games"
	"github.com/nimbot/nimbot/strategy/internal/scan"
	"github.com/nimbot/nimbot/strategy/notation"
)

// RowsMayFollow reports whether a line names a game whose board may be drawn on the lines below it.
func RowsMayFollow(line string) bool {
	return slices.ContainsFunc(games.All(), func(g *game.Definition) bool {
		return g.Notation.RowsOnLines && strings.Contains(strings.ToLower(line), g.Name)
	})
}

// ErrUnclear refuses a line whose meaning depends on a heading that can be read in more than one way.
var ErrUnclear = errors.New("worksheet: the heading may state this line's rule")

// These match text without case and accents.
const (
	titleWords = `(?:worksheet|sheet|homework|assignment|lesson|week|day|class|year|grade|group|set|part|page|chapter|unit|round|test|quiz|practice)s?|` +
		`karta|arkusz|praca|lekcja|tydzien|klasa|grupa|zestaw|lista|czesc|strona|rozdzial|sprawdzian|kartkowka|` +
		`list|lekce|hodina|tyden|trida|skupina|sada|cast|strana|kapitola|pisemka|kviz`
	problemWords = `(?:` + notation.ProblemWords + `)s?|zadania|cwiczenia|ulohy|ukoly|priklady`
	number       = `(?:\.? *#?\d+[a-z]?(?: *[-.,] *\d+)*\b)`
	asides       = `who (?:wins|loses)|(?:find )?(?:a |the |all )?winning moves?|winning at|(?:last|this|next) week(?:'s)?|due|(?:mon|tues|wednes|thurs|fri)day|` +
		`kto (?:wygra|wygrywa|przegra|przegrywa)|(?:znajdz )?wygrywajac[ye] ruchy?|domow[ae]|pracy|` +
		`kdo (?:vyhraje|vyhrava|prohraje|prohrava)|(?:najdi |najdete )?vyhravajici tahy?|domaci|pracovni`
	dates = `\d{4}-\d\d-\d\d|\d{4}[-/]\d\d+|\d\d?[./]\d\d?[./]\d{4}`
)

type headingPatterns struct{ aside, title, problems, some, takes, decoration *regexp.Regexp }

var patterns = sync.OnceValue(func() headingPatterns {
	return headingPatterns{
		aside:      regexp.MustCompile(`\b(?:` + asides + `|` + dates + `)\b`),
		title:      regexp.MustCompile(`\b(?:` + titleWords + `)\b` + number + `?`),
		problems:   regexp.MustCompile(`\b(?:` + problemWords + `)\b` + number + `?`),
		some:       regexp.MustCompile(`\b(?:` + problemWords + `)` + number),
		takes:      regexp.MustCompile(`\d *(?:[-,]|\.\.+|to) *\d`),
		decoration: regexp.MustCompile(`^#+ |\p{So}`),
	}
})

// A Heading is a line above some positions. The zero Heading says nothing about them.
type Heading struct {
	// Titled is whether it has a word that is typical of titles, such as "homework".
	Titled bool
	// Understood is whether each of its words is either typical of titles or part of the rule that it states.
	Understood bool

	rule   string // in notation; blank for Nim
	misere bool
	// These are set if it has such a word, but is not understood.
	unclearRule, unclearEnding bool
}

// ReadHeading reads any text as a heading.
func ReadHeading(text string) (h Heading) {
	is := patterns()
	plain := is.decoration.ReplaceAllString(scan.Normalize(text), " ")
	rest := is.aside.ReplaceAllString(plain, " ")
	rest = is.problems.ReplaceAllStringFunc(is.title.ReplaceAllString(rest, " "), func(found string) string {
		if found == "no" { // without a number it denies: "no misère"
			return found
		}
		return " "
	})
	h.Titled = is.title.MatchString(plain) || is.problems.MatchString(plain)

	setup, err := notation.ParseSetup(rest)
	_, given := setup.Position()
	// "Problems 1-3: misère" is not about every line.
	if err == nil && !given && (setup.String() == notation.Setup{}.String() || !is.some.MatchString(plain)) {
		if h.Understood, h.misere = true, setup.Misere(); !game.Implied(setup.Rule()) {
			h.rule = setup.Rule().String()
		}
		return h
	}
	h.unclearRule, h.unclearEnding = notation.Mentions(rest)
	h.unclearRule = h.unclearRule || is.takes.MatchString(rest)
	return h
}

// Unclear reports whether the heading has a word of a rule, but cannot be read as one.
func (h Heading) Unclear() bool { return h.unclearRule || h.unclearEnding }

// Parse reads a line under the heading. A rule that the line names itself comes before the heading's.
// An error is [ErrUnclear] or a [*game.SyntaxError].
func (h Heading) Parse(line string) (notation.Setup, error) {
	if label, rest := notation.CutLabel(line); !label.Weak && strings.TrimSpace(rest) != "" && (h.rule != "" || h.misere) {
		line = rest
	}
	own, err := notation.ParseSetup(line)
	read, _ := notation.Read(line)
	_, saysEnding := notation.Mentions(line)
	switch named := read.Named(); {
	case err != nil && h.rule == "":
		return own, err
	case h.unclearEnding && !saysEnding,
		h.unclearRule && plainNim(own),
		named && plainNim(own) && strings.HasPrefix(h.rule, "take"): // people call those games Nim too
		return notation.Setup{}, ErrUnclear
	case h.rule != "" && !named:
		if saysRule, _ := notation.Mentions(line); err != nil && saysRule {
			return own, err
		}
		line = h.rule + ": " + line
	}
	if h.misere {
		line += "; misere"
	}
	return notation.ParseSetup(line)
}

func plainNim(s notation.Setup) bool {
	p, _ := s.Position()
	return !s.Mixed() && game.Implied(s.Rule()) && !slices.ContainsFunc(p.Boards(), func(b game.Board) bool { return !game.Implied(b.Rule) })
}
