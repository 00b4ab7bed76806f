package learn

import (
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/internal/explain"
	"github.com/nimbot/nimbot/bot/internal/screentest"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

func explained(t *testing.T, v words.Voice, engine *strategy.Engine, a strategy.Analysis, view ui.View) ui.Message {
	t.Helper()
	m, err := explain.Show(t.Context(), v, engine, a, view)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestViewTranscripts(t *testing.T) {
	t.Parallel()
	engine := strategy.New()
	positions := []string{"3 2 2", "2 2", "17 18 19 take 1-4", "11 take 1,3,4; 5 nim", "1 2 2 misere", "6 kayles", "7 grundy; 2 nim", "8 kayles misere"}
	for _, language := range words.Languages() {
		v := book.In(language)
		for _, view := range ui.Views() {
			var messages []ui.Message
			for _, position := range positions {
				m := explained(t, v, engine, screentest.Analysis(t, position), view)
				messages = append(messages, Framed(v, m, ui.Frame{View: view, Playable: true}))
			}
			wantTranscripts(t, language, string(view), messages)
		}
	}
}

func TestFramedExplanationFitsDiscord(t *testing.T) {
	t.Parallel()
	engine := strategy.New()
	positions := append(screentest.HugePositions(), "3 4 5 misere", "11 take 1,3,4; 9 take 2,3; 5 nim; 30 take 2,5,7 misere", strings.Repeat("1 ", 26))
	positions = append(positions, splittingPositions()...)
	frames := []ui.Frame{{Counted: true, Playable: true}, {SharedBy: &match.Player{ID: "71", Name: screentest.LongestName()}}}
	for _, position := range positions {
		a := screentest.Analysis(t, position)
		for _, language := range words.Languages() {
			v := book.In(language)
			for _, view := range ui.Views() {
				m := explained(t, v, engine, a, view)
				if m.Picture != nil && ui.Length(m.Picture.Alt) > ui.MaxAlt {
					t.Errorf("the alt text is too long:\n%s", m.Picture.Alt)
				}
				for _, frame := range frames {
					screentest.WantWithinLimits(t, serve.WithoutPicture(v, Framed(v, m, frame)))
				}
			}
		}
	}
}

func TestFootnotesFitBelowTheLongestExplanation(t *testing.T) {
	longest := ui.Message{Text: strings.Repeat("x", explain.MaxLength), Picture: &ui.Picture{}}
	screentest.InEachLanguage(t, book, func(t *testing.T, v words.Voice) {
		screentest.WantWithinLimits(t, serve.WithoutPicture(v, Framed(v, longest, ui.Frame{Counted: true})))
		screentest.WantWithinLimits(t, serve.WithoutPicture(v, Framed(v, longest, ui.Frame{SharedBy: &match.Player{ID: "71", Name: screentest.LongestName()}})))
	})
}

// splittingPositions have the longest codes, the most moves, or no letter left for a split.
func splittingPositions() []string {
	return []string{
		"10^18 dawson", "20000 officers", "5000 take primes; 5000 grundy", "20 kayles misere",
		strings.Repeat("3 ", game.MaxBoards) + "grundy", strings.Repeat("3 ", game.MaxBoards) + "grundy misere",
		"90 octal 4.1234567123456712; 80 octal 4.7654321765432176; 70 octal 4.2345671234567123; 60 dawson",
		"9 octal 4.1234567123456712; 3 dawson; 3 officers; 4 kayles; 3 grundy misere",
	}
}
