package worksheet

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/internal/scan"
	"github.com/nimbot/nimbot/strategy/notation"
)

// A Fault is why a line that may be good notation cannot be a problem.
type Fault string

func (f Fault) Error() string { return string(f) }

// The faults.
const (
	ErrEmpty        Fault = "empty"          // there is no position
	ErrNumberOrSize Fault = "number_or_size" // "1 3 4 5" above "2 2 2"
	ErrTitleOrGame  Fault = "title_or_game"  // "Nim 21" above "1. 12"
	ErrUnclear      Fault = "unclear_title"  // "12" below "Take up to a third"
	ErrRunTogether  Fault = "run_together"   // "1. 3 4 5 2. 2 2"
)

// A Line is a heading, a problem, or the reason why it is neither.
type Line struct {
	Number  int    // from 1, counting blank lines
	Text    string // as it was typed
	Title   string // of a heading
	Unclear bool   // it is a heading with a word of a rule that cannot be read
	Setup   notation.Setup
	Err     error // a [Fault] or a [*game.SyntaxError]
	Above   int   // with [ErrUnclear], the number of the line that may state this one's rule
}

// A List reads the lines of a worksheet. A problem gets a rule only if it is the same whether the
// lines above it add to one another or replace one another, and whether the doubtful ones are headings or not.
type List struct {
	Deals   bool // a rule without sizes may be a problem
	Literal bool // a program may have written the lines, so first numbers that count up are sizes

	top, nearest, all  heading // what the first headings say; the latest ones; and every line that may be one
	lines, above, deal int     // how many were read; the latest that may state a rule; the latest that is a deal
	headed, started    bool    // a heading has come; a position has
	stacked            bool    // no position has come since the latest heading
	previous           item
}

// Read reads the next lines, and returns those that are not blank. The more it is given at once, the more it can tell.
func (l *List) Read(texts []string) (lines []Line) {
	items := append(l.split(texts), item{})
	l.checkLabels(items)
	for i, it := range items[:len(items)-1] {
		if it.Err == nil {
			l.read(&it, items[i+1])
		}
		lines, l.previous = append(lines, it.Line), it
	}
	return lines
}

func (l *List) read(it *item, next item) {
	text, colon := strings.CutSuffix(it.body, ":")
	setApart := colon || next.label.Text != "" && next.label.Number <= 1 && it.label.Text == ""
	own, err := parse(text)
	_, given := own.Position()
	switch mark := headingMark().FindString(it.Text); {
	case mark != "":
		l.head(it, it.Text[len(mark):], it.Text[len(mark):])
	case l.isHeading(*it, next, text, setApart, own, err):
		l.head(it, it.Text, text)
	case setApart && it.Number == 1 && it.label.Text == "" && (given || own.Mixed()):
		it.Err = ErrTitleOrGame
	default:
		l.problem(it, own, err)
		listed := it.listedWith(next) || next.Text == "" && l.previous.listedWith(*it)
		if _, sized := it.Setup.Position(); sized || given {
			l.started, l.stacked = true, false
			return
		}
		h := readHeading(text)
		// An ending alone may be meant for the lines above, and so may any line that lacks their numbers.
		if l.Deals && err == nil && l.started && !listed && (own.String() == "nim misere" || l.previous.label.Text != "" && it.label.Text == "") {
			it.Err = ErrTitleOrGame
		}
		if !h.silent() && (err == nil && (!listed || !l.Deals) || err != nil && !listed && (setApart || !l.isSlip(text, err))) {
			if l.all, l.above = l.all.with(h), it.Number; err == nil {
				l.deal = it.Number
			}
		}
	}
}

// head puts a heading in force.
func (l *List) head(it *item, title, text string) {
	h := readHeading(text)
	it.Title, it.Unclear = title, h.unclear()
	if !l.stacked && l.started {
		l.nearest = heading{}
		l.all.unclearRule, l.all.unclearEnding = l.all.unclearRule && h.rule == "", l.all.unclearEnding && h.ending == ""
	}
	h.unclearRule = h.unclearRule || h.rule != "" && !slices.Contains([]string{"", heap.WordNim, h.rule}, l.nearest.rule)
	l.nearest, l.all, l.headed, l.stacked = l.nearest.with(h), l.all.with(h), true, true
	if !l.started && !h.section && it.label.Text == "" {
		l.top = l.nearest
	}
	if !h.silent() {
		l.above = it.Number
	}
}

