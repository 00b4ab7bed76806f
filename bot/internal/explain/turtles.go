package explain

import (
	"context"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/picture"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	turtlesgame "github.com/nimbot/nimbot/strategy/games/turtles"
)

// coinsPerRow is how many coins a plot sets side by side.
const coinsPerRow = 10

func turtlesShape() shape {
	return shape{
		idea: func(_ context.Context, v words.Voice, _ *strategy.Engine, s subject) string {
			return ui.Paragraphs(v.Say("turtles.idea", nil), v.Say("turtles.sum", headFacts(s.Board)))
		},
		worth: func(_ context.Context, v words.Voice, _ *strategy.Engine, s subject) string {
			return v.Say("turtles.worth", nil) + " " + v.Say("turtles.sum", headFacts(s.Board))
		},
		lost: func(v words.Voice, b game.Board) string { return v.Say("turtles.lost", headFacts(b)) },
		find: turtlesFind, label: turtlesLabel, plot: turtlesPlot,
	}
}

func headFacts(b game.Board) words.With {
	var places []int64
	for i, coin := range b.Rule.(turtlesgame.Row).Coins() {
		if coin == 1 {
			places = append(places, int64(i+1))
		}
	}
	sum := xorAll(places)
	return words.With{"Sum": sum}
}

func turtlesFind(v words.Voice, _ game.Board, m game.Move) string {
	key := "turtles.find"
	if turtlesgame.MoveOf(m).Other == 0 {
		key = "turtles.find-one"
	}
	return v.Say(key, words.With{"Head": words.Number(turtlesgame.MoveOf(m).Head), "Other": words.Number(turtlesgame.MoveOf(m).Other), "Target": xorOf([]int64{turtlesgame.MoveOf(m).Head, turtlesgame.MoveOf(m).Head ^ turtlesgame.MoveOf(m).Other}, turtlesgame.MoveOf(m).Other, 0)})
}

func turtlesLabel(b game.Board) string {
	return strings.NewReplacer("0", "T", "1", "H").Replace(numbersText(b.Rule.(turtlesgame.Row).Coins(), ""))
}

func turtlesPlot(_ context.Context, v words.Voice, _ *strategy.Engine, s subject) plot {
	coins, facts := s.Rule.(turtlesgame.Row).Coins(), headFacts(s.Board)
	g := newGrid(v, s, "turtles.note")
	g.Columns, g.Rows = make([]string, min(len(coins), coinsPerRow)), make([]string, (len(coins)+coinsPerRow-1)/coinsPerRow)
	for i, coin := range coins {
		cell := picture.Cell{Row: i / coinsPerRow, Column: i % coinsPerRow, Text: "T", Shade: picture.Grey}
		if coin == 1 {
			cell.Text, cell.Shade, cell.Marked = "H"+words.Number(i+1), picture.White, true
		}
		g.Cells = append(g.Cells, cell)
	}
	g.Notes = append(g.Notes, facts["Sum"])
	return plot{figure: g, caption: v.Say("turtles.worth", nil), facts: v.Say("turtles.sum", facts)}
}
