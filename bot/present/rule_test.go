package present

import (
	"testing"

	"github.com/nimbot/nimbot/strategy/game"
)

func TestRuleInPlainWords(t *testing.T) {
	for text, want := range map[string]string{
		"nim":                        "take any number",
		"take 3":                     "take exactly 3",
		"take 1-2":                   "take 1 or 2",
		"take 1-4":                   "take 1 to 4",
		"take 1,3,4":                 "take 1, 3 or 4",
		"take 1-3,7":                 "take 1 to 3 or 7",
		"take 1,3,5,7,9,11,13,15,17": "take 1, 3, 5, 7, 9, 11, … or 17",
	} {
		rule, err := game.ParseRule(text)
		if got := In("en").Rule(rule); err != nil || got != want {
			t.Errorf("%s: got %q, %v; want %q", text, got, err, want)
		}
	}
}
