package explain

import (
	"context"

	"github.com/nimbot/nimbot/bot/internal/face"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// maxPlots is how many plots one picture holds.
const maxPlots = 2

// planPlots plots the first shapes of a position, and returns the letters of the others.
func planPlots(ctx context.Context, v words.Voice, engine *strategy.Engine, a strategy.Analysis) (plots []face.Plot, leftOut []string) {
	ctx, cancel := withHalfTheTime(ctx)
	defer cancel()
	for i, board := range a.Position.Boards() {
		switch g, s := subjectOf(v, engine, a, i); {
		case board.Rule.Game().Sized:
		case len(plots) == maxPlots:
			leftOut = append(leftOut, game.Letter(i))
		default:
			p := g.Working.Plot(ctx, s)
			key := "shape.board"
			if s.Value == game.Unknown {
				key = "shape.board-unknown"
			}
			p.Heading = v.Say(key, words.With{"Board": game.Letter(i), "Notation": ui.Code(ui.Clip(board.String(), face.MaxPlotTitle)), "Value": face.ValueText(s.Value)})
			plots = append(plots, p)
		}
	}
	return plots, leftOut
}

// describePlots says what the plots show, in full or else without their facts.
func describePlots(plots []face.Plot, full bool) string {
	var parts []string
	for _, p := range plots {
		text := p.Heading + "\n" + p.Caption
		if full && p.Facts != "" {
			text += "\n" + p.Facts
		}
		parts = append(parts, text)
	}
	return ui.Paragraphs(parts...)
}
