package notation_test

import (
	"errors"
	"testing"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/chomp"
	"github.com/nimbot/nimbot/strategy/games/cram"
	"github.com/nimbot/nimbot/strategy/notation"
)

func TestGridsAsPeopleTypeThem(t *testing.T) {
	for want, texts := range map[string][]string{
		"chomp 4x5":                  {"Chomp 4×5", "chomp 4 by 5", "CHOMP: 4 X 5.", "4x5 chomp", "chomp(4*5)", "chomp 4 na 5", "chomp 5,5,5,5"},
		"chomp 5 5 3 1":              {"chomp 5, 5, 3, 1", "chomp [5 5 3 1 0]"},
		"chomp 1x1":                  {"chomp 1"},
		"cram 2x3":                   {"cram 2 3", "2×3 Cram", "cram …/…", "cram ...\n...", "cram . . . / . . ."},
		"cram ..#/#..":               {"Cram `..#/#..`", "cram ..#|#..", "cram: ..#/#../"},
		"cram .#":                    {"cram .#"},
		"cram ##; chomp 2x2; 5 nim":  {"cram ## + chomp 2x2 + 5 nim"},
		"cram 1x2; chomp 2x2 misere": {"cram ..\nchomp 2x2 misère"},
		"cram":                       {"Cram.", "cram..."},
		"chomp misere":               {"misère Chomp"},
	} {
		for _, text := range append(texts, want) {
			if got, err := notation.ParseSetup(text); err != nil || got.String() != want {
				t.Errorf("%q reads as %s (error %v), want %s", text, got, err, want)
			}
		}
	}
	for text, want := range map[string]game.Fault{
		"chomp 4 5": chomp.RowsRise, "chomp 3 0 1": chomp.RowsRise, "chomp 0": game.GridSide, "chomp 0x5": game.GridSide,
		"chomp 300": game.GridSide, "cram 1e18 x 1e18": game.GridSide, "cram 5": game.NotAGrid, "chomp 4 rows": game.NotAGrid,
		"cram ../...": cram.UnevenMask, "cram ..# ...": cram.UnevenMask, "chomp 2.5x3": game.NotWhole,
	} {
		_, err := notation.ParseSetup(text)
		if e, ok := errors.AsType[*game.SyntaxError](err); !ok || e.Fault != want {
			t.Errorf("%q: error %v, want %s", text, err, want)
		}
	}
}

func TestMovesOnGrids(t *testing.T) {
	p, err := notation.Parse("chomp 3 2; cram #..../.....")
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		"A:b2": "A:b2", "a B2": "A:b2", "A: b 2": "A:b2", "B:d2-e2": "B:d2-e2", "b e2–d2": "B:d2-e2", "B d2e2": "B:d2-e2", "B: c2, c1": "B:c1-c2",
		"A:a1": "poison-square", "A:c2": "no-such-square", "A:b0": "no-such-square", "B:e1-f1": "no-such-square",
		"B:e1-a2": "squares-apart", "B:b1-b1": "squares-apart", "B:a1-a2": "covered-square",
		"A2": "not-a-move", "A:b2-c2": "not-a-move", "B:b2": "not-a-move", "A:b1234": "not-a-move",
	} {
		m, err := notation.ParseMove(p, text)
		if err == nil {
			_, err = p.Play(m)
		}
		got := p.FormatMove(m)
		if e, ok := errors.AsType[*game.SyntaxError](err); ok {
			got = string(e.Fault)
		} else if e, ok := errors.AsType[*game.MoveError](err); ok {
			got = string(e.Fault)
		}
		if got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}
