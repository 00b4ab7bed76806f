package position

import (
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/internal/screentest"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
)

func TestSuggestionsFitDiscord(t *testing.T) {
	screentest.InEachLanguage(t, nil, func(t *testing.T, v words.Voice) {
		for _, typed := range []string{"", "5 taek", "17; 19 take 1-4", strings.Repeat("100 ", 24), strings.Repeat("😀", 50)} {
			items := Suggestions(v, typed, true)
			screentest.WantWithinLimits(t, ui.Message{Text: "suggestions for " + typed, Rows: []ui.Row{{Menu: &ui.Menu{Placeholder: "…", Action: ui.Action{Verb: "move"}, Items: items}}}})
		}
	})
}

func TestSuggestionMeansTheSameByLabelOrValue(t *testing.T) {
	screentest.InEachLanguage(t, nil, func(t *testing.T, v words.Voice) {
		for _, typed := range []string{"", "9", "7 8 take 2,3", "take 2,3", "mixed misere", "3 nim; 4 take 2"} {
			for _, item := range Suggestions(v, typed, true) {
				if Chosen(item.Label) != item.Value || Chosen(item.Value) != item.Value {
					t.Errorf("%q reads as %q, want %q", item.Label, Chosen(item.Label), item.Value)
				}
			}
		}
	})
}

func TestChosenKeepsWhatFollowsTheUsersOwnDash(t *testing.T) {
	for _, text := range []string{"1 — 3 5 7", "3 4 5 — last move loses", "21 — take up to three", "20 take 1 — 4", "20 take 1 — 4; 9 take 2"} {
		if got := Chosen(text); got != text {
			t.Errorf("%q reads as %q", text, got)
		}
	}
}
