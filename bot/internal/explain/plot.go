package explain

import (
	"cmp"
	"context"
	"slices"

	"github.com/nimbot/nimbot/bot/internal/picture"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

const (
	maxPlots     = 2   // in one picture
	maxPlotMoves = 400 // whose values a grid shows
	maxPlotTitle = 36  // the length of a board's notation above its plot
)

// A plot is what the values view shows of a board that is no heap.
type plot struct {
	figure  picture.Figure
	heading string
	caption string // how to read the figure
	facts   string // what it shows, for a reader without it
}

// planPlots plots the first shapes of a position, and returns the letters of the others.
func planPlots(ctx context.Context, v words.Voice, engine *strategy.Engine, a strategy.Analysis) (plots []plot, leftOut []string) {
	ctx, cancel := withHalfTheTime(ctx)
	defer cancel()
	for i, board := range a.Position.Boards() {
		switch s := subjectOf(a, i); {
		case board.Rule.Game().Sized:
		case len(plots) == maxPlots:
			leftOut = append(leftOut, game.Letter(i))
		default:
			p := shapeOf(board.Rule).plot(ctx, v, engine, s)
			key := "shape.board"
			if s.value == game.Unknown {
				key = "shape.board-unknown"
			}
			p.heading = v.Say(key, words.With{"Board": game.Letter(i), "Notation": ui.Code(ui.Clip(board.String(), maxPlotTitle)), "Value": valueText(s.value)})
			plots = append(plots, p)
		}
	}
	return plots, leftOut
}

// describePlots says what the plots show, in full or else without their facts.
func describePlots(plots []plot, full bool) string {
	var parts []string
	for _, p := range plots {
		text := p.heading + "\n" + p.caption
		if full && p.facts != "" {
			text += "\n" + p.facts
		}
		parts = append(parts, text)
	}
	return ui.Paragraphs(parts...)
}

// newGrid returns an empty grid for a board, with the notes that have the given keys.
func newGrid(v words.Voice, s subject, notes ...string) picture.Grid {
	g := picture.Grid{Title: game.Letter(s.index) + ": " + ui.Clip(s.String(), maxPlotTitle)}
	for _, key := range notes {
		g.Notes = append(g.Notes, v.Say(key, nil))
	}
	return g
}

// valueCell shows a value, in blue if it is 0.
func valueCell(row, column int, value int64) picture.Cell {
	cell := picture.Cell{Row: row, Column: column, Text: valueText(value)}
	if value == 0 {
		cell.Shade = picture.Blue
	}
	return cell
}

// movesPlot draws a board of squares, with the value that each move leaves where place puts it.
func movesPlot(ctx context.Context, v words.Voice, engine *strategy.Engine, s subject, squares []picture.Cell, place func(game.Move) (row, column int, side picture.Side)) plot {
	kind, shape := s.Rule.Game().Name, s.Grid()
	g := newGrid(v, s, kind+".note")
	for column := range max(1, shape.Columns) {
		g.Columns = append(g.Columns, string(rune('a'+column)))
	}
	g.Rows, g.Cells = countFrom(1, max(1, shape.Rows)), squares
	options := optionsOf(ctx, engine, s, maxPlotMoves)
	for _, o := range options {
		row, column, side := place(o.move)
		cell := valueCell(row, column, o.value)
		cell.Side, cell.Marked = side, s.wins(o.move)
		g.Cells = append(g.Cells, cell)
	}
	if len(s.winning) > 0 {
		g.Notes = append(g.Notes, v.Say("shape.note-winning", nil))
	}
	p := plot{figure: g, caption: v.Say(kind+".caption", nil)}
	if slices.ContainsFunc(options, func(o option) bool { return o.value == game.Unknown }) {
		p.caption += " " + v.Say("shape.some-unknown", nil)
	}
	// The smallest values come first, since they are what the mex is read from. An unknown one comes last.
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(uint64(a.value), uint64(b.value)) })
	p.facts = listOptions(s, options)
	return p
}

// countFrom returns n labels that count up.
func countFrom(first int64, n int) []string {
	labels := make([]string, n)
	for i := range labels {
		labels[i] = words.Number(first + int64(i))
	}
	return labels
}
