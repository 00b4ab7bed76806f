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

// formulas has the key of each formula that gives a heap's value from its size.
var formulas = map[rules.Kind]string{rules.Half: "formula.half", rules.Divisors: "formula.divisors", rules.Lasker: "formula.lasker"}

// byFormula states a formula, and uses it on the first boards of a group that have tokens.
func byFormula(v words.Voice, kind rules.Kind, a strategy.Analysis, group []int, largest int) string {
	lines := []string{v.Say(formulas[kind], nil)}
	for _, i := range group {
		if size := a.Position.Board(i).Size; size > 0 && (len(lines) < maxReductions || i == largest) {
			facts := words.With{"Board": game.Letter(i), "Size": words.Number(size), "Value": words.Number(a.Values[i])}
			lines = append(lines, v.Say(formulas[kind]+"-"+formulaCase(kind, size, facts), facts))
		}
	}
	return strings.Join(lines, "\n")
}

// formulaCase names the case of a formula that a size falls under, and adds the facts that its sentence needs.
func formulaCase(kind rules.Kind, size int64, facts words.With) string {
	if kind == rules.Lasker {
		return [...]string{"down", "same", "same", "up"}[size%4]
	}
	if size%2 == 0 {
		facts["Odd"] = words.Number(size >> bits.TrailingZeros64(uint64(size)))
		return "even"
	}
	chain := []string{words.Number(size)}
	for size%2 == 1 {
		size /= 2
		chain = append(chain, words.Number(size))
	}
	if len(chain) > maxHalvings+1 {
		chain = slices.Replace(chain, 2, len(chain)-1, "…")
	}
	facts["Chain"], facts["Even"] = strings.Join(chain, " → "), words.Number(size)
	return "odd"
}
