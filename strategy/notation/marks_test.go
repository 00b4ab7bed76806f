package notation_test

import (
	"errors"
	"testing"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

func TestAMarkThatMayMatterIsRefusedWithNoWrongGuess(t *testing.T) {
	for text, want := range map[string]string{
		"2^10-1 take 1-3": "1023 take 1-3", "10^6 - 1 take 1,3,4": "999999 take 1,3,4", "10^9+7 take 1-3": "1000000007 take 1-3", "10^18 + 1": "",
		"1 999 zapałek, weź od 1 do 3": "1999 take 1-3", "1 234 stones take 1-3": "1234 take 1-3", "one hundred and one stones take 1-3": "101 take 1-3",
		"sizes 1-10 take 1,3,4": "", "1–10 take 1,3,4": "", "1-100 kayles": "", "10! take 1-3": "", "1, 3, 5, 7, ...": "",
		"Chomp(3,3)": "chomp 3x3", "chomp 5,4": "chomp 5x4", "graph a>b,mizerny": "", "graph a>b,normal": "", "graph a>b,kayles": "",
		"grundy value of 3 4 5": "3 4 5", "20 - 1,3,4": "", "1 - 3 4 5": "3 4 5", "3. 4. 5": "", "(3,4), (5,6)": "", "Nim 2: 3 4 5": "",
		"fibonacci 20": "fibnim 20", "20) take 1-3": "20 take 1-3", "Game 21: take 1-3": "21 take 1-3",
	} {
		setup, err := notation.ParseSetup(text)
		if e, ok := errors.AsType[*game.SyntaxError](err); !ok {
			t.Errorf("%q reads as %s", text, setup)
		} else if e.Suggestion != want {
			t.Errorf("%q (%v) suggests %q, want %q", text, e, e.Suggestion, want)
		}
	}
}

func TestWordsThatAddNothingAreRead(t *testing.T) {
	for text, want := range map[string]string{
		"game 3 4 5": "3 4 5", "Game 1: 3 4 5": "3 4 5", "3 4 5 take 1 from the piles": "3 4 5 take 1", "21 take 1-3, who wins?": "21 take 1-3",
		"Kto wygra? 3 4": "3 4", "2 piles: 100 200 stones": "100 200", "10^18 + 10^17": "1000000000000000000 100000000000000000",
		"graph a>b b>c,at b": "graph a>b b>c at b", "graph a>b,z b>c": "graph a>b a>z b>c", "graph a>b,z at b": "graph a>b a>z at b",
		"graph a>b,end b>end": "graph a>b a>end b>end", "graph a>b,z,v c>b": "graph a>b a>z a>v c>b", "graph a>b z>c w>b": "graph a>b z>c w>b", "graph a>b,c,d": "graph a>b a>c a>d",
	} {
		if got := parsed(t, text).String(); got != want {
			t.Errorf("%q reads as %q, want %q", text, got, want)
		}
	}
}
