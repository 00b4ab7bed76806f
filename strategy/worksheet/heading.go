// Package worksheet reads a list of positions as it is pasted from a worksheet, with its numbers and headings.
//
// A heading may state the rule of the lines below, as "Homework (take 1-3)" does. A [List] applies it,
// or refuses those lines. A word of a rule in a heading is never passed over.
package worksheet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/internal/scan"
	"github.com/nimbot/nimbot/strategy/notation"
)

// These match text without case and accents.
const (
	titleWords = `(?:worksheet|sheet|homework|assignment|lesson|week|day|class|year|grade|group|set|part|page|chapter|unit|round|test|quiz|practice|club|section|level)s?|` +
		`karta|arkusz|praca|lekcja|tydzien|klasa|grupa|zestaw|lista|czesc|strona|rozdzial|sprawdzian|kartkowka|kolko|` +
		`list|lekce|hodina|tyden|trida|skupina|sada|cast|strana|kapitola|pisemka|kviz|krouzek`
	problemWords = `(?:` + notation.ProblemWords + `)s?|zadania|cwiczenia|ulohy|ukoly|priklady`
	number       = `(?:\.? *#?[1-9]\d*[a-z]?(?: *[-.,] *\d+)*\b)`
	asides       = `(?:sprague.)?grundy (?:number|value)s?|(?:liczby|wartosci) grundy.?ego|grundyho (?:cisla|hodnoty)|` +
		`who (?:wins|loses)|(?:find )?(?:a |the |all )?winning moves?|winning at|(?:last|this|next) week(?:'s)?|due|(?:mon|tues|wednes|thurs|fri)day|` +
		`kto (?:wygra|wygrywa|przegra|przegrywa)|(?:znajdz )?wygrywajac[ye] ruchy?|domow[ae]|pracy|` +
		`kdo (?:vyhraje|vyhrava|prohraje|prohrava)|(?:najdi |najdete )?vyhravajici tahy?|domaci|pracovni`
	dates = `\d{4}-\d\d-\d\d|\d{4}[-/]\d\d+|\d\d?[./]\d\d?[./]\d{4}|[1-8]\.?[a-e]|` +
		`\d\d?(?:st|nd|rd|th|\.)? (?:` + months + `)(?: 20\d\d)?|(?:` + months + `) (?:\d\d?,? )?(?:20)?\d\d?`
	months = `(?:jan|feb|apr|jun|jul|aug|sept|octo|nov|dec|stycz|lut|marc|kwiet|czerw|lip|sierp|wrzes|pazdz|listop|grud|ledn|unor|brez|dubn|kvet|cerv|srpn|zari|rijn|prosin)[a-z]*|maja|may|sep|oct|mar`
)

var (
	aside        = scan.Pattern(`\b(?:` + asides + `|` + dates + `)\b`)
	numericDate  = scan.Pattern(`\d{4}-\d\d-\d\d|\d{4}[-/]\d\d+`)
	titleWord    = scan.Pattern(`\b(?:` + titleWords + `)\b` + number + `?`)
	sectionWord  = scan.Pattern(`\b(?:part|section|round|level|group|czesc|grupa|cast|skupina)\b`)
	problemWord  = scan.Pattern(`\b(?:` + problemWords + `)\b` + number + `?`)
	someProblems = scan.Pattern(`\b(?:` + problemWords + `)` + number)
	variant      = scan.Pattern(`\d|^\W*(?:\pL+ nim|nim(?: \pL+){1,2})\W*$`) // a number that no word explains, or a kind of Nim
	decoration   = scan.Pattern(`^#+ |\p{So}|\B\*+|\*+\B`)
	headingMark  = scan.Pattern(`^#+ +`)
	isoDate      = scan.Pattern(`^20\d\d-[01]\d-[0-3]\d$`)
	anyWord      = scan.Pattern(`\pL[\pL\pM]+`)
	boardSign    = scan.Pattern(`\d|>|\b[HT]{2,}\b`) // a size, a graph's arrow, or coins
	sideBySide   = scan.Pattern(`\d\s+\d`)
	// Titles seldom have joined numbers, an arrow, a size first, or a number after no capital.
	notationLike = scan.Pattern(`\d[\s,x×-]+\d|>|^\d+(?:\s|$)|^\p{Ll}.*\d`)
	maskRow      = scan.Pattern(`^(?:[.#]+(?:;|$| mis)|[.#]*\.[.#]* )`)
	bareNumber   = scan.Pattern(`^(\d{1,3})[\x{FE0F}\x{20E3}]*[\s\pZ]+(.+)`)
)

