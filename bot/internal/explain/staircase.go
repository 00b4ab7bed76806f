package explain

import (
	"context"
	"slices"

	"github.com/nimbot/nimbot/bot/internal/picture"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	staircasegame "github.com/nimbot/nimbot/strategy/games/staircase"
)

// maxPlottedSteps is how many steps a plot has room for.
const maxPlottedSteps = 16

func staircaseShape() shape {
	return shape{
		idea: func(_ context.Context, v words.Voice, _ *strategy.Engine, s subject) string {
			return ui.Paragraphs(v.Say("staircase.idea", nil), v.Say("staircase.sum", oddStepFacts(s.Board)))
		},
		worth: func(_ context.Context, v words.Voice, _ *strategy.Engine, s subject) string {
			return v.Say("staircase.worth", nil) + " " + v.Say("staircase.sum", oddStepFacts(s.Board))
		},
		lost: func(v words.Voice, b game.Board) string { return v.Say("staircase.lost", oddStepFacts(b)) },
		find: staircaseFind, label: numbersLabel(staircasegame.Steps.Coins), plot: staircasePlot,
	}
}

func oddStepFacts(b game.Board) words.With {
	var heaps []int64
	for steps := range slices.Chunk(b.Rule.(staircasegame.Steps).Coins(), 2) {
		heaps = append(heaps, steps[0])
	}
	sum := xorAll(heaps)
	return words.With{"Sum": sum}
}

// staircaseFind names the odd step that a move changes: the one that it empties or the one that it fills.
func staircaseFind(v words.Voice, b game.Board, m game.Move) string {
	step := staircasegame.MoveOf(m).Step - (staircasegame.MoveOf(m).Step+1)%2
	from, to := b.Rule.(staircasegame.Steps).Coins()[step-1], played(b, m).Rule.(staircasegame.Steps).Coins()[step-1]
	return v.Say("staircase.find", words.With{"Step": words.Number(step), "From": words.Number(from), "Target": xorOf([]int64{from, from ^ to}, to, 0)})
}

func staircasePlot(_ context.Context, v words.Voice, _ *strategy.Engine, s subject) plot {
	steps := s.Rule.(staircasegame.Steps).Coins()
	g := newGrid(v, s, "staircase.note")
	if len(steps) > maxPlottedSteps {
		steps, g.Notes = steps[:maxPlottedSteps], append(g.Notes, v.Say("shape.note-part", nil))
	}
	g.Columns, g.Rows = countFrom(1, len(steps)), make([]string, len(steps))
	for i, coins := range steps {
		cell := picture.Cell{Row: len(steps) - 1 - i, Column: i, Text: words.Number(coins), Marked: i%2 == 0}
		if !cell.Marked {
			cell.Shade = picture.Grey
		}
		g.Cells = append(g.Cells, cell)
	}
	facts := oddStepFacts(s.Board)
	g.Notes = append(g.Notes, facts["Sum"])
	return plot{figure: g, caption: v.Say("staircase.worth", nil), facts: v.Say("staircase.sum", facts)}
}
