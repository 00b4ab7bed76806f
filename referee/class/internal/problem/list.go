package problem

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/nimbot/nimbot/strategy/notation"
	"github.com/nimbot/nimbot/strategy/worksheet"
)

// mostProblems is how many problems a set may have.
const mostProblems = 10

// A Fault is why a line that may be good notation cannot be a problem.
type Fault string

func (f Fault) Error() string { return string(f) }

// The faults.
const (
	errFinished     Fault = "finished"       // the position has no move
	errEmpty        Fault = "empty"          // there is no position
	errTooMany      Fault = "too_many"       // the line is the first past mostProblems
	errNumberOrSize Fault = "number_or_size" // "1 3 4 5" above "2 2 2"
	errTitleOrGame  Fault = "title_or_game"  // "Kayles" above "12"
	errTitleOrSlip  Fault = "title_or_slip"  // "Xyzzy 12" above other lines
	errUnclearTitle Fault = "unclear_title"  // "Take up to a third" above "12"
	errRunTogether  Fault = "run_together"   // "1. 3 4 5 2. 2 2"
)

// A Line is one problem of a list, or the reason why it is none.
type Line struct {
	Number int    // from 1, counting blank lines and the title
	Text   string // as it was typed
	Setup  notation.Setup
	Err    error
}

// An item is a line taken apart.
type item struct {
	Line
	body   string // without its bullet or label
	marked bool   // it had either
	label  int    // the number in its label or, if it is not marked, the number that it starts with
	weak   bool   // the label is one such as "20:", which may also be a size
}

var (
	lineBreak  = regexp.MustCompile("\r\n|[\r\n\v\f\u0085\u2028\u2029]")
	maskRow    = regexp.MustCompile(`^[.#]+( |;|$)`)
	bareNumber = regexp.MustCompile(`^(\d{1,3})[\x{FE0F}\x{20E3}]*[\s\pZ]+(.+)`)
)

// Read takes a list apart: one position a line, perhaps numbered or bulleted, under an optional title,
// which may state their rule. It returns at least one line. What could be read in two ways has an error.
func Read(text string) (title string, lines []Line) {
	items := split(text)
	if len(items) == 0 {
		return "", []Line{{Number: 1, Err: errEmpty}}
	}
	first := items[0].Line
	var heading worksheet.Heading
	if len(items) > 1 {
		if title = readTitle(&items[0], items[1]); title != "" {
			heading, items = worksheet.ReadHeading(title), items[1:]
		}
	}
	if len(items) > mostProblems {
		items = items[:mostProblems+1]
		items[mostProblems].Err = errTooMany
	}
	checkLabels(items)
	for i := range items {
		it := &items[i]
		if it.Err == nil {
			it.Setup, it.Err = parseUnder(heading, it.body)
		}
		if errors.Is(it.Err, worksheet.ErrUnclear) {
			it.Err, first.Err = nil, errUnclearTitle
		}
	}
	checkDeals(items)
	if first.Err != nil && title != "" {
		return "", append([]Line{first}, slices.DeleteFunc(linesOf(items), func(l Line) bool { return l.Err == nil })...)
	}
	return title, linesOf(items)
}

func linesOf(items []item) []Line {
	lines := make([]Line, len(items))
	for i, it := range items {
		lines[i] = it.Line
	}
	return lines
}

// parse does not take blank text for a deal of Nim, as the notation does.
func parse(text string) (notation.Setup, error) { return parseUnder(worksheet.Heading{}, text) }

func parseUnder(heading worksheet.Heading, text string) (notation.Setup, error) {
	if !strings.ContainsFunc(text, isAlphanumeric) {
		return notation.Setup{}, errEmpty
	}
	return heading.Parse(text)
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// split returns the lines that are not blank.
func split(text string) (items []item) {
	for i, typed := range lineBreak.Split(text, -1) {
		typed = strings.TrimFunc(typed, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
		switch last := len(items) - 1; {
		case typed == "":
		case last >= 0 && maskRow.MatchString(typed) && worksheet.RowsMayFollow(items[last].body):
			items[last].body += "/" + typed // the notation lets a bar or a line break end a row
		default:
			items = append(items, takeApart(Line{Number: i + 1, Text: typed}))
		}
	}
	return items
}

func takeApart(line Line) item {
	label, body := notation.CutLabel(line.Text)
	it := item{Line: line, body: body, marked: label.Text != "", label: label.Number, weak: label.Weak}
	if m := bareNumber.FindStringSubmatch(body); m != nil && !it.marked {
		it.label, _ = strconv.Atoi(m[1])
	}
	// Discord turns the line breaks of a list that is pasted into an option into spaces.
	if next := strings.Replace(label.Text, strconv.Itoa(it.label), strconv.Itoa(it.label+1), 1); it.marked && it.label > 0 {
		if before, _, found := strings.Cut(strings.Join(strings.Fields(body), " "), " "+next); found && strings.Count(before, "(") == strings.Count(before, ")") {
			it.Err = errRunTogether
		}
	}
	return it
}

// checkLabels refuses the lines whose first number may be either their label or a size.
func checkLabels(items []item) {
	for len(items) > 0 {
		n := 1
		for n < len(items) && items[0].label > 0 && items[n].label == items[0].label+n {
			n++
		}
		checkRun(items[:n])
		items = items[n:]
	}
}

// checkRun is checkLabels for lines whose numbers count up by one.
func checkRun(run []item) {
	marked, positions := false, true
	for _, it := range run {
		setup, _ := parse(afterNumber(it.Text))
		_, given := setup.Position()
		marked, positions = marked || it.marked, positions && given
	}
	// "20 take 1-3" and "21 take 1-3" are no numbered list.
	numbered := len(run) > 1 && (marked || run[0].label == 1) || len(run) > 2 && positions
	for i, it := range run {
		var other string // the reading that would not be taken
		switch {
		case it.Err != nil, it.label == 0:
		case it.weak && !numbered && it.label != 1:
			other = it.Text
		case !it.marked && (numbered || strings.Count(it.Text, "\t") == 1 && strings.HasPrefix(it.Text, "1\t")):
			other = afterNumber(it.Text)
		}
		if _, err := parse(other); err == nil {
			run[i].Err = errNumberOrSize
		}
	}
}

func afterNumber(text string) string {
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[i:]
	}
	return ""
}
