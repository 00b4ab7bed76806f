package picture

import (
	"image/color"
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
	Paint   func(Canvas) // whose top is the board's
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
	c := newCanvas(BoardWidth, int(tops[len(all)]), Cloth)
	for i, b := range all {
		c.Identity()
		c.Translate(0, tops[i])
		c.write(b.Caption, bold(36, Ivory), 20, -20, BoardWidth-40, flushLeft)
		b.Paint(c)
	}
	return c.encode()
}

// Arrow joins two of some discs, and bends around the others.
func (c Canvas) Arrow(discs []Point, radius float64, from, to int, width float64, colour color.Color) {
	l := layout{centres: discs, half: Point{X: radius, Y: radius}, height: float64(c.Height())}
	c.arrow(l.route(from, to), pen{colour, width})
}

// CanWrite reports whether the font has every letter of a text.
func CanWrite(text string) bool { return drawable(text) == text }
