package course

import (
	"github.com/nimbot/nimbot/strategy"
)

// lessons lists the course in order. Passes are stored by number, so a new lesson goes last.
func lessons() []lesson {
	const upTo3, upTo4, gaps = "take 1-3", "take 1-4", "take 1,3,4"
	const lostSum, wonSum = "16 17 18 " + upTo4, "17 18 19 " + upTo4
	small, three, backwards := boards(3, 1, 7, "nim"), boards(3, 6, 19, upTo4), markingOrder()
	return []lesson{
		{name: "last_token", lost: lostByRounds, steps: []step{
			{name: "rules", rounds: 1, deal: boards(1, 2, 3, upTo3), playOut: true},
			{name: "four", rounds: 1, named: []string{"4 " + upTo3}, deal: boards(1, 2, 4, upTo3), ask: askCanWin},
			{name: "trap", rounds: 2, deal: boards(1, 5, 7, upTo3), playOut: true},
			{name: "eight", rounds: 1, deal: boards(1, 9, 11, upTo3), playOut: true},
			{name: "task", rounds: 1, named: []string{"21 " + upTo3}, deal: boards(1, 17, 23, upTo3), playOut: true},
		}},
		{name: "won_lost", lost: lostByRounds, steps: []step{
			{name: "names", rounds: 2, balanced: true, deal: boards(1, 4, 9, upTo3), ask: verdictByPlay},
			{name: "mark", rounds: 10, chained: true, deal: upwards(upTo4), ask: askMark},
			{name: "pattern", rounds: 3, balanced: true, deal: boards(1, 11, 30, upTo4), ask: verdictByPlay},
			{name: "gaps", rounds: 7, chained: true, deal: upwards(gaps, "take 1,4"), ask: askMark},
			{name: "task", rounds: 1, deal: boards(1, 16, 29, upTo4), playOut: true},
		}},
		{name: "mirror", lost: lostByMirror, steps: []step{
			{name: "boards", rounds: 1, deal: beside(1, 2, 4), playOut: true},
			{name: "copy", rounds: 1, deal: beside(2, 3, 5), playOut: true},
			{name: "why", rounds: 1, named: []string{"2 2"}, deal: func(d dice) string { return d.oneOf("2 2", "4 4", "6 6") }, ask: askWhyLost},
			{name: "judge", rounds: 3, balanced: true, deal: func(d dice) string { return d.shuffled(d.between(3, 8), d.between(3, 8)) }, ask: verdictByPlay},
			{name: "task", rounds: 1, deal: boards(2, 5, 10, "nim"), playOut: true},
		}},
		{name: "kernel", lost: lostByAnswers, steps: []step{
			{name: "graph", rounds: 1, chained: true, deal: func(dice) string { return backwards[1] }, ask: askBox},
			{name: "mark", rounds: len(backwards) - 2, chained: true, deal: func(d dice) string { return backwards[d.round+2] }, ask: askBox},
			{name: "whole", rounds: 1, chained: true, deal: func(dice) string { return "2 2" }, ask: askArrowsWithin},
			{name: "enter", rounds: 2, deal: beside(2, 0, 1)},
			{name: "task", rounds: 2, named: []string{"3 2 2"}, deal: pairAndOne, playOut: true},
		}},
		{name: "binary", steps: []step{
			{name: "read", rounds: 3, deal: boards(1, 1, 7, "nim"), ask: askToRead},
			{name: "write", rounds: 2, deal: boards(1, 1, 7, "nim"), ask: askToWrite},
			{name: "pair", rounds: 3, deal: boards(2, 1, 7, "nim"), keep: carries, ask: askXOR(7, openColumns)},
			{name: "triple", rounds: 2, deal: boards(3, 1, 12, "nim"), keep: hasEight, ask: askXOR(15, openColumns)},
			{name: "task", rounds: 3, deal: boards(3, 1, 9, "nim"), ask: askXOR(15, func(scene) figure { return figure{} })},
		}},
		{name: "nim", lost: lostByXOR, working: workingByXOR, steps: []step{
			{name: "secret", rounds: 3, balanced: true, deal: small, ask: verdictByXOR(openColumns)},
			{name: "flip", rounds: 2, deal: small, keep: oneWinningMove, ask: askFlip},
			{name: "shrink", rounds: 2, deal: small, keep: oneWinningMove, ask: askWhichShrinks},
			{name: "board", rounds: 2, deal: small, keep: oneWinningMove, ask: askBoard},
			{name: "take", rounds: 3, deal: small, keep: oneWinningMove, aid: summedColumns},
			{name: "aided", rounds: 1, deal: boards(3, 2, 7, "nim"), aid: openColumns, playOut: true},
			{name: "task", rounds: 1, deal: boards(3, 3, 11, "nim"), playOut: true},
		}},
		{name: "misere", lost: lostInMisere, working: misereWorking, steps: []step{
			{name: "singles", rounds: 3, deal: singles, ask: verdictByPlay},
			{name: "last_big", rounds: 3, deal: oneBig},
			{name: "when", rounds: 4, deal: oneBigOrMore, keep: func(a strategy.Analysis) bool { return a.Win }, ask: askPlan},
			{name: "task", rounds: 2, deal: boards(3, 2, 7, "misere"), playOut: true},
		}},
		{name: "mex", lost: lostByValue, working: func(s scene) string { return valueTables(s).text }, steps: []step{
			{name: "missing", rounds: 3, deal: underOneOf(6, 20, gaps, "take 1,2,4", "take 2,3,5", "take 1,4,6"), ask: askMex},
			{name: "fill", rounds: 7, chained: true, deal: upwards(gaps), ask: askValue},
			{name: "use", rounds: 2, deal: boards(1, 5, 13, gaps), aid: valueTables},
			{name: "task", rounds: 8, chained: true, deal: upwards("take 1,4", "take 1,2,4", "take 1,2,6", "take 1,4,5", "take 1,3,6"), ask: askValue},
		}},
		{name: "sums", lost: lostByXOR, working: workingByXOR, steps: []step{
			{name: "fill", rounds: 6, chained: true, deal: upwards(upTo4), ask: askValue},
			{name: "repeat", rounds: 2, deal: boards(1, 11, 24, upTo4), ask: askValueUnaided},
			{name: "add", rounds: 2, deal: three, ask: askXOR(7, justBoards)},
			{name: "judge", rounds: 3, named: []string{lostSum, wonSum}, balanced: true, deal: three, ask: verdictByXOR(justBoards)},
			{name: "move", rounds: 2, deal: three, aid: summedColumns},
			{name: "raise", rounds: 2, deal: three, keep: lostAndRaisable, ask: askToUndo},
			{name: "task", rounds: 1, named: []string{wonSum}, deal: boards(3, 11, 19, upTo4), playOut: true},
		}},
		{name: "any", lost: lostByXOR, working: func(s scene) string { return valueTables(s).text + "\n" + workingByXOR(s) }, steps: []step{
			{name: "fill", rounds: 7, chained: true, deal: upwards(withoutOne...), ask: askValue},
			{name: "paper", rounds: 1, deal: underOneOf(9, 12, "take 1,2", "take 1,4", "take 2,3", "take 2,5"), ask: askValueUnaided},
			{name: "add", rounds: 2, deal: mixed(3, 6), ask: askXOR(3, boardsAndTables)},
			{name: "move", rounds: 2, deal: mixed(5, 9), keep: hardToGuess, aid: valueTables},
			{name: "mixed", rounds: 1, deal: mixed(9, 13), keep: hardToGuess, playOut: true},
			{name: "split", rounds: 2, deal: boards(2, 1, 6, "kayles"), ask: askXOR(7, valueTables)},
			{name: "kayles", rounds: 2, named: []string{"3 kayles", "4 kayles"}, deal: boards(1, 3, 6, "kayles"), ask: askValue},
			{name: "task", rounds: 1, deal: withSplit, keep: onlySplitsWin, aid: valueTables, playOut: true},
		}},
	}
}
