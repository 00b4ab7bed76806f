package games

import (
	"testing"

	"github.com/nimbot/nimbot/bot/internal/words"

	"github.com/nimbot/nimbot/strategy/notation"
)

func TestEndlessHeapRulesInWords(t *testing.T) {
	const token, move = "aim.token", "aim.move"
	for text, want := range map[string]struct{ rule, aim string }{
		"9 take half":      {"take at most half of the tokens", move},
		"9 take divisors":  {"take a divisor of the board's size, but not all", move},
		"9 octal 4.[3]":    {"take any number, or split the tokens into two boards", token},
		"9 octal 0.[30]":   {"take 1, 3, 5, …", token},
		"9 octal 0.[330]":  {"take 1, 2, 4, 5, …", token},
		"9 octal 0.030[3]": {"take 2, 4 or more", move},
		"9 octal 0.1[37]":  {"take 1 if that empties the board; or take 2, 4, 6, …; or take 3, 5, 7, …, and split the rest in two if you like", move},
	} {
		p, err := notation.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		v := words.In("en")
		if rule, aim := Rule(v, p.Board(0).Rule), HowToWin(v, p); rule != want.rule || aim != v.Say(want.aim, nil) {
			t.Errorf("%s: %q and %q, want %v", text, rule, aim, want)
		}
	}
}
