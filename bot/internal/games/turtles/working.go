package turtles

import (
	"context"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/picture"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	rules "github.com/nimbot/nimbot/strategy/games/turtles"
)

// coinsPerRow is how many coins a plot sets side by side.
const coinsPerRow = 10

func idea(_ context.Context, s face.Subject) string {
	return ui.Paragraphs(s.Say("turtles.idea", nil), s.Say("turtles.sum", headFacts(s.Board)))
}

func worth(_ context.Context, s face.Subject) string {
	return s.Say("turtles.worth", nil) + " " + s.Say("turtles.sum", headFacts(s.Board))
}

func lost(v words.Voice, b game.Board) string { return v.Say("turtles.lost", headFacts(b)) }

func headFacts(b game.Board) words.With {
	var places []int64
	for i, coin := range b.Rule.(rules.Row).Coins() {
		if coin == 1 {
			places = append(places, int64(i+1))
		}
	}
	return words.With{"Sum": face.XorAll(places)}
}

func find(v words.Voice, _ game.Board, played game.Move) string {
	m := rules.MoveOf(played)
	key := "turtles.find"
	if m.Other == 0 {
		key = "turtles.find-one"
	}
	return v.Say(key, words.With{"Head": words.Number(m.Head), "Other": words.Number(m.Other), "Target": face.XorOf([]int64{m.Head, m.Head ^ m.Other}, m.Other, 0)})
}

func plot(_ context.Context, s face.Subject) face.Plot {
	coins, facts := s.Rule.(rules.Row).Coins(), headFacts(s.Board)
	g := s.NewGrid("turtles.note")
	g.Columns, g.Rows = make([]string, min(len(coins), coinsPerRow)), make([]string, (len(coins)+coinsPerRow-1)/coinsPerRow)
	for i, coin := range coins {
		cell := picture.Cell{Row: i / coinsPerRow, Column: i % coinsPerRow, Text: "T", Shade: picture.Grey}
		if coin == 1 {
			cell.Text, cell.Shade, cell.Marked = "H"+words.Number(i+1), picture.White, true
		}
		g.Cells = append(g.Cells, cell)
	}
	g.Notes = append(g.Notes, facts["Sum"])
	return face.Plot{Figure: g, Caption: s.Say("turtles.worth", nil), Facts: s.Say("turtles.sum", facts)}
}
