package explain

import (
	"slices"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/internal/face"

	"github.com/nimbot/nimbot/bot/internal/screentest"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games"
	"github.com/nimbot/nimbot/strategy/notation"
)

func TestEveryFamilyIsExplainedInEveryView(t *testing.T) {
	examples := games.Examples()
	positions := []string{strings.Join(examples, "; "), "wythoff 1000000000000000000 999999999999999", "fibnim 1000000000000000000", "chomp 1; cram #."}
	for i, example := range examples {
		next := examples[(i+1)%len(examples)]
		positions = append(positions, example, example+"; "+next, example+"; "+example, example+" misere", example+"; 2 nim misere")
	}
	engine := strategy.New()
	for i, position := range positions {
		p, err := notation.Parse(position)
		if err != nil {
			t.Fatal(err)
		}
		if face.AllSized(p) {
			continue
		}
		a, err := engine.Analyze(t.Context(), p)
		if err != nil {
			t.Fatalf("%s: %v", position, err)
		}
		for _, language := range words.Languages() {
			v := book.In(language)
			for _, view := range ui.Views() {
				m, err := Show(t.Context(), v, engine, a, view)
				if err != nil {
					t.Fatalf("%s of %s: %v", view, position, err)
				}
				namesMove := slices.ContainsFunc(a.WinningMoves, func(move game.Move) bool { return strings.Contains(m.Text, "**"+p.FormatMove(move)+"**") })
				if !strings.HasPrefix(m.Text, verdictOn(v, a)) || namesMove != (len(a.WinningMoves) > 0) ||
					ui.Length(m.Text) > MaxLength || strings.Contains(m.Text, "<no value>") || strings.Contains(m.Text, "**-1**") {
					t.Errorf("%s of position %d in %s:\n%s", view, i, language, m.Text)
				}
				if view == ui.ViewValues && (m.Picture == nil || m.Picture.Alt == "" || ui.Length(m.Picture.Alt) > ui.MaxAlt) {
					t.Errorf("the values of %s in %s lack a picture with an alt text that fits", position, language)
				}
			}
			for _, m := range a.WinningMoves[:min(1, len(a.WinningMoves))] {
				after, err := engine.AnalyzeAfter(t.Context(), p, m)
				if err != nil {
					t.Fatal(err)
				}
				if reason := HintReason(v, a, after); reason == "" || strings.Contains(reason, "<no value>") {
					t.Errorf("the hint for %s in %s is %q", position, language, reason)
				}
			}
		}
	}
}

func TestWorkingTeachesAnIdeaOnlyWhereItDecides(t *testing.T) {
	for _, c := range []struct{ position, idea, use string }{
		{"chomp 3x3", "**Strategy stealing**", "Two arms of length 2"},
		{"chomp 2x4", "**Two rows**", "Two lines of 4 and 3"},
		{"chomp 4x2", "**Two columns**", "Two lines of 4 and 3"},
		{"chomp 4 1 1", "**Two Nim heaps**", "Two arms of length 2"},
		{"chomp 3x4", "**Only search decides**", "For example"},
		{"cram 2x4", "**Mirroring**", "Why no move helps"},
		{"cram 3x4", "**Mirroring**", "Why A:b2-c2 wins"},
		{"cram ..#....", "**Separate regions**", "a1 → 1, d1 → 2"},
		{"wythoff 5 7", "**The golden ratio**", "Why A:2,2 wins"},
		{"wythoff 3 9", "**The golden ratio**", "(3, 5) is a lost pair"},
		{"fibnim 20", "**Zeckendorf sums**", "20 = 13 + 5 + 2"},
		{"staircase 1 5 2", "**Only the odd steps count**", "1 XOR 2 = 3"},
		{"turtles THHTH", "**Heads are Nim heaps**", "2 XOR 3 XOR 5 = 4"},
		{"graph a>b b>c c>d", "**The kernel**", "`b`, `d`"},
	} {
		for _, rest := range []string{"", "; 1 nim", " misere"} {
			m, err := Show(t.Context(), book.In("en"), strategy.New(), screentest.Analysis(t, c.position+rest), ui.ViewWorking)
			if alone := rest == ""; err != nil || strings.Contains(m.Text, c.idea) != alone || alone && !strings.Contains(m.Text, c.use) {
				t.Errorf("%s%s, of %q and %q: %v\n%s", c.position, rest, c.idea, c.use, err, m.Text)
			}
		}
	}
}
