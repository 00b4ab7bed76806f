package explain

import (
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/internal/games/heap"

	"github.com/nimbot/nimbot/bot/internal/screentest"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
)

func TestHeapsWithAFormulaTeachIt(t *testing.T) {
	engine := strategy.New()
	inEachLanguage(t, func(t *testing.T, v words.Voice) {
		for _, c := range []struct{ position, idea, sum string }{
			{"19 20 take half", "formula.half", "19 → 9 → 4"},
			{"1023 take half", "formula.half", "1023 → 511 → … → 0"},
			{"1e18 take half", "formula.half", "÷ 2 = **500000000000000000**"},
			{"7 18 24 take divisors", "formula.divisors", "24 = 2^3 × 3"},
			{"1e18 take divisors", "formula.divisors", "2^18 × 3814697265625"},
			{"3 5 8 lasker", "formula.lasker", "**7**"},
			{"1e18 lasker", "formula.lasker", "**999999999999999999**"},
		} {
			for view, want := range map[ui.View][]string{
				ui.ViewWorking: {heap.Face.Voice(v).Say(c.idea, nil), c.sum},
				ui.ViewValues:  {heap.Face.Voice(v).Say(c.idea+"-values", nil)},
			} {
				m, err := Show(t.Context(), v, engine, screentest.Analysis(t, c.position), view)
				for _, part := range want {
					if err != nil || !strings.Contains(m.Text, part) || ui.Length(m.Text) > MaxLength {
						t.Errorf("%s of %s lacks %q (error %v):\n%s", view, c.position, part, err, m.Text)
					}
				}
			}
		}
	})
}
