package picture

import (
	"image/color"
)

const (
	maxCell       = 130
	maxGridHeight = 870
	minRuledCell  = 20 // smaller cells get no lines between them
	labelRoom     = 52 // for the labels above and left of the cells
)

// A Grid is a table of at least one square cell, below a title and above notes.
type Grid struct {
	Title         string
	Columns, Rows []string // a label for each, which may be empty
	Cells         []Cell   // a place without a cell stays blank
	Notes         []string
}

// A Cell is a square of a [Grid], or else a badge on the side that two squares share.
type Cell struct {
	Row, Column int
	Side        Side
	Text        string
	Shade       Shade
	Marked      bool // with an orange frame
}

// A Side says how far a [Cell] is from the middle of its square, in squares.
type Side struct{ right, down float64 }

// The sides.
var (
	WholeSquare = Side{}
	RightSide   = Side{right: 0.5}
	LowerSide   = Side{down: 0.5}
)

// A Shade is the colour of a [Cell].
type Shade int

// The shades.
const (
	White Shade = iota
	Blue        // what is lost for the player to move
	Grey        // what is out of play
)

var shades = [...]struct{ fill, lettering color.Color }{White: {paper, ink}, Blue: {lostBlue, paper}, Grey: {faintInk, ink}}

func (g Grid) draw() Canvas {
	left, top := float64(chartMargin+labelRoom), float64(chartMargin+chartLine+labelRoom)
	size := min(maxCell, (pictureWidth-chartMargin-left)/float64(len(g.Columns)), maxGridHeight/float64(len(g.Rows)))
	left = max(left, (pictureWidth-size*float64(len(g.Columns)))/2)
	bottom := top + size*float64(len(g.Rows)) + chartMargin/2
	c := newPage(g.Title, chartWidth, bottom, g.Notes)

	for i, label := range g.Columns {
		c.write(label, regular(legibleSize, ink), left+(float64(i)+0.5)*size, top-labelRoom/2, max(size-labelGap, labelRoom), centred)
	}
	for i, label := range g.Rows {
		c.write(label, regular(legibleSize, ink), left-2*labelGap, top+(float64(i)+0.5)*size, left-3*labelGap, flushRight)
	}
	if size < minRuledCell {
		c.frame(Point{X: left + size*float64(len(g.Columns))/2, Y: top + size*float64(len(g.Rows))/2}, size*float64(len(g.Rows))+8, pen{softInk, 2})
	}
	place := func(cell Cell) (centre Point, width float64) {
		centre = Point{X: left + (float64(cell.Column)+0.5+cell.Side.right)*size, Y: top + (float64(cell.Row)+0.5+cell.Side.down)*size}
		if cell.Side == WholeSquare {
			return centre, size
		}
		return centre, 0.42 * size
	}
	for _, cell := range g.Cells {
		centre, width := place(cell)
		c.Box(centre.X-width/2, centre.Y-width/2, width, width, shades[cell.Shade].fill)
		if width >= minRuledCell {
			c.frame(centre, width, pen{softInk, 2})
		}
		typeSize := min(1.6*legibleSize, max(0.55*width, legibleSize), 0.8*width)
		c.Text(cell.Text, centre.X, centre.Y, typeSize, 0.8*width, shades[cell.Shade].lettering)
	}
	for _, cell := range g.Cells { // last, so that no neighbour hides a frame
		if centre, width := place(cell); cell.Marked {
			c.frame(centre, max(width, minRuledCell), pen{markOrange, 8})
		}
	}
	return c
}

// frame outlines a square.
func (c Canvas) frame(centre Point, width float64, p pen) {
	x, y, long := centre.X-(width+p.width)/2, centre.Y-(width+p.width)/2, width+p.width
	for _, offset := range []float64{0, width} {
		c.Box(x, y+offset, long, p.width, p.colour)
		c.Box(x+offset, y, p.width, long, p.colour)
	}
}
