package class

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee/class"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy/notation"
)

func TestResultsPageThroughAFullClass(t *testing.T) {
	setup, err := notation.ParseSetup(strings.Repeat("999999999999999999 ", 26) + "lasker")
	if err != nil {
		t.Fatal(err)
	}
	set := class.Set{Title: strings.Repeat("*", 100), People: 500, Answers: 5000}
	var all []class.Answer
	for range 10 {
		set.Problems = append(set.Problems, class.Problem{Setup: setup, Answered: 500})
		all = append(all, class.Answer{Setup: setup, At: time.Now(), Move: "A111111111111111111/111111111111111111", Helped: true})
	}
	for i := range 500 {
		set.Pupils = append(set.Pupils, class.Pupil{Player: match.Player{ID: "1", Name: fmt.Sprint(strings.Repeat("_", 24), "pupil", i)}, Answers: all})
	}
	for _, language := range words.Languages() {
		v, listed := book.In(language), 0
		for from := 0; from >= 0; {
			page := resultsPage(v, set, from)
			if listed += strings.Count(page.Text, "pupil"); ui.Length(page.Text) > ui.MaxText || !strings.HasSuffix(page.Text, v.Say("class.legend", nil)) {
				t.Fatalf("the page from %d is cut or too long:\n%s", from, page.Text)
			}
			if from = page.Rows[0].Buttons[len(page.Rows[0].Buttons)-1].Action.Turn.Move; from == 0 {
				break
			}
		}
		if listed != 500 {
			t.Errorf("%s lists %d pupils", language, listed)
		}
	}
	if file := gradebook(book.In("en"), set); strings.Count(string(file), "\r\n") != 5001 || len(file) > 10<<20 {
		t.Errorf("the gradebook has %d bytes in %d lines", len(file), strings.Count(string(file), "\r\n"))
	}
}
