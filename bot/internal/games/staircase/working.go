package staircase

import (
	"context"
	"slices"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/picture"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	rules "github.com/nimbot/nimbot/strategy/games/staircase"
)

// maxPlottedSteps is how many steps a plot has room for.
const maxPlottedSteps = 16

func idea(_ context.Context, s face.Subject) string {
	return ui.Paragraphs(s.Say("staircase.idea", nil), s.Say("staircase.sum", oddStepFacts(s.Board)))
}

func worth(_ context.Context, s face.Subject) string {
	return s.Say("staircase.worth", nil) + " " + s.Say("staircase.sum", oddStepFacts(s.Board))
}

func lost(v words.Voice, b game.Board) string { return v.Say("staircase.lost", oddStepFacts(b)) }

func oddStepFacts(b game.Board) words.With {
	var heaps []int64
	for steps := range slices.Chunk(b.Rule.(rules.Steps).Coins(), 2) {
		heaps = append(heaps, steps[0])
	}
	return words.With{"Sum": face.XorAll(heaps)}
}

// find names the odd step that a move changes: the one that it empties or the one that it fills.
func find(v words.Voice, b game.Board, played game.Move) string {
	m := rules.MoveOf(played)
	step := m.Step - (m.Step+1)%2
	from, to := b.Rule.(rules.Steps).Coins()[step-1], face.Played(b, played).Rule.(rules.Steps).Coins()[step-1]
	return v.Say("staircase.find", words.With{"Step": words.Number(step), "From": words.Number(from), "Target": face.XorOf([]int64{from, from ^ to}, to, 0)})
}

func plot(_ context.Context, s face.Subject) face.Plot {
	steps := s.Rule.(rules.Steps).Coins()
	g := s.NewGrid("staircase.note")
	if len(steps) > maxPlottedSteps {
		steps, g.Notes = steps[:maxPlottedSteps], append(g.Notes, s.Say("shape.note-part", nil))
	}
	g.Columns, g.Rows = face.CountFrom(1, len(steps)), make([]string, len(steps))
	for i, coins := range steps {
		cell := picture.Cell{Row: len(steps) - 1 - i, Column: i, Text: words.Number(coins), Marked: i%2 == 0}
		if !cell.Marked {
			cell.Shade = picture.Grey
		}
		g.Cells = append(g.Cells, cell)
	}
	facts := oddStepFacts(s.Board)
	g.Notes = append(g.Notes, facts["Sum"])
	return face.Plot{Figure: g, Caption: s.Say("staircase.worth", nil), Facts: s.Say("staircase.sum", facts)}
}
