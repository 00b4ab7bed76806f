package screentest

import (
	"cmp"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

// LongestName is as long as a name can be, and escaping doubles it.
func LongestName() string { return strings.Repeat("*", 32) }

// ChallengeTo returns Ada's challenge to Ben, made at the start of Unix time.
func ChallengeTo(t *testing.T, written string) *referee.Match {
	t.Helper()
	setup, err := notation.ParseSetup(written)
	if err != nil {
		t.Fatal(err)
	}
	terms := match.Terms{Setup: setup, First: match.Host, Clock: 2 * time.Minute}
	return &referee.Match{ID: "k7f2", Match: match.New(match.Player{ID: "71", Name: "Ada"}, match.Player{ID: "72", Name: "Ben"}, terms, time.Unix(0, 0))}
}

// InEachLanguage runs a test once for each language.
func InEachLanguage(t *testing.T, book *words.Book, test func(*testing.T, words.Voice)) {
	t.Helper()
	for _, language := range words.Languages() {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			test(t, book.In(language))
		})
	}
}

// WantWithinLimits fails a test if Discord would refuse a message, or a placeholder is left in it.
func WantWithinLimits(t *testing.T, m ui.Message) {
	t.Helper()
	within := func(what string, n, least, most int) {
		if n < least || n > most {
			t.Fatalf("%s is %d, not %d to %d, in:\n%s", what, n, least, most, m.Text)
		}
	}
	labels := map[string]int{}
	unique := func(label string) {
		labels[label]++
		within("the use of the label "+label, labels[label], 1, 1)
	}
	uses := map[ui.Action]int{}
	action := func(a ui.Action) {
		uses[a]++
		within("the use of an id", uses[a], 1, 1)
		within("an id's length", ui.Length(a.String()), 1, 100)
	}
	within("the text's length", ui.Length(m.Text), 1, 2000)
	within("the number of gaps in the text", strings.Count(m.Text, "<no value>"), 0, 0)
	within("the number of rows", len(m.Rows), 0, 5)
	for _, row := range m.Rows {
		if row.Menu == nil {
			within("the number of buttons", len(row.Buttons), 1, 5)
			for _, b := range row.Buttons {
				action(b.Action)
				if strings.ContainsFunc(b.Label, unicode.IsLetter) { // squares may look alike
					unique(b.Label)
				}
				within("a button's length", ui.Length(b.Label), 1, 80)
			}
			continue
		}
		action(row.Menu.Action)
		within("a placeholder's length", ui.Length(row.Menu.Placeholder), 1, 150)
		within("the number of items", len(row.Menu.Items), 1, 25)
		for _, item := range row.Menu.Items {
			unique(item.Label)
			within("an item's length", max(ui.Length(item.Label), ui.Length(item.Value), ui.Length(item.Description)), 1, 100)
		}
	}
}

// Transcript prints a message's text, what its picture shows, and its controls.
func Transcript(m ui.Message) string {
	var text strings.Builder
	text.WriteString(m.Text)
	if m.Picture != nil {
		text.WriteString("\n[picture: " + m.Picture.Alt + "]")
	}
	for _, row := range m.Rows {
		text.WriteString("\n")
		for _, b := range row.Buttons {
			text.WriteString("[" + b.Label + "]")
		}
		if row.Menu != nil {
			text.WriteString("[" + row.Menu.Placeholder + " ▾]")
		}
	}
	return strings.NewReplacer("\u2068", "", "\u2069", "").Replace(text.String()) // the invisible marks around names
}

// WantEveryMove fails a test unless some taps lead to each legal move, and to no other. It is given the rows that follow a pick.
func WantEveryMove(t *testing.T, p game.Position, answer, pick ui.Verb, after func(picked string) []ui.Row) {
	t.Helper()
	left, seen := map[game.Move]bool{}, map[string]bool{"": true}
	for m := range p.Moves() {
		left[m] = true
	}
	offer := func(text string) {
		m, err := notation.ParseMove(p, text)
		if err != nil && text == "none" {
			return
		}
		if rule, splits := p.Board(m.Board).Rule.(game.Splitter); splits {
			m = rule.Listed(p.Board(m.Board), m)
		}
		if _, legal := left[m]; !legal {
			t.Fatalf("%s offers %s", p, text)
		}
		left[m] = false
	}
	for picks := []string{""}; len(picks) > 0; picks = picks[1:] {
		for _, row := range after(picks[0]) {
			for _, b := range row.Buttons {
				if b.Action.Verb == answer {
					offer(b.Action.Arg)
				} else if b.Action.Verb == pick && !b.Disabled && !seen[b.Action.Arg] {
					picks, seen[b.Action.Arg] = append(picks, b.Action.Arg), true
				}
			}
			for _, item := range cmp.Or(row.Menu, &ui.Menu{}).Items {
				offer(item.Value)
			}
		}
	}
	for m, missing := range left {
		if missing {
			t.Fatalf("%s is not offered in %s", p.FormatMove(m), p)
		}
	}
}
