package fingerprint_test

import (
	"testing"

	"github.com/nimbot/nimbot/referee/internal/fingerprint"
	"github.com/nimbot/nimbot/strategy/notation"
)

func TestShapesAreTheSameGameHoweverTurnedOrNamed(t *testing.T) {
	games := map[string]int{}
	for i, same := range [][]string{
		{"chomp 3x4", "chomp 4x3", "chomp 1x1; chomp 4 4 4"},
		{"chomp 4 2", "chomp 2 2 1 1"},
		{"cram 3x4", "cram 4x3", "cram #..../#..../#...."},
		{"cram ..../..##", "cram ##../....", "cram ../../#./#."},
		{"wythoff 3 5", "wythoff 5 3"},
		{"wythoff 4 4"},
		{"fibnim 8"},
		{"fibnim 8 max 2"},
		{"staircase 0 2", "staircase 0 2 0"},
		{"turtles TH", "turtles THTT"},
		{"graph a>b a>c b>c", "graph w>x x>z x>y y>z at x"},
		{"graph a>b b>c"},
	} {
		for _, written := range same {
			p, err := notation.Parse(written)
			if err != nil {
				t.Fatal(written, err)
			}
			if other, seen := games[fingerprint.Of(p)]; seen != (written != same[0]) || seen && other != i {
				t.Errorf("%s is not told apart as one of %q", written, same)
			}
			games[fingerprint.Of(p)] = i
		}
	}
}
