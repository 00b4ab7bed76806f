package games

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/internal/words"
	engine "github.com/nimbot/nimbot/strategy/games"
	"github.com/nimbot/nimbot/strategy/notation"
)

func TestEveryGameHasBothHalves(t *testing.T) {
	var solved, shown, folders []string
	for _, g := range engine.All() {
		solved = append(solved, g.Name)
	}
	for _, g := range all {
		shown = append(shown, g.Of.Name)
	}
	entries, err := os.ReadDir(".")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if entry.IsDir() && entry.Name() != "locales" {
			folders = append(folders, entry.Name())
		}
	}
	slices.Sort(solved)
	slices.Sort(shown)
	if !slices.Equal(shown, solved) || !slices.Equal(folders, solved) {
		t.Errorf("the engine lists %q; this package lists %q, and has the folders %q", solved, shown, folders)
	}
}

func TestEveryGameDeclaresAllThatScreensAsk(t *testing.T) {
	for _, g := range all {
		w := g.Working
		for part, has := range map[string]bool{
			"Move and Left": g.Move != nil && g.Left != nil,
			"its drawings":  (g.InColour != nil || g.Picture != nil) && g.InText != nil,
			"a suggestion":  len(g.Positions) > 0,
			"Sizes":         g.Of.Sized == (g.Sizes != nil),
			"a Working":     g.Of.Sized || w.Idea != nil && w.Worth != nil && w.Lost != nil && w.Plot != nil,
			"a Lesson":      g.Of.Sized || g.Lesson > 0,
			"game.label":    g.Book.In("en").Has("game.label"),
			"a Keypad":      g.Keypad != nil,
			"a deal":        len(g.Of.Deals) > 0,
			"game.brief":    g.Of.Sized || g.Book.In("en").Has("game.brief"),
		} {
			if !has {
				t.Errorf("%s lacks %s", g.Of.Name, part)
			}
		}
	}
}

func TestEveryMoveOfEveryGameHasWords(t *testing.T) {
	for _, g := range engine.All() {
		for _, example := range slices.Concat(g.Examples, g.EdgeCases) {
			p, err := notation.Parse(example)
			if err != nil {
				t.Fatal(err)
			}
			for _, language := range words.Languages() {
				v := words.In(language)
				texts := []string{HowToMove(v, p) + " " + Goal(v, p.Misere()), RuleTag(v, p.Board(0).Rule)}
				for m := range p.Moves() {
					texts = append(texts, MoveIn(v, p, m), Moved(v, "Ada", p, m), Part(v, p, m))
				}
				if text := strings.Join(texts, "\n"); strings.Contains(text, "<no value>") {
					t.Errorf("%s in %s:\n%s", example, language, text)
				}
			}
		}
	}
}