// A heading is what a line says about the positions below it. The zero heading says nothing.
type heading struct {
	titled     bool // it has a word that is typical of titles, such as "homework"
	section    bool // or of their parts, whose rule may end with them
	understood bool // each of its words is either typical of titles or part of the rule that it states

	rule, ending               string // in notation, if it states them
	unclearRule, unclearEnding bool   // it has such a word, but is not understood
}

// readHeading reads any text as a heading.
func readHeading(text string) (h heading) {
	plain := decoration().ReplaceAllString(scan.Normalize(text), " ")
	rest := problemWord().ReplaceAllStringFunc(titleWord().ReplaceAllString(aside().ReplaceAllString(plain, " "), " "), func(found string) string {
		if found == "no" { // without a number it denies: "no misère"
			return found
		}
		return " "
	})
	h.titled, h.section = titleWord().MatchString(plain) || problemWord().MatchString(plain), sectionWord().MatchString(plain)

	setup, err := notation.ParseSetup(rest)
	_, given := setup.Position()
	// "Problems 1-3: misère" is not about every line.
	if err == nil && !given && (setup.String() == notation.Setup{}.String() || !someProblems().MatchString(plain)) {
		line, _ := notation.Read(rest)
		if h.understood, h.ending = true, line.Ending(); line.Named() {
			h.rule = setup.Rule().String()
		}
		return h
	}
	h.unclearRule, h.unclearEnding = notation.Mentions(rest)
	h.unclearRule = h.unclearRule || variant().MatchString(rest)
	return h
}

func (h heading) unclear() bool { return h.unclearRule || h.unclearEnding }

func (h heading) silent() bool { return h.rule == "" && h.ending == "" && !h.unclear() }

// with adds what a later heading says.
func (h heading) with(later heading) heading {
	return heading{
		rule: cmp.Or(later.rule, h.rule), ending: cmp.Or(later.ending, h.ending),
		unclearRule: h.unclearRule || later.unclearRule, unclearEnding: h.unclearEnding || later.unclearEnding,
	}
}

// parse reads a line under the heading. What the line says itself comes first.
func (h heading) parse(line string) (notation.Setup, error) {
	own, err := notation.ParseSetup(line)
	read, _ := notation.Read(line)
	switch named, ruled := read.Named(), h.rule != "" && h.rule != heap.WordNim; {
	case err != nil && !ruled:
		return own, err
	case h.unclearEnding && read.Ending() == "",
		h.unclearRule && plainNim(own),
		named && plainNim(own) && strings.HasPrefix(h.rule, heap.WordTake): // people call those games Nim too
		return notation.Setup{}, ErrUnclear
	case ruled && !named:
		if saysRule, _ := notation.Mentions(line); err != nil && saysRule {
			return own, err
		}
		line = h.rule + ": " + line
	}
	if h.ending == game.WordMisere && read.Ending() == "" {
		line += "; misere"
	}
	return notation.ParseSetup(line)
}

func plainNim(s notation.Setup) bool {
	p, _ := s.Position()
	return !s.Mixed() && game.Implied(s.Rule()) && !slices.ContainsFunc(p.Boards(), func(b game.Board) bool { return !game.Implied(b.Rule) })
}
