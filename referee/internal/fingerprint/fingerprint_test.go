package fingerprint

import (
	"testing"

	"github.com/nimbot/nimbot/strategy/notation"
)

func TestOnlyTheSameGameHasTheSameFingerprint(t *testing.T) {
	seen := map[string]int{}
	for i, spellings := range [][]string{
		{"3 4 5", "5 0 4 3", "3 4 5 take 1-9", "3 take 1-3; 5 4 nim; 1 take 2,3; 2 grundy"},
		{"3 4 5 misere", "0 5 4 3 misere"},
		{"3 4 5 take 1-4"},
		{"3 3 4 5"},
		{"11 take 1,4,9", "11 take squares", "11 take 9,4,1,50"},
		{"7 take 1-2", "7 octal 0.33"},
		{"7 kayles", "7 octal 0.77"},
		{"1e18 take squares"},
		{"7 take half"},
		{"7 take 1-3"},
		{"7 take divisors", "7 1 take divisors"},
		{"7 take 1"},
		{"7 lasker", "7 octal 4.3[33]"},
		{"7 take 1,3,5,7", "7 octal 0.[30]"},
		{"1e18 octal 0.[1]"},
		{"1e18 take divisors"},
	} {
		before := len(seen)
		for _, text := range spellings {
			p, err := notation.Parse(text)
			if err != nil {
				t.Fatal(err)
			}
			if group, known := seen[Of(p)]; known && group != i {
				t.Errorf("%s is taken for another game", text)
			}
			seen[Of(p)] = i
		}
		if len(seen) != before+1 {
			t.Errorf("%q have %d new fingerprints, want 1", spellings, len(seen)-before)
		}
	}
}
