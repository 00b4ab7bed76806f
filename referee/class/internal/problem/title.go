package problem

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
	"github.com/nimbot/nimbot/strategy/worksheet"
)

var (
	heading    = regexp.MustCompile(`^#+ +`)
	date       = regexp.MustCompile(`\d{4}-\d\d-\d\d|\d{4}[-/]\d\d+`)
	isoDate    = regexp.MustCompile(`^20\d\d-[01]\d-[0-3]\d$`)
	word       = regexp.MustCompile(`\pL[\pL\pM]+`)
	board      = regexp.MustCompile(`\d|>|\b[HT]{2,}\b`) // a size, a graph's arrow, or coins
	sideBySide = regexp.MustCompile(`\d\s+\d`)
	// notationLike is what titles seldom have: joined numbers, an arrow, a size first, or a number after no capital.
	notationLike = regexp.MustCompile(`\d[\s,x×-]+\d|>|^\d+(?:\s|$)|^\p{Ll}.*\d`)
)

// readTitle returns the title, if the first line is surely one. Otherwise the line is left
// to be read as a problem, with an error if neither reading is safe.
func readTitle(first *item, second item) string {
	if mark := heading.FindString(first.Text); mark != "" {
		return first.Text[len(mark):]
	}
	listStarts := second.marked && second.label <= 1
	if isoDate.MatchString(first.Text) || listStarts && first.body == "" && word.MatchString(first.Text) { // "Exercise 2:"
		return first.Text
	}
	if first.marked {
		return ""
	}
	text, colon := strings.CutSuffix(first.Text, ":")
	setApart := colon || listStarts
	if setup, err := parse(text); err == nil {
		switch _, given := setup.Position(); {
		case !setApart:
		case given, setup.Mixed():
			first.Err = errTitleOrGame
		default:
			return first.Text
		}
		return ""
	}
	if worksheet.ReadHeading(text).Understood {
		return first.Text
	}

	text = date.ReplaceAllString(text, "")
	if sideBySide.MatchString(text) || bareNumber.MatchString(text) || !setApart && notationLike.MatchString(text) {
		return ""
	}
	titled, misspelt, strange := sortWords(text)
	switch hasBoard := board.MatchString(text); {
	case titled:
		return first.Text
	case !hasUnknownWord(text): // "Turtles HXT" is a game with a bad board
	case strange > 1, !hasBoard && strange > 0:
		return first.Text
	case strange > 0 && misspelt == 0:
		first.Err = errTitleOrSlip
	}
	return "" // the notation's own error names the slip
}

// checkDeals refuses a rule without sizes that may as well be a heading or a note for the positions near it.
func checkDeals(items []item) {
	for i, it := range items {
		if _, given := it.Setup.Position(); given || it.Err != nil || it.Setup.String() == (notation.Setup{}).String() {
			continue
		}
		// An ending alone may be meant for the lines above as well, and so may any line that lacks their numbers.
		near := items[i+1:]
		if game.Implied(it.Setup.Rule()) && !it.Setup.Mixed() || i > 0 && items[i-1].marked && !it.marked {
			near = items
		}
		heading := worksheet.ReadHeading(it.body)
		changes := func(other item) bool {
			_, given := other.Setup.Position()
			under, err := heading.Parse(other.body)
			return given && (err != nil || under.String() != other.Setup.String())
		}
		if slices.ContainsFunc(near, changes) && !isListed(items, i) {
			items[i].Err = errTitleOrGame
		}
	}
}

// isListed reports whether a line has a bullet or a number like that of its neighbour, which makes it a problem too.
func isListed(items []item, i int) bool {
	if strings.HasSuffix(items[i].body, ":") {
		return false
	}
	i = min(i, len(items)-2)
	a, b := items[i], items[i+1]
	return a.marked && b.marked && (a.label == 0 && b.label == 0 || a.label > 0 && b.label > a.label)
}

// hasUnknownWord reports whether the notation stops at a word of a text, once its punctuation is gone.
func hasUnknownWord(text string) bool {
	_, unknown := unknownWord(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !isAlphanumeric(r) }), " "))
	return unknown
}

// unknownWord reports whether the notation refuses a text for a word, and what that may misspell.
func unknownWord(text string) (suggestion string, unknown bool) {
	_, err := notation.ParseSetup(text)
	if e, ok := errors.AsType[*game.SyntaxError](err); ok && e.Problem == game.UnknownWord {
		return e.Suggestion, true
	}
	return "", false
}

// sortWords reports whether a text has a word typical of titles. Of its other words that
// the notation does not know, it counts those that are close to a known one, and the rest.
func sortWords(text string) (titled bool, misspelt, strange int) {
	const enough = 12 // a title shows itself by then, and a line may have a thousand words
	for _, w := range word.FindAllString(text, enough) {
		switch suggestion, unknown := unknownWord(w); {
		case worksheet.ReadHeading(w).Titled: // only its word tells "Worksheet 12" from a game that the bot does not know
			titled = true
		case !unknown:
		case suggestion != "":
			misspelt++
		default:
			strange++
		}
	}
	return titled, misspelt, strange
}
