// Package picture draws the bot's pictures as PNG files that stay legible on a phone.
//
// Each picture is a plain value, such as a [Graph] or a [CrossTable], whose PNG method draws it.
// A [Stack] draws several as one, and also takes [Charts] and a [Grid].
// The value holds every word and every fact, already decided: this package knows no language, no rule
// and no engine. A new picture is one more such value, drawn on the shared canvas with the shared palette.
package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"math"
	"slices"

	"github.com/fogleman/gg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
)

const (
	pictureWidth = 990 // three times what a phone shows
	legibleSize  = 30  // of text that is still easy to read there
)

// The palette. Blue and orange stay apart under every common colour blindness.
var (
	paper      = color.RGBA{0xff, 0xff, 0xff, 0xff}
	ink        = color.RGBA{0x1f, 0x24, 0x2e, 0xff}
	softInk    = color.RGBA{0x6b, 0x74, 0x82, 0xff}
	faintInk   = color.RGBA{0xcd, 0xd2, 0xda, 0xff}
	lostBlue   = color.RGBA{0x00, 0x62, 0xa3, 0xff} // what is lost for the player to move
	markOrange = color.RGBA{0xd5, 0x5e, 0x00, 0xff} // what to look at first
)

// The fonts are compiled in, so they parse.
var (
	regularType, _ = opentype.Parse(goregular.TTF)
	boldType, _    = opentype.Parse(gobold.TTF)
)

// A style is how a text is set. The size is in pixels.
type style struct {
	font   *opentype.Font
	size   float64
	colour color.Color
}

func regular(size float64, colour color.Color) style { return style{regularType, size, colour} }
func bold(size float64, colour color.Color) style    { return style{boldType, size, colour} }

// The share of a text's width that lies left of where it is written.
const flushLeft, centred, flushRight = 0, 0.5, 1

// anyWidth keeps a text at the size of its style.
const anyWidth = math.MaxFloat64

// A Point is a place in a picture.
type Point = gg.Point

// A Canvas is a picture being drawn. It has faces of its own, because a face
// is not safe for concurrent use.
type Canvas struct {
	*gg.Context
	faces map[style]font.Face
}

// newCanvas returns an opaque canvas, which looks the same on dark and light themes.
func newCanvas(width, height int, colour color.Color) Canvas {
	c := Canvas{gg.NewContext(width, height), map[style]font.Face{}}
	c.SetColor(colour)
	c.Clear()
	return c
}

// newPage returns paper with a title at the top, and notes from bottom on. Its margins add to the width.
func newPage(title string, width, bottom float64, notes []string) Canvas {
	c := newCanvas(int(width)+2*chartMargin, int(bottom)+len(notes)*chartLine+chartMargin, paper)
	c.write(title, bold(42, ink), chartMargin, chartMargin+16, width, flushLeft)
	c.notes(notes, bottom)
	return c
}

func (c Canvas) notes(notes []string, top float64) {
	for i, note := range notes {
		c.write(note, regular(legibleSize, ink), chartMargin, top+chartLine*(float64(i)+0.6), chartWidth, flushLeft)
	}
}

// measure chooses a style's font, smaller if need be so that a text fits the width, and returns how wide that is.
func (c Canvas) measure(text string, s style, width float64) float64 {
	key := style{font: s.font, size: math.Trunc(s.size)}
	if c.faces[key] == nil {
		c.faces[key], _ = opentype.NewFace(key.font, &opentype.FaceOptions{Size: key.size, DPI: 72}) // it never fails
	}
	c.SetFontFace(c.faces[key])
	needed, _ := c.MeasureString(text)
	if needed <= width {
		return needed
	}
	s.size = max(1, s.size*width/needed)
	return c.measure(text, s, anyWidth)
}

// write draws a text within a width, with its digits centred on y.
func (c Canvas) write(text string, s style, x, y, width, anchor float64) {
	c.measure(text, s, width)
	c.SetColor(s.colour)
	c.DrawStringAnchored(text, x, y, anchor, 0.31)
}

// Text centres a text on a point, in bold type that is small enough for the width.
func (c Canvas) Text(text string, x, y, size, width float64, colour color.Color) {
	c.write(text, bold(size, colour), x, y, width, centred)
}

// Box fills a rectangle. It keeps to whole pixels, so that neighbours join without a seam.
func (c Canvas) Box(x, y, width, height float64, colour color.Color) {
	left, top := math.Round(x), math.Round(y)
	c.DrawRectangle(left, top, math.Round(x+width)-left, math.Round(y+height)-top)
	c.fill(colour)
}

// Oval fills an ellipse.
func (c Canvas) Oval(x, y, halfWidth, halfHeight float64, colour color.Color) {
	c.DrawEllipse(x, y, halfWidth, halfHeight)
	c.fill(colour)
}

// Disc fills a circle.
func (c Canvas) Disc(x, y, radius float64, colour color.Color) { c.Oval(x, y, radius, radius, colour) }

// Piece fills a shape that is its own mirror image. The outline is its right half, as pairs of coordinates in sizes from x and y.
func (c Canvas) Piece(x, y, size float64, colour color.Color, outline ...float64) {
	points := slices.Collect(slices.Chunk(outline, 2))
	for _, side := range []float64{1, -1} {
		for _, p := range points {
			c.LineTo(x+side*p[0]*size, y+p[1]*size)
		}
		slices.Reverse(points)
	}
	c.fill(colour)
}

func (c Canvas) fill(colour color.Color) {
	c.SetColor(colour)
	c.Fill()
}

// encode returns what has been drawn as a PNG.
func (c Canvas) encode() []byte {
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&out, indexed(c.Image().(*image.RGBA))); err != nil {
		panic(err) // a buffer accepts every write, so the canvas was empty
	}
	return out.Bytes()
}

// indexed reduces an image to 256 colours, which encodes several times faster. Colours that agree
// in the top five bits of each channel count as one; the palette's own stay exact.
func indexed(src *image.RGBA) *image.Paletted {
	dst := image.NewPaletted(src.Rect, nil)
	var known [1 << 15]uint16 // an index into the palette, plus 1
	index := func(r, g, b uint8) uint8 {
		entry := &known[int(r>>3)<<10|int(g>>3)<<5|int(b>>3)]
		if *entry == 0 {
			colour := color.RGBA{r, g, b, 0xff}
			if len(dst.Palette) < 256 {
				dst.Palette = append(dst.Palette, colour)
			}
			*entry = uint16(dst.Palette.Index(colour)) + 1
		}
		return uint8(*entry - 1)
	}
	for _, colour := range []color.RGBA{paper, ink, softInk, faintInk, lostBlue, markOrange, Cloth} {
		index(colour.R, colour.G, colour.B)
	}
	last, lastIndex := uint32(0), uint8(0) // most pixels repeat the one before; none is 0, since all are opaque
	for i := range dst.Pix {
		if pixel := binary.LittleEndian.Uint32(src.Pix[4*i : 4*i+4]); pixel != last {
			last, lastIndex = pixel, index(uint8(pixel), uint8(pixel>>8), uint8(pixel>>16))
		}
		dst.Pix[i] = lastIndex
	}
	return dst
}
