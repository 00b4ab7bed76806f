// Package screentest gives the tests of screens their positions, and checks a screen against Discord's limits or prints it.
package screentest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/notation"
)

// Position parses a position, or fails the test.
func Position(t testing.TB, text string) game.Position {
	t.Helper()
	p, err := notation.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Analysis solves a position, or fails the test.
func Analysis(t testing.TB, text string) strategy.Analysis {
	t.Helper()
	a, err := strategy.New().Analyze(t.Context(), Position(t, text))
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// HugePositions have as many boards as there can be, with the longest sizes, rules and values.
func HugePositions() []string {
	var longRules []string
	for board := range game.MaxBoards {
		odd := []string{fmt.Sprint(513 + 2*board)}
		for take := 1; take < 2*heap.MaxTakes-1; take += 2 {
			odd = append(odd, fmt.Sprint(take))
		}
		longRules = append(longRules, "999999999999999999 take "+strings.Join(odd, ","))
	}
	hugeValues := slices.Repeat([]string{"1e18 take 1-500000000000000009"}, game.MaxBoards-1)
	var positions []string
	for _, groups := range [][]string{longRules, longRules[1:], hugeValues, append(hugeValues, "1e18 nim")} {
		positions = append(positions, strings.Join(groups, ";"), strings.Join(groups, ";")+" misere")
	}
	return positions
}
