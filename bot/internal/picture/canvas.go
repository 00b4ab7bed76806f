// Package picture draws the bot's pictures as PNG files that stay legible on a phone.
//
// Each picture is a plain value, such as a [Graph], [Charts] or a [CrossTable], whose PNG method draws it.
// A [Stack] draws several as one, and also takes a [Grid].
// The value holds every word and every fact, already decided: this package knows no language, no rule
// and no engine. A new picture is one more such value, drawn on the shared canvas with the shared palette.
package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"sync"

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

// A typeface is a font, parsed on first use.
type typeface func() *opentype.Font

var regularType, boldType = newTypeface(goregular.TTF), newTypeface(gobold.TTF)

func newTypeface(ttf []byte) typeface {
	return sync.OnceValue(func() *opentype.Font {
		parsed, err := opentype.Parse(ttf)
		if err != nil {
			panic(err)
		}
		return parsed
	})
}

// A canvas is a picture being drawn. It has faces of its own, because a face
// is not safe for concurrent use.
type canvas struct {
	*gg.Context
	faces map[faceKey]font.Face
}

type faceKey struct {
	font *opentype.Font
	size int
}

// newCanvas returns an opaque canvas, which looks the same on dark and light themes.
func newCanvas(height int) canvas { return newWideCanvas(pictureWidth, height) }

// newWideCanvas is newCanvas for a picture that may need zooming.
func newWideCanvas(width, height int) canvas {
	c := canvas{gg.NewContext(width, height), map[faceKey]font.Face{}}
	c.SetColor(paper)
	c.Clear()
	return c
}

// setType chooses the font for the text that follows. The size is in pixels.
func (c canvas) setType(t typeface, size float64) {
	key := faceKey{t(), int(size)}
	if c.faces[key] == nil {
		c.faces[key], _ = opentype.NewFace(key.font, &opentype.FaceOptions{Size: float64(key.size), DPI: 72}) // it never fails
	}
	c.SetFontFace(c.faces[key])
}

// fitType is setType, with the size lowered if need be so that text fits the width.
func (c canvas) fitType(t typeface, size float64, text string, width float64) {
	c.setType(t, size)
	if needed, _ := c.MeasureString(text); needed > width {
		c.setType(t, max(1, size*width/needed))
	}
}

// write draws text with its digits centred on y. Of its width, the share anchor lies left of x.
func (c canvas) write(text string, x, y, anchor float64, colour color.Color) {
	c.SetColor(colour)
	c.DrawStringAnchored(text, x, y, anchor, 0.31)
}

// encode returns what has been drawn as a PNG.
func (c canvas) encode() []byte {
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
