package heap

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	rules "github.com/nimbot/nimbot/strategy/games/heap"
)

// maxHalvings is how many sizes a chain of halvings shows before it skips to its last.
const maxHalvings = 4

// A formula gives a heap's value from its size.
type formula struct {
	key     string // of the formula with its reason
	example func(size int64) (key string, facts words.With)
}

var formulas = map[rules.Kind]formula{
	rules.Half:     {"formula.half", halfExample},
	rules.Divisors: {"formula.divisors", divisorsExample},
	rules.Lasker:   {"formula.lasker", laskerExample},
}

// apply states the formula, and uses it on the first boards of a group that have tokens.
func (f formula) apply(v words.Voice, a strategy.Analysis, group []int, largest int) string {
	lines := []string{v.Say(f.key, nil)}
	for _, i := range group {
		size := a.Position.Board(i).Size
		if size == 0 || len(lines) >= maxReductions && i != largest {
			continue
		}
		key, facts := f.example(size)
		facts["Board"], facts["Size"], facts["Value"] = game.Letter(i), words.Number(size), words.Number(a.Values[i])
		lines = append(lines, v.Say(key, facts))
	}
	return strings.Join(lines, "\n")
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
