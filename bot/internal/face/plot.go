package face

import (
	"cmp"
	"context"
	"slices"

	"github.com/nimbot/nimbot/bot/internal/picture"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
)

// A Plot is what the values view shows of a board that is not Sized.
type Plot struct {
	Figure  picture.Figure
	Heading string // set by the view
	Caption string // how to read the figure
	Facts   string // what it shows, for a reader without it
}

// The bounds of a plot.
const (
	MaxPlotTitle = 36  // the length of a board's notation above it
	MinColumns   = 10  // so that small boards still show a pattern
	maxPlotMoves = 400 // whose values a grid shows
)

// NewGrid returns an empty grid for a board, with the notes that have the given keys.
func (s Subject) NewGrid(notes ...string) picture.Grid {
	g := picture.Grid{Title: game.Letter(s.Index) + ": " + ui.Clip(s.String(), MaxPlotTitle)}
	for _, key := range notes {
		g.Notes = append(g.Notes, s.Say(key, nil))
	}
	return g
}

// ValueCell shows a value, in blue if it is 0.
func ValueCell(row, column int, value int64) picture.Cell {
	cell := picture.Cell{Row: row, Column: column, Text: ValueText(value)}
	if value == 0 {
		cell.Shade = picture.Blue
	}
	return cell
}

// PlotMoves draws a board of squares, with the value that each move leaves where place puts it.
func (s Subject) PlotMoves(ctx context.Context, squares []picture.Cell, place func(game.Move) (row, column int, side picture.Side)) Plot {
	kind, shape := s.Rule.Game().Name, s.Grid()
	g := s.NewGrid(kind + ".note")
	for column := range max(1, shape.Columns) {
		g.Columns = append(g.Columns, string(rune('a'+column)))
	}
	g.Rows, g.Cells = CountFrom(1, max(1, shape.Rows)), squares
	options := optionsOf(ctx, s, maxPlotMoves)
	for _, o := range options {
		row, column, side := place(o.move)
		cell := ValueCell(row, column, o.value)
		cell.Side, cell.Marked = side, s.Wins(o.move)
		g.Cells = append(g.Cells, cell)
	}
	if len(s.Winning) > 0 {
		g.Notes = append(g.Notes, s.Say("shape.note-winning", nil))
	}
	p := Plot{Figure: g, Caption: s.Say(kind+".caption", nil)}
	if slices.ContainsFunc(options, func(o option) bool { return o.value == game.Unknown }) {
		p.Caption += " " + s.Say("shape.some-unknown", nil)
	}
	// The smallest values come first, since they are what the mex is read from. An unknown one comes last.
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(uint64(a.value), uint64(b.value)) })
	p.Facts = listOptions(s, options)
	return p
}

// CountFrom returns n labels that count up.
func CountFrom(first int64, n int) []string {
	labels := make([]string, n)
	for i := range labels {
		labels[i] = words.Number(first + int64(i))
	}
	return labels
}

// StagesByDepth groups nodes by the longest way to them from the first, so that every move leads to a later group.
func StagesByDepth(nodes []picture.Node) [][]int {
	depths := make([]int, len(nodes))
	for range nodes { // no way is longer
		for from, node := range nodes {
			for _, to := range node.Next {
				depths[to] = max(depths[to], depths[from]+1)
			}
		}
	}
	groups := make([][]int, slices.Max(depths)+1)
	for node, depth := range depths {
		groups[depth] = append(groups[depth], node)
	}
	return groups
}
