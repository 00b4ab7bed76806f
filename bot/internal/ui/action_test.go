package ui

import (
	"strings"
	"testing"

	"github.com/nimbot/nimbot/referee/match"
)

func FuzzActionSurvivesItsCustomID(f *testing.F) {
	f.Add("move", "k7f2", 1, 3, "C3")
	f.Add("play", "", 0, 0, "")
	f.Add("resign?", "k7f2", 2, 1000, "a:b:c")
	f.Fuzz(func(t *testing.T, verb, id string, gameNumber, moveNumber int, arg string) {
		if strings.Contains(verb+id, ":") {
			t.Skip("no verb or match id holds a colon")
		}
		want := Action{Verb(verb), id, match.Turn{Game: gameNumber, Move: moveNumber}, arg}
		if got, ok := ParseAction(want.String()); !ok || got != want {
			t.Errorf("%q reads as %+v, %t", want, got, ok)
		}
	})
}

func TestMalformedActionAsksForNothing(t *testing.T) {
	for _, id := range []string{"", "resign", "resign:k7f2:1:1", "resign:k7f2:x:1:", "resign:k7f2:1::"} {
		if got, ok := ParseAction(id); ok || got != (Action{}) {
			t.Errorf("%q reads as %+v, %t", id, got, ok)
		}
	}
}

func TestCodeIsNeverTakenForACommand(t *testing.T) {
	for _, text := range []string{"/nim play", "\u202e/nim play"} {
		if got := Code(text); got != "`\u200b/nim play`" {
			t.Errorf("%q is printed as %q", text, got)
		}
	}
}