// problem reads a line under the headings, given what it is alone.
func (l *List) problem(it *item, own notation.Setup, err error) {
	if it.Setup, it.Err = own, err; l.all.silent() || errors.Is(err, ErrEmpty) {
		return
	}
	likely := l.nearest
	if likely.silent() {
		likely = l.top
	}
	it.Setup, it.Err = likely.parse(it.body)
	if _, given := it.Setup.Position(); !given && l.above == l.deal && it.Err == nil { // one deal is no heading for another
		return
	}
	if other, err := l.all.parse(it.body); errors.Is(it.Err, ErrUnclear) || it.Err == nil && (err != nil || other.String() != it.Setup.String()) {
		it.Setup, it.Err, it.Above = own, ErrUnclear, l.above
	}
}

// isHeading reports whether a line is surely a heading. Any other is read as a problem, good or bad.
func (l *List) isHeading(it, next item, text string, setApart bool, own notation.Setup, err error) bool {
	_, given := own.Position()
	switch {
	case l.Deals && next.Text == "":
		return false
	case isoDate().MatchString(it.Text), it.body == "" && anyWord().MatchString(it.Text): // "Exercise 2:"
		return true
	case given, own.Mixed(), it.label.Text != "" && !setApart, errors.Is(err, ErrEmpty):
		return false
	case err == nil: // further down, a bare "kayles" may as well have lost its sizes
		return setApart || aside().MatchString(scan.Normalize(text)) || !l.Deals && (!l.started || l.headed && next.Text != "")
	case readHeading(text).understood:
		return true
	}
	text = numericDate().ReplaceAllString(text, "")
	titled, strange := sortWords(text)
	if sideBySide().MatchString(text) || bareNumber().MatchString(text) || !setApart && !titled && notationLike().MatchString(text) {
		return false
	}
	_, unknown := unknownWord(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !isAlphanumeric(r) }), " "))
	// "Turtles HXT" is a game with a bad board.
	return titled || unknown && (setApart || !l.started) && (strange > 1 || strange > 0 && !boardSign().MatchString(text))
}

// isSlip reports whether a refused line is a position gone wrong, as "chomp 0x5" is, which says nothing about others.
func (l *List) isSlip(text string, err error) bool {
	e, ok := errors.AsType[*game.SyntaxError](err)
	number := strings.IndexAny(text, "0123456789")
	switch {
	case !ok, !slices.Contains([]game.Fault{
		game.UnknownWord, game.Unexpected, game.OtherGame, game.SeveralBoards, game.GameName, game.AmbiguousPosition, heap.BrokenRange, heap.NoTakes,
	}, e.Fault):
		return true
	case number < 0:
		return false
	case number == 0 && (l.started || e.Suggestion != ""):
		return true
	}
	takes := e.Suggestion == heap.WordTake || strings.HasPrefix(readHeading(text[:number]+"1,2").rule, heap.WordTake)
	return !takes && (sideBySide().MatchString(text) || e.Fault == game.UnknownWord && cmp.Or(e.Suggestion, e.Example) != "")
}

// unknownWord reports whether the notation refuses a text for a word, and what that may misspell.
func unknownWord(text string) (suggestion string, unknown bool) {
	_, err := notation.ParseSetup(text)
	if e, ok := errors.AsType[*game.SyntaxError](err); ok && e.Fault == game.UnknownWord {
		return e.Suggestion, true
	}
	return "", false
}

// sortWords reports whether a text has a word typical of titles, and counts those that are far from any known word.
func sortWords(text string) (titled bool, strange int) {
	const enough = 12 // a title shows itself by then, and a line may have a thousand words
	for _, w := range anyWord().FindAllString(text, enough) {
		if suggestion, unknown := unknownWord(w); readHeading(w).titled { // only its word tells "Worksheet 12" from an unknown game
			titled = true
		} else if unknown && suggestion == "" {
			strange++
		}
	}
	return titled, strange
}
