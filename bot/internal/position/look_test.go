package position

import (
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/internal/face"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/notation"
)

func parse(t *testing.T, written string) game.Position {
	t.Helper()
	p, err := notation.Parse(written)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestTokensInColour(t *testing.T) {
	for _, test := range []struct {
		game string
		take int64
		want string
	}{
		{"12 0 3", 0, "`A 12` 🔴🔴🔴🔴🔴 🔴🔴🔴🔴🔴\n`A \u00a0+` 🔴🔴\n`B \u00a00`\n`C \u00a03` 🔵🔵🔵"},
		{"9", 3, "`9` 🔴🔴🔴🔴🔴 🔴🔴🔴🔴✕\n`+` ✕✕"},
		{"1", 900, "`1` 🔴✕…"},
		{"1 nim; 2 take 2", 0, "`A 1` 🔴\n-# A: take any number\n`B 2` 🟡🟡\n-# B: take exactly 2"},
		{"31 1", 1, "```\nA 31  ●●●●● ●●●●● ●●●●● ●●●●●\n      ●●●●● ●●●●● ●\nB  1  ●\n```"},
	} {
		if got := Draw(words.In("en"), parse(t, test.game), face.Look{Last: []game.Move{heap.Move{Take: test.take}.On(0)}}).Text; got != test.want {
			t.Errorf("%s:\n%s\nwant:\n%s", test.game, got, test.want)
		}
	}
}

func TestTokenButtons(t *testing.T) {
	for written, want := range map[string]string{
		"4 0 1 take 2,3": "(🔴4) 🔴3 🔴2 (🔴1) |",
		"1 1 0 1 1":      "🔴1 | 🟡1 | 🟢1 | 🟣1 |",
		"6 1 take 1":     "A −1 | B −1 |",
		"2 kayles":       "1 2 |",
	} {
		rows := MoveControls(words.In("en"), parse(t, written), face.Look{}, ui.Action{}).Rows
		var labels []string
		for _, row := range rows {
			for _, b := range row.Buttons {
				if b.Disabled {
					b.Label = "(" + b.Label + ")"
				}
				labels = append(labels, b.Label)
			}
			labels = append(labels, "|")
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("%s: %s, want %s", written, got, want)
		}
	}
}

func TestColourGivesWayInAFullMessage(t *testing.T) {
	for padding, want := range map[int]string{1000: "🔴", 1900: "●"} {
		message := Fit(face.Look{}, func(look face.Look) ui.Message {
			return ui.Message{Text: strings.Repeat("x", padding) + Draw(words.In("en"), parse(t, "30"), look).Text}
		})
		if strings.Count(message.Text, want) != 30 {
			t.Errorf("beside %d characters, want %s", padding, want)
		}
	}
}
