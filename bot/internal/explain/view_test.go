package explain

import (
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/internal/screentest"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

func TestEveryViewOpensWithTheVerdictAndTheMove(t *testing.T) {
	engine := strategy.New()
	inEachLanguage(t, func(t *testing.T, v words.Voice) {
		for _, position := range []string{"3 2 2", "17 18 19 take 1-4", "1 2 2 misere", "8 kayles misere", "13 grundy"} {
			a := screentest.Analysis(t, position)
			for _, view := range ui.Views() {
				m, err := Show(t.Context(), v, engine, a, view)
				if err != nil {
					t.Fatal(err)
				}
				opening := strings.Join(strings.SplitN(m.Text, "\n", 6)[:5], "\n")
				if !strings.HasPrefix(opening, verdictOn(v, a)) || !strings.Contains(opening, "**"+heap.Format(a.WinningMoves[0])+"**") {
					t.Errorf("%s of %s opens with:\n%s", view, position, opening)
				}
			}
		}
	})
}

func TestValuesExplainMisereWithSeveralBoards(t *testing.T) {
	for position, want := range map[string]string{
		"2 2 misere":          "Here a value is over 1, and the XOR is **0**",
		"1 1 1 misere":        "Here no value is over 1, and the XOR is **1**",
		"5 9 take 1-3 misere": "Here no value is over 1, and the XOR is **0**",
	} {
		m, err := Show(t.Context(), book.In("en"), strategy.New(), screentest.Analysis(t, position), ui.ViewValues)
		if err != nil || !strings.Contains(m.Text, "With several boards") || !strings.Contains(m.Text, want) {
			t.Errorf("want %q, got %v:\n%s", want, err, m.Text)
		}
	}
}
