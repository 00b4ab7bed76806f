package class

import (
	"strings"
	"testing"

	"github.com/nimbot/nimbot/referee/class"
	"github.com/nimbot/nimbot/strategy/notation"
)

func TestTheCardStatesEachRule(t *testing.T) {
	var set class.Set
	for _, c := range [][2]string{
		{"3 4", "Whoever cannot move loses.\n**1.** `3 4` · take any number\n"},
		{"take 1-3", "`take 1-3` · take 1 to 3 · each gets their own"},
		{"5 6 take 2; 7 nim", "· A, B: take exactly 2; C: take any number"},
		{"1 2 misere", "`1 2 misere` · take any number · last move **loses**"},
		{"graph a>b", "· move the token along an arrow · last move wins"},
	} {
		setup, err := notation.ParseSetup(c[0])
		if err != nil {
			t.Fatal(err)
		}
		set.Problems = append(set.Problems, class.Problem{Setup: setup})
		if text := cardText(book.In("en"), set); !strings.Contains(text, c[1]) {
			t.Errorf("the card lacks %q:\n%s", c[1], text)
		}
	}
}
