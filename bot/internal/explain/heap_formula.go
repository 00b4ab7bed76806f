package explain

import (
	"context"
	"math/bits"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

// maxHalvings is how many sizes a chain of halvings shows before it skips to its last.
const maxHalvings = 4

// withFormula adapts a kind to the heaps whose values follow a formula, or a code that never ends.
func withFormula(k kind, rule game.Rule) kind {
	switch {
	case heap.Of(rule).Kind() == heap.Half:
		k.derive, k.noPeriod, k.tableSize = deriveByFormula("formula.half", halfExample), "formula.half-values", 15
	case heap.Of(rule).Kind() == heap.Divisors:
		k.derive, k.noPeriod, k.tableSize = deriveByFormula("formula.divisors", divisorsExample), "formula.divisors-values", 15
		k.misereBySearch = true
	case heap.Of(rule).Kind() == heap.Lasker:
		k.derive, k.noPeriod, k.tableSize = deriveByFormula("formula.lasker", laskerExample), "formula.lasker-values", 15
	case heap.Of(rule).Repeating() != "":
		k.noPeriod, k.periodProvable = "formula.repeating-values", false
	}
	return k
}

// deriveByFormula states a formula with its reason, and applies it to the first boards of a group that have tokens.
func deriveByFormula(idea string, example func(size int64) (key string, facts words.With)) func(context.Context, words.Voice, *strategy.Engine, strategy.Analysis, []int, int) (string, error) {
	return func(_ context.Context, v words.Voice, _ *strategy.Engine, a strategy.Analysis, group []int, largest int) (string, error) {
		lines := []string{v.Say(idea, nil)}
		for _, i := range group {
			size := a.Position.Board(i).Size
			if size == 0 || len(lines) >= maxReductions && i != largest {
				continue
			}
			key, facts := example(size)
			facts["Board"], facts["Size"], facts["Value"] = game.Letter(i), words.Number(size), words.Number(a.Values[i])
			lines = append(lines, v.Say(key, facts))
		}
		return strings.Join(lines, "\n"), nil
	}
}

func halfExample(size int64) (key string, facts words.With) {
	if size%2 == 0 {
		return "formula.half-even", words.With{}
	}
	chain := []string{words.Number(size)}
	for size%2 == 1 {
		size /= 2
		chain = append(chain, words.Number(size))
	}
	if len(chain) > maxHalvings+1 {
		chain = slices.Replace(chain, 2, len(chain)-1, "…")
	}
	return "formula.half-odd", words.With{"Chain": strings.Join(chain, " → "), "Even": words.Number(size)}
}

func divisorsExample(size int64) (key string, facts words.With) {
	twos := bits.TrailingZeros64(uint64(size))
	if twos == 0 {
		return "formula.divisors-odd", words.With{}
	}
	return "formula.divisors-even", words.With{"Odd": words.Number(size >> twos)}
}

func laskerExample(size int64) (key string, facts words.With) {
	return [...]string{"formula.lasker-down", "formula.lasker-same", "formula.lasker-same", "formula.lasker-up"}[size%4], words.With{}
}
