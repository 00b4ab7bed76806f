package present

import (
	"strings"
	"testing"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy"
)

// longestName is as long as a name can be, and escaping doubles it.
func longestName() string { return strings.Repeat("*", 32) }

func TestFramedExplanationFitsDiscord(t *testing.T) {
	t.Parallel()
	engine := strategy.New()
	positions := append(hugePositions(), "3 4 5 misere", "11 take 1,3,4; 9 take 2,3; 5 nim; 30 take 2,5,7 misere", strings.Repeat("1 ", 26))
	positions = append(positions, splittingPositions()...)
	frames := []Frame{{Counted: true, Playable: true}, {SharedBy: &match.Player{ID: "71", Name: longestName()}}}
	for _, position := range positions {
		a := analysisOf(t, position)
		for _, language := range Languages() {
			v := In(language)
			for _, view := range Views() {
				m := explained(t, v, engine, a, view)
				if m.Picture != nil && length(m.Picture.Alt) > maxAlt {
					t.Errorf("the alt text is too long:\n%s", m.Picture.Alt)
				}
				for _, frame := range frames {
					wantWithinLimits(t, v.WithoutPicture(v.Framed(m, frame)))
				}
			}
		}
	}
}

func TestFootnotesFitBelowTheLongestExplanation(t *testing.T) {
	longest := Message{Text: strings.Repeat("x", summaryLength), Picture: &Picture{}}
	inEachLanguage(t, func(t *testing.T, v Voice) {
		wantWithinLimits(t, v.WithoutPicture(v.Framed(longest, Frame{Counted: true})))
		wantWithinLimits(t, v.WithoutPicture(v.Framed(longest, Frame{SharedBy: &match.Player{ID: "71", Name: longestName()}})))
	})
}

func TestFormFitsDiscord(t *testing.T) {
	inEachLanguage(t, func(t *testing.T, v Voice) {
		if form := v.MoveForm(positionOf(t, "0 1000 take 800-999"), Action{}); length(form.Placeholder) > 100 || !strings.Contains(form.Placeholder, "B800") {
			t.Errorf("the example is too long, or no legal move: %q", form.Placeholder)
		}
	})
}

func TestSuggestionsFitDiscord(t *testing.T) {
	inEachLanguage(t, func(t *testing.T, v Voice) {
		for _, typed := range []string{"", "5 taek", "17; 19 take 1-4", strings.Repeat("100 ", 24), strings.Repeat("😀", 50)} {
			items := v.Suggestions(typed, true)
			wantWithinLimits(t, Message{Text: "suggestions for " + typed, Rows: []Row{{Menu: &Menu{Placeholder: "…", Action: Action{Verb: DoMove}, Items: items}}}})
		}
	})
}
