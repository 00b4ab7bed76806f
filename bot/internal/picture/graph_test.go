package picture_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/fogleman/gg"

	"github.com/nimbot/nimbot/bot/internal/explain"
	"github.com/nimbot/nimbot/bot/internal/picture"
	"github.com/nimbot/nimbot/bot/internal/screentest"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy"
)

func graphOf(t *testing.T, position string) (strategy.Graph, picture.Graph) {
	t.Helper()
	g, err := strategy.NewGraph(screentest.Analysis(t, position).Position)
	if err != nil {
		t.Fatal(err)
	}
	return g, explain.GraphPicture(words.In("en"), g)
}

func TestGraphShowsLostPositionsAndTheMovesIntoThem(t *testing.T) {
	for _, position := range []string{"2 2", "2 1 misere", "7 take 1-3", "4 kayles"} {
		t.Run(position, func(t *testing.T) {
			g, drawing := graphOf(t, position)
			centres, half, _, route := drawing.Layout()
			lost := make([]bool, len(g.Nodes))
			for i, node := range g.Nodes {
				lost[i] = !screentest.Analysis(t, node.Position.String()).Win
			}
			wantPixels(t, shown(t, position, ui.ViewGraph), func(in *inspection) {
				for i, at := range centres {
					fill, lettering, outline := white, black, black
					if lost[i] {
						fill, lettering = blue, white
					}
					if i == 0 {
						outline = orange
					}
					name := g.Nodes[i].Position
					in.want(in.at(at.X-half.X+6, at.Y) == fill && in.at(at.X+half.X-6, at.Y) == fill, "%v has the wrong fill", name)
					in.want(in.count(outline, at.X, at.Y-half.Y, 3, 2) > 0, "%v has the wrong outline", name)
					in.want(in.count(lettering, at.X, at.Y, half.X/2, half.Y/2) > 50, "%v has no label", name)
					for _, to := range g.Nodes[i].Next {
						colour := black
						if lost[to] && i == 0 {
							colour = orange
						} else if lost[to] {
							colour = blue
						}
						points := route(i, to)
						inked := slices.DeleteFunc(slices.Clone(points), func(p gg.Point) bool { return in.count(colour, p.X, p.Y, 1, 1) == 0 })
						// Other arrows may cross it.
						in.want(2*len(inked) > len(points), "no arrow of the right colour from %v to %v", name, g.Nodes[to].Position)
					}
				}
			})
		})
	}
}

func TestGraphLayoutKeepsBoxesApartAndArrowsVisible(t *testing.T) {
	for _, position := range []string{
		"2 2", "3 2 2", "21 take 1-3", "2 2 misere", "63", "1 1 take 2,5,7", "3 4 5", "7 grundy",
		"6 kayles misere", "3 kayles; 2 nim", "0 misere", "0 3 0 1", "630000 take 10000", "1 nim; 1 take 1; 1 take 1-2; 1 take 1-3; 1 take 1-4; 1 take 1-5", strings.Repeat("1 ", 26),
	} {
		g, drawing := graphOf(t, position)
		centres, half, height, route := drawing.Layout()
		for i, a := range centres {
			if a.X < half.X || a.X > width-half.X || a.Y > height-half.Y {
				t.Errorf("%s: node %d is cut off", position, i)
			}
			for j, b := range centres[:i] {
				if math.Abs(a.X-b.X) < 2*half.X && math.Abs(a.Y-b.Y) < 2*half.Y {
					t.Errorf("%s: nodes %d and %d overlap", position, i, j)
				}
			}
			for _, next := range g.Nodes[i].Next {
				if centres[next].Y < a.Y || g.Nodes[next].Kernel && len(route(i, next)) < 2 {
					t.Errorf("%s: the arrow from %d to %d points up or is hidden", position, i, next)
				}
			}
		}
	}
}
