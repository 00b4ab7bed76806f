package explain

import (
	"fmt"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/internal/face"

	"github.com/nimbot/nimbot/bot/internal/screentest"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

func TestSummaryGivesTheReasonThatApplies(t *testing.T) {
	for position, wants := range map[string][]string{
		"3 2 2":                 {"wins**", "The 3 winning moves", "**A3**", "**B1**", "**C1**"},
		"16 17 18 take 1-4":     {"loses**", "XOR is **0**"},
		"4 1 take 1-3":          {"**A3**", "from 0 to 1"},
		"11 take 1,3,4; 5 nim":  {"XOR is **7**", "**B3**"},
		"1 1 take 2,5,7":        {"has lost"},
		"13 grundy":             {"split A (13 → 5 + 8)", "XOR of the two parts is 0"},
		"8 kayles misere":       {"searching the game"},
		"0 misere":              {"has won"},
		"21 take 1-3 misere":    {"loses**", "No value is over 1 and the XOR is **1**"},
		"1 1 misere":            {"wins**", "No value is over 1 and the XOR is **0**", "(1 → 0).\n"},
		"5 misere":              {"wins**", "A value is over 1", "**A4**", "(5 → 1).\n"},
		"2 2 misere":            {"loses**", "A value is over 1 and the XOR is **0**"},
		strings.Repeat("1 ", 7): {"The 7 winning moves", "Also winning: E1, F1, G1"},
	} {
		got := summary(book.In("en"), screentest.Analysis(t, position))
		for _, want := range wants {
			if !strings.Contains(got, want) {
				t.Errorf("the summary lacks %q:\n%s", want, got)
			}
		}
	}
}

func TestTargetValueIsWhatTheMoveLeaves(t *testing.T) {
	for sizes := range 8 * 8 * 4 {
		for _, ending := range []string{"", "misere"} {
			a := screentest.Analysis(t, fmt.Sprintf("%d take 1,3,4; %d take 2,3; %d nim %s", sizes%8, sizes/8%8, sizes/64, ending))
			for _, m := range a.WinningMoves {
				next, err := a.Position.Play(m)
				if err != nil {
					t.Fatal(err)
				}
				if got, want := targetValue(a, m.Board), screentest.Analysis(t, next.String()).Values[m.Board]; got != want {
					t.Errorf("%v in %v: target %d, but it leaves %d", m, a.Position, got, want)
				}
			}
		}
	}
}

func TestSummaryTableFitsAPhone(t *testing.T) {
	inEachLanguage(t, func(t *testing.T, v words.Voice) {
		for _, position := range []string{"1000 999 512", "123456 654321", "1e18 7", "1e18 5 take 1-4"} {
			table := valueTable(v, screentest.Analysis(t, position))
			for line := range strings.SplitSeq(table, "\n") {
				if ui.Length(line) > face.PhoneColumns {
					t.Errorf("%s: the line %q is too wide", position, line)
				}
			}
		}
	})
}

func TestSummaryAlwaysFitsAMessage(t *testing.T) {
	inEachLanguage(t, func(t *testing.T, v words.Voice) {
		for _, position := range screentest.HugePositions() {
			a := screentest.Analysis(t, position)
			got := summary(v, a)
			if ui.Length(got) > MaxLength || a.Win && !strings.Contains(got, heap.Format(a.WinningMoves[0])) {
				t.Errorf("%d units, or no winning move:\n%s", ui.Length(got), got)
			}
		}
	})
}

// inEachLanguage runs a test once for each language.
func inEachLanguage(t *testing.T, test func(*testing.T, words.Voice)) {
	t.Helper()
	for _, language := range words.Languages() {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			test(t, book.In(language))
		})
	}
}
