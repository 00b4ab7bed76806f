package picture_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"testing"

	"github.com/nimbot/nimbot/bot/internal/picture"
)

const width = 990

var (
	white  = color.RGBA{0xff, 0xff, 0xff, 0xff}
	black  = color.RGBA{0x1f, 0x24, 0x2e, 0xff}
	grey   = color.RGBA{0x6b, 0x74, 0x82, 0xff}
	pale   = color.RGBA{0xcd, 0xd2, 0xda, 0xff}
	blue   = color.RGBA{0x00, 0x62, 0xa3, 0xff}
	orange = color.RGBA{0xd5, 0x5e, 0x00, 0xff}
)

// An inspection collects what is wrong with the pixels of an image.
type inspection struct {
	*image.RGBA
	faults []string
}

func (in *inspection) want(ok bool, format string, args ...any) {
	if !ok {
		in.faults = append(in.faults, fmt.Sprintf(format, args...))
	}
}

func (in *inspection) at(x, y float64) color.RGBA { return in.RGBAAt(int(x), int(y)) }

// count returns how many pixels within dx and dy of a point have a colour.
func (in *inspection) count(colour color.RGBA, x, y, dx, dy float64) (n int) {
	for row := y - dy; row <= y+dy; row++ {
		for column := x - dx; column <= x+dx; column++ {
			if in.at(column, row) == colour {
				n++
			}
		}
	}
	return n
}

// wantPixels inspects a picture. To prove that the inspection can fail, it must also reject the picture when blank or shifted.
func wantPixels(t *testing.T, file []byte, inspect func(*inspection)) {
	t.Helper()
	drawn, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	faults := func(shift image.Point) []string {
		in := inspection{RGBA: image.NewRGBA(drawn.Bounds())}
		draw.Draw(in.RGBA, in.Rect, image.White, image.Point{}, draw.Src)
		draw.Draw(in.RGBA, in.Rect.Add(shift), drawn, image.Point{}, draw.Src)
		inspect(&in)
		return in.faults
	}
	for _, fault := range faults(image.Point{}) {
		t.Error(fault)
	}
	for name, shift := range map[string]image.Point{"blank": {X: width}, "shifted right": {X: 20}, "shifted down": {Y: 20}} {
		if len(faults(shift)) == 0 {
			t.Errorf("the picture also passes when it is %s", name)
		}
	}
}

func TestEveryWordIsInked(t *testing.T) {
	graph := picture.Graph{
		Nodes:  []picture.Node{{Next: []int{1, 2}}, {Next: []int{2}}, {Kernel: true}},
		Stages: [][]int{{0}, {1}, {2}},
	}
	chart := []picture.Chart{{Columns: []picture.Column{{Lost: true}, {Size: 1, Value: 1, Boards: []string{""}}}, Notes: []string{""}}}
	charts := picture.Charts{Charts: chart, Footnotes: []string{""}}
	rating := picture.Rating{Values: []int{1500, 1600}}
	for name, test := range map[string]struct {
		picture interface{ PNG() []byte }
		words   []*string
	}{
		"graph": {&graph, []*string{
			&graph.Nodes[0].Label, &graph.Nodes[2].Label, &graph.Legend.Start, &graph.Legend.Kernel,
			&graph.Legend.Outside, &graph.Legend.Winning, &graph.Legend.Entering, &graph.Legend.Other,
		}},
		"charts": {picture.Stack{&charts}, []*string{
			&charts.Heading, &charts.LostKey, &charts.BoardKey, &charts.Footnotes[0],
			&chart[0].Title, &chart[0].Period.Label, &chart[0].Notes[0], &chart[0].Columns[1].Boards[0],
		}},
		"rating": {&rating, []*string{&rating.Title}},
	} {
		for i, word := range test.words {
			// Both are one letter long, so only their ink can differ. A letter that the font lacked would look like any other.
			*word = "ř"
			before := test.picture.PNG()
			if *word = "ł"; bytes.Equal(before, test.picture.PNG()) {
				t.Errorf("%s: word %d leaves no mark", name, i)
			}
		}
	}
}
