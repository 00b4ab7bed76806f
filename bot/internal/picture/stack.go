package picture

import (
	"image"
	"image/draw"
)

// A Figure is a picture that can be part of a [Stack].
type Figure interface{ draw() Canvas }

// A Stack is at least one figure, each below the last.
type Stack []Figure

// PNG draws the figures, with a line between them.
func (s Stack) PNG() []byte {
	parts, height := make([]Canvas, len(s)), 0
	for i, figure := range s {
		parts[i] = figure.draw()
		height += parts[i].Height()
	}
	if len(parts) == 1 {
		return parts[0].encode()
	}
	whole, top := newCanvas(pictureWidth, height, paper), 0
	for _, part := range parts {
		draw.Draw(whole.Image().(*image.RGBA), image.Rect(0, top, pictureWidth, height), part.Image(), image.Point{}, draw.Src)
		if top > 0 {
			whole.Box(0, float64(top), pictureWidth, 3, softInk)
		}
		top += part.Height()
	}
	return whole.encode()
}
