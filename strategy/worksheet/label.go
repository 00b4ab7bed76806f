package worksheet

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games"
	"github.com/nimbot/nimbot/strategy/notation"
)

// An item is a line taken apart.
type item struct {
	Line
	label notation.Label // if it has no text, its number is the one that the line starts with
	body  string
}

// parse does not take blank text for a deal of Nim, as the notation does.
func parse(text string) (notation.Setup, error) {
	if !strings.ContainsFunc(text, isAlphanumeric) {
		return notation.Setup{}, ErrEmpty
	}
	return notation.ParseSetup(text)
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// split returns the lines that are not blank.
func (l *List) split(texts []string) (items []item) {
	for _, typed := range texts {
		l.lines++
		typed = strings.TrimFunc(typed, func(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) })
		switch last := len(items) - 1; {
		case typed == "":
		case last >= 0 && maskRow().MatchString(typed) && slices.ContainsFunc(games.All(), func(g *game.Definition) bool {
			return g.Notation.RowsOnLines && strings.Contains(strings.ToLower(items[last].body), g.Name)
		}):
			items[last].body += "/" + typed // the notation lets a bar or a line break end a row
		default:
			items = append(items, takeApart(Line{Number: l.lines, Text: typed}))
		}
	}
	return items
}

func takeApart(line Line) item {
	label, body := notation.CutLabel(line.Text)
	it := item{line, label, body}
	if m := bareNumber().FindStringSubmatch(body); m != nil && label.Text == "" {
		it.label.Number, _ = strconv.Atoi(m[1])
	}
	if again, _ := notation.CutLabel(body); again.Number > 0 && label.Number > 0 && !again.Weak { // "3. 4. 5"
		it.Err = ErrNumberOrSize
	}
	// Discord turns the line breaks of a list that is pasted into an option into spaces.
	if next := strings.Replace(label.Text, strconv.Itoa(label.Number), strconv.Itoa(label.Number+1), 1); label.Number > 0 {
		if before, _, found := strings.Cut(strings.Join(strings.Fields(body), " "), " "+next); found && strings.Count(before, "(") == strings.Count(before, ")") {
			it.Err = ErrRunTogether
		}
	}
	return it
}

// listedWith reports whether the next line has a bullet or a number like this one's, which makes both problems.
func (it item) listedWith(next item) bool {
	a, b := it.label, next.label
	lettered := func(l notation.Label) bool { return strings.ContainsFunc(l.Text, unicode.IsLetter) }
	return a.Text != "" && b.Text != "" && (a.Number == 0 && b.Number == 0 && lettered(a) == lettered(b) || a.Number > 0 && b.Number > a.Number)
}

// checkLabels refuses the lines whose first number may be either their label or a size.
func (l *List) checkLabels(items []item) {
	for len(items) > 0 {
		n := 1
		for n < len(items) && items[0].label.Number > 0 && items[n].label.Number == items[0].label.Number+n {
			n++
		}
		l.checkRun(items[:n])
		items = items[n:]
	}
}

// checkRun is checkLabels for lines whose numbers count up by one.
func (l *List) checkRun(run []item) {
	afterNumber := func(it item) string { return it.Text[max(0, strings.IndexFunc(it.Text, unicode.IsSpace)):] }
	marked := slices.ContainsFunc(run, func(it item) bool { return it.label.Text != "" })
	// "20 take 1-3" and "21 take 1-3" are no numbered list.
	numbered := len(run) > 1 && (marked || run[0].label.Number == 1) ||
		len(run) > 2 && !l.Literal && !slices.ContainsFunc(run, func(it item) bool { return !isPosition(afterNumber(it)) })
	for i, it := range run {
		var other string // the reading that would not be taken
		switch tabbed := strings.Count(it.Text, "\t") == 1 && strings.HasPrefix(afterNumber(it), "\t"); {
		case it.Err != nil, it.label.Number == 0:
		case it.label.Weak && !numbered && (it.label.Number != 1 || !l.Deals && !isPosition(it.body)):
			other = it.Text
		case it.label.Text != "", l.Literal && !marked && (!tabbed || !strings.Contains(it.Text, " ")):
		case numbered, tabbed && it.label.Number == 1:
			other = afterNumber(it)
		}
		if _, err := parse(other); err == nil && (l.Deals || isPosition(other)) {
			run[i].Err = ErrNumberOrSize
		}
	}
}

func isPosition(text string) bool {
	_, err := notation.Parse(text)
	return err == nil
}
