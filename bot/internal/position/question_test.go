package position

import (
	"slices"
	"testing"

	"github.com/nimbot/nimbot/bot/internal/face"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/notation"
)

func TestAQuestionPastAHundredMovesOffersAForm(t *testing.T) {
	for text, want := range map[string][]string{
		"100": {"answer:q:0:0:none", "skip::0:0:"},
		"101": {"ask:q:0:0:", "answer:q:0:0:none", "skip::0:0:"},
	} {
		p, err := notation.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		rows := Question{Answer: ui.Action{Verb: "answer", Match: "q"}, AskMove: "ask", Others: []ui.Button{{Action: ui.Action{Verb: "skip"}}}}.Ask(words.In("en"), p, face.Look{}).Rows
		var got []string
		for _, b := range rows[len(rows)-1].Buttons {
			got = append(got, b.Action.String())
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s ends with %q, want %q", text, got, want)
		}
	}
}
