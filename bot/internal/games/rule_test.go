package games

import (
	"testing"

	"github.com/nimbot/nimbot/bot/internal/words"

	"github.com/nimbot/nimbot/strategy/notation"
)

func TestRuleInPlainWords(t *testing.T) {
	for text, want := range map[string]string{
		"nim":                        "take any number",
		"take primes":                "take a prime number (2, 3, 5, 7, …)",
		"grundy":                     "split the tokens into two unequal boards",
		"kayles":                     "take 1 or 2, and split the rest in two if you like",
		"dawson":                     "take 1 if that empties the board; or take 2; or take 3, and split the rest in two if you like",
		"officers":                   "take 1 if some are left, and split those in two if you like",
		"octal 4.2524":               "split the tokens into two boards; or take 1 or 3 if some are left; or take 2, leaving nothing or two boards; or take 4 and split the rest in two",
		"take 3":                     "take exactly 3",
		"take 1-2":                   "take 1 or 2",
		"take 1-4":                   "take 1 to 4",
		"take 1,3,4":                 "take 1, 3 or 4",
		"take 1-3,7":                 "take 1 to 3 or 7",
		"take 1,3,5,7,9,11,13,15,17": "take 1, 3, 5, 7, 9, 11, … or 17",
	} {
		rule, err := notation.ParseRule(text)
		if got := Rule(words.In("en"), rule); err != nil || got != want {
			t.Errorf("%s: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestHowToWinIsTrueForTheRule(t *testing.T) {
	const token, move = "Take the last one to win.", "Make the last move to win."
	for written, want := range map[string]string{
		"3 4 5": token, "21 take 1-3": token, "9 take squares": token, "8 kayles": token,
		"9 take 2,3": move, "9 take primes": move, "3 nim; 9 take 2,3": move, "9 grundy": move, "9 dawson": move, "9 officers": move,
		"3 4 misere":        "Take the last one and you **lose**.",
		"9 take 2,3 misere": "Make the last move and you **lose**.",
	} {
		p, err := notation.Parse(written)
		if got := HowToWin(words.In("en"), p); err != nil || got != want {
			t.Errorf("%s: %q, %v; want %q", written, got, err, want)
		}
	}
}
