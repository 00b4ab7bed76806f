package picture

import (
	"image/color"
	"slices"

	"github.com/fogleman/gg"
)

// BoardWidth is that of every [Board].
const BoardWidth = pictureWidth

// The colours that boards share. They lie on green cloth, which suits a light theme and a dark one.
var (
	Cloth = color.RGBA{0x1e, 0x4d, 0x40, 0xff}
	Faint = color.RGBA{0x5d, 0x8a, 0x7c, 0xff} // what is gone, or out of reach
	Ivory = color.RGBA{0xf7, 0xf1, 0xe1, 0xff}
	Gold  = color.RGBA{0xff, 0xc9, 0x3c, 0xff} // what can be moved
	Red   = color.RGBA{0xf0, 0x62, 0x4d, 0xff} // what the last moves did
	Dark  = ink
)

// A Board is a game's own drawing of where its pieces stand. The zero Board takes no room.
type Board struct {
	Caption string
	Height  float64
	Paint   func(Brush)
}

// Boards are drawn each below the last.
type Boards []Board

// PNG draws the boards.
func (all Boards) PNG() []byte {
	const captionHeight = 52
	tops := []float64{0}
	for i, b := range all {
		if b.Caption != "" {
			tops[i] += captionHeight
		}
		tops = append(tops, tops[i]+b.Height)
	}
	c := newCanvas(int(tops[len(all)]))
	c.SetColor(Cloth)
	c.Clear()
	for i, b := range all {
		c.Identity()
		c.Translate(0, tops[i])
		c.fitType(boldType, 36, b.Caption, BoardWidth-40)
		c.write(b.Caption, 20, -20, 0, Ivory)
		b.Paint(Brush{c})
	}
	return c.encode()
}

// A Brush paints one board, whose top is at 0.
type Brush struct{ c canvas }

// Box fills a rectangle.
func (b Brush) Box(x, y, width, height float64, colour color.Color) {
	b.c.fillRectangle(x, y, width, height, colour)
}

// Oval fills an ellipse.
func (b Brush) Oval(x, y, halfWidth, halfHeight float64, colour color.Color) {
	b.c.SetColor(colour)
	b.c.DrawEllipse(x, y, halfWidth, halfHeight)
	b.c.Fill()
}

// Disc fills a circle.
func (b Brush) Disc(x, y, radius float64, colour color.Color) { b.Oval(x, y, radius, radius, colour) }

// Piece fills a shape that is its own mirror image. The outline is its right half, as pairs of coordinates in sizes from x and y.
func (b Brush) Piece(x, y, size float64, colour color.Color, outline ...float64) {
	points := slices.Collect(slices.Chunk(outline, 2))
	for _, side := range []float64{1, -1} {
		for _, p := range points {
			b.c.LineTo(x+side*p[0]*size, y+p[1]*size)
		}
		slices.Reverse(points)
	}
	b.c.SetColor(colour)
	b.c.Fill()
}

// Text centres a text on a point, in type that is small enough for the width.
func (b Brush) Text(text string, x, y, size, width float64, colour color.Color) {
	b.c.fitType(boldType, size, text, width)
	b.c.write(text, x, y, 0.5, colour)
}

// A Point is a place on a board.
type Point = gg.Point

// Arrow joins two of some discs, and bends around the others.
func (b Brush) Arrow(discs []Point, radius float64, from, to int, width float64, colour color.Color) {
	l := layout{centres: discs, half: Point{X: radius, Y: radius}, height: float64(b.c.Height())}
	b.c.arrow(l.route(from, to), pen{colour, width})
}

// CanWrite reports whether the font has every letter of a text.
func CanWrite(text string) bool { return drawable(text) == text }
