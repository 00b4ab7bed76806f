package notation_test

import (
	"errors"
	"testing"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/notation"
)

func TestHeapRulesAsPeopleTypeThem(t *testing.T) {
	for want, spellings := range map[string][]string{
		"20 take half": {
			"20 sticks, take at most half", "20, remove up to half of the pile", "take half 20", "20 take at most half of the tokens", "20 take half or less", "20 take 1 to half",
			"20 take at most one half", "20 weź co najwyżej połowę", "20 zabierz do połowy", "20 vezmi nejvýše polovinu",
		},
		"24 take divisors": {"24 take a divisor", "24 subtract any proper divisor", "24 weź dzielnik właściwy", "24 odeber vlastního dělitele"},
		"12 lasker": {
			"12 Lasker’s Nim", "laskers nim 12", "12 nim Laskera", "12 Laskerův nim",
			"12 octal 4.[3]", "octal 4.[3] 12", "12 4.[3]", "12 octal 4,(3)", "12 octal 4.33[333]",
		},
		"12 nim":           {"12 octal 0.[3]", "12 0.3[33]"},
		"12 kayles":        {"12 octal 0.77[0]", "octal 0.77 (12)", "octal 0.77(12)", "octal 0.77 [12]"},
		"12 kayles misere": {"12 octal 0.77 (misere)"},
		"12 octal 0.1[37]": {"12 0.1[37]", "12 octal 0.13[73]", "12 octal 0,1(37)", "12 octal .1[3737]", "12 octal 0.1 [37]"},
		"12 octal 0.[03]":  {"12 octal 0.0[30]"},
		"12 octal 4.[4]":   {"12 octal 4.4[44]"},
	} {
		canonical, err := notation.Parse(want)
		if err != nil {
			t.Fatal(want, err)
		}
		for _, text := range append(spellings, canonical.String()) {
			if p, err := notation.Parse(text); err != nil || !p.Equal(canonical) {
				t.Errorf("%q reads as %q (error %v), want %q", text, p, err, want)
			}
		}
	}
}

func TestHeapRulesThatAreRefused(t *testing.T) {
	for text, want := range map[string]game.Fault{
		"20 take exactly half": game.Unexpected, "20 take 3 or half": game.Unexpected, "20 half": game.Unexpected,
		"5 octal 0.[8]": heap.NotOctal, "5 octal 0.[]": heap.NotACode, "5 octal 0.1[37": heap.NotACode, "octal 0.[3]7": heap.NotACode,
		"5 octal 0.[0]": heap.EmptyCode, "5 octal 0.1234567[1234567123]": heap.CodeTooLong,
		"octal 0.3\u0305": game.Unexpected, "5 octal 0.3\u0304": game.Unexpected, "5 octal 0.13\u0307": game.Unexpected,
		"5 octal 0.3\u03057\u0305": game.Unexpected, "5 octal 0.3¯": game.Unexpected,
	} {
		_, err := notation.Parse(text)
		if e, ok := errors.AsType[*game.SyntaxError](err); !ok || e.Fault != want {
			t.Errorf("%q: error %v, want %s", text, err, want)
		}
	}
}
