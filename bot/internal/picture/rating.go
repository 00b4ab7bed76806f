package picture

import (
	"slices"
	"strconv"
)

// A Rating is a player's rating, set by set.
type Rating struct {
	Title  string
	Values []int // at least two
}

// PNG draws the rating as a line, with the last, lowest and highest values written out.
func (r Rating) PNG() []byte {
	const left, right, top, bottom, height = 130.0, pictureWidth - 150.0, 100.0, 290.0, 330
	low, high, last := slices.Min(r.Values), slices.Max(r.Values), len(r.Values)-1
	x := func(i int) float64 { return left + (right-left)*float64(i)/float64(last) }
	y := func(value int) float64 { return bottom - (bottom-top)*float64(value-low)/float64(max(high-low, 1)) }

	c := newCanvas(pictureWidth, height, paper)
	c.write(r.Title, bold(38, ink), 30, 42, pictureWidth-60, flushLeft)
	for _, level := range []int{low, high} {
		c.write(strconv.Itoa(level), regular(legibleSize, softInk), left-24, y(level), anyWidth, flushRight)
		c.Box(left, y(level)-1, right-left, 2, faintInk)
	}
	c.SetColor(lostBlue)
	c.SetLineWidth(6)
	for i, value := range r.Values {
		c.LineTo(x(i), y(value))
	}
	c.Stroke()
	for i, value := range r.Values {
		c.Disc(x(i), y(value), 7, lostBlue)
	}
	c.write(strconv.Itoa(r.Values[last]), bold(38, markOrange), right+24, y(r.Values[last]), anyWidth, flushLeft)
	return c.encode()
}
