package course

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

func anyGame() lesson {
	// These are among the rules that "mixed" deals. Those without 1 have sizes with tokens but no move.
	withoutOne := []string{"take 2,3", "take 2,5", "take 2,3,5", "take 2,4,5", "take 3,4"}
	mixed := func(least, most int) func(dice) string {
		return func(d dice) string {
			return fmt.Sprintf("%d %s; %d %s; %d %s",
				d.between(least, most), d.oneOf("take 1,2", "take 1,4", "take 1,3,4", "take 1,2,4", "take 1,4,6"),
				d.between(least, most), d.oneOf(withoutOne...),
				d.between(least, most), d.oneOf("take 1,2,6", "take 1,3,6", "take 2,3,6", "take 3,4,5", "take 2,5,6"))
		}
	}
	onPaper := func(d dice) string {
		return d.sizes(1, 9, 12) + " " + d.oneOf("take 1,2", "take 1,4", "take 2,3", "take 2,5")
	}
	withSplit := func(d dice) string {
		return fmt.Sprintf("%d kayles; %d %s; %d nim", d.between(5, 7), d.between(4, 6), d.oneOf("take 1,3,4", "take 2,3"), d.between(1, 4))
	}
	tablesAndXOR := func(s scene) string { return valueTables(s).text + "\n" + workingByXOR(s) }
	lookUp := func(s scene) figure { return figure{text: ui.Paragraphs(justBoards(s).text, valueTables(s).text)} }
	return lesson{name: "any", lost: lostByXOR, working: tablesAndXOR, steps: []step{
		{name: "fill", rounds: 7, chained: true, deal: upwards(withoutOne...), ask: askValue},
		{name: "paper", rounds: 1, deal: onPaper, ask: askValueUnaided},
		{name: "add", rounds: 2, deal: mixed(3, 6), ask: askXOR(3, lookUp)},
		{name: "move", rounds: 2, deal: mixed(5, 9), keep: hardToGuess, aid: valueTables},
		{name: "mixed", rounds: 1, deal: mixed(9, 13), keep: hardToGuess, playOut: true},
		{name: "split", rounds: 2, deal: boards(2, 1, 6, "kayles"), ask: askSplit},
		{name: "kayles", rounds: 2, named: []string{"3 kayles", "4 kayles"}, deal: boards(1, 3, 6, "kayles"), ask: askValue},
		{name: "task", rounds: 1, deal: withSplit, keep: onlySplitsWin, aid: valueTables, playOut: true},
	}}
}

func hardToGuess(a strategy.Analysis) bool { return len(a.WinningMoves) <= 2 }

func onlySplitsWin(a strategy.Analysis) bool {
	return !slices.ContainsFunc(a.WinningMoves, func(m game.Move) bool { return !face.Splits(a.Position.Board(m.Board), m) })
}

// askSplit asks for the value of the two parts that a split leaves.
func askSplit(s scene) question {
	q := askXOR(7, valueTables)(s)
	q.values["Parts"] = strings.ReplaceAll(games.Sizes(s.Position), " ", " + ")
	return q
}
