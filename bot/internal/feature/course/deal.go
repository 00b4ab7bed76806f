package course

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

// dice deal the position of a round.
type dice struct {
	*rand.Rand
	round int
	rule  game.Rule // of the previous position's first board
}

func (d dice) between(least, most int) int { return least + d.IntN(most-least+1) }

// sizes deals n different sizes.
func (d dice) sizes(n, least, most int) string {
	var all []string
	for _, i := range d.Perm(most - least + 1)[:n] {
		all = append(all, strconv.Itoa(least+i))
	}
	return strings.Join(all, " ")
}

func (d dice) oneOf(choices ...string) string { return choices[d.IntN(len(choices))] }

// shuffled deals these sizes in any order.
func (d dice) shuffled(sizes ...int) string {
	d.Shuffle(len(sizes), func(i, j int) { sizes[i], sizes[j] = sizes[j], sizes[i] })
	return strings.Trim(fmt.Sprint(sizes), "[]")
}

// boards deals n boards of different sizes, and ends their notation with a rule.
func boards(n, least, most int, rule string) func(dice) string {
	return func(d dice) string { return d.sizes(n, least, most) + " " + rule }
}

// upwards deals the sizes 1, 2, 3, … under one of the rules. A table that starts over gets
// another rule if there is one, because the refutation has just shown the old one's answers.
func upwards(rules ...string) func(dice) string {
	return func(d dice) string {
		if d.round > 0 {
			return fmt.Sprint(d.round+1, " ", d.rule)
		}
		for {
			first := "1 " + d.oneOf(rules...)
			if len(rules) == 1 || must(notation.Parse(first)).Board(0).Rule != d.rule {
				return first
			}
		}
	}
}

// beside deals a board of a fixed size and another, in any order.
func beside(size, least, most int) func(dice) string {
	return func(d dice) string { return d.shuffled(size, d.between(least, most)) }
}

func underOneOf(least, most int, rules ...string) func(dice) string {
	return func(d dice) string { return d.sizes(1, least, most) + " " + d.oneOf(rules...) }
}

func pairAndOne(d dice) string {
	pair := d.between(2, 3)
	return d.shuffled(pair, pair, d.between(4, 5))
}

func singles(d dice) string { return strings.Repeat("1 ", d.between(2, 5)) + "misere" }

func oneBig(d dice) string {
	return d.shuffled(append(slices.Repeat([]int{1}, d.between(1, 2)), d.between(2, 5))...) + " misere" // a fourth row would not fit a phone
}

func oneBigOrMore(d dice) string {
	if d.IntN(2) == 0 {
		return oneBig(d)
	}
	return d.sizes(3, 1, 5) + " misere"
}

// withoutOne are among the rules that "mixed" deals. They have sizes with tokens but no move.
var withoutOne = []string{"take 2,3", "take 2,5", "take 2,3,5", "take 2,4,5", "take 3,4"}

func mixed(least, most int) func(dice) string {
	return func(d dice) string {
		return fmt.Sprintf("%d %s; %d %s; %d %s",
			d.between(least, most), d.oneOf("take 1,2", "take 1,4", "take 1,3,4", "take 1,2,4", "take 1,4,6"),
			d.between(least, most), d.oneOf(withoutOne...),
			d.between(least, most), d.oneOf("take 1,2,6", "take 1,3,6", "take 2,3,6", "take 3,4,5", "take 2,5,6"))
	}
}

func withSplit(d dice) string {
	return fmt.Sprintf("%d kayles; %d %s; %d nim", d.between(5, 7), d.between(4, 6), d.oneOf("take 1,3,4", "take 2,3"), d.between(1, 4))
}

// carries accepts the numbers whose ordinary sum is not their XOR.
func carries(a strategy.Analysis) bool { return a.Position.Tokens() != a.Sum }

func hasEight(a strategy.Analysis) bool        { return slices.Max(a.Values) >= 8 }
func oneWinningMove(a strategy.Analysis) bool  { return len(a.WinningMoves) == 1 }
func lostAndRaisable(a strategy.Analysis) bool { return !a.Win && a.Values[0] < highest }
func hardToGuess(a strategy.Analysis) bool     { return len(a.WinningMoves) <= 2 }

func onlySplitsWin(a strategy.Analysis) bool {
	return !slices.ContainsFunc(a.WinningMoves, func(m game.Move) bool { return !face.Splits(a.Position.Board(m.Board), m) })
}
