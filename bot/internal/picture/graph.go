package picture

import (
	"cmp"
	"image/color"
	"math"
	"slices"
)

const (
	legendPitch  = 52 // from one line of the legend to the next
	maxBoldMoves = 40 // in a graph that has room for bold arrows
)

// MaxDrawnMoves is the most moves that all get an arrow. More would be a grey haze, so only the important ones are drawn.
const MaxDrawnMoves = 160

// A Graph is a game graph, with its kernel (the lost positions) marked.
type Graph struct {
	Nodes  []Node  // the start first
	Stages [][]int // the indexes of all nodes, grouped so that every move leads to a later group
	Legend Legend
	// Exercise draws it low and without a legend, and all arrows alike, so that none gives an answer away.
	Exercise bool
}

// A Node is a position in a [Graph].
type Node struct {
	Label  string
	Kernel bool
	Next   []int // the nodes that its moves lead to
}

// A Legend holds the words of a [Graph]. Those for a style that is not used are left out of the picture.
type Legend struct {
	Start                    string // names the first node
	Kernel, Outside          string // the two styles of box
	Winning, Entering, Other string // arrows: into the kernel from the start, into it from elsewhere, and the rest
}

func (g Graph) moves() (n int) {
	for _, node := range g.Nodes {
		n += len(node.Next)
	}
	return n
}

// A pen is a style of arrow. Pens differ in width as well as colour.
type pen struct {
	colour color.Color
	width  float64
}

// PNG draws the graph.
func (g Graph) PNG() []byte { return g.draw().encode() }

// draw draws the moves, the most important on top, then the positions and a legend.
func (g Graph) draw() Canvas {
	l := layOut(g)
	other, entering, winning := pen{ink, 3.5}, pen{lostBlue, 7}, pen{markOrange, 10}
	if g.moves() > max(maxBoldMoves, 2*len(g.Nodes)) {
		other, entering = pen{softInk, 3}, pen{lostBlue, 5.5}
	}
	arrows := map[pen][][]Point{}
	for from := range g.Nodes {
		for _, to := range drawnMoves(g, l, from) {
			p := other
			if enters := g.Nodes[to].Kernel && !g.Exercise; enters && from == 0 {
				p = winning
			} else if enters {
				p = entering
			}
			arrows[p] = append(arrows[p], l.route(from, to))
		}
	}
	legend := slices.DeleteFunc([]legendEntry{
		{text: g.Legend.Kernel, kernel: true}, {text: g.Legend.Outside},
		{text: g.Legend.Winning, arrow: winning}, {text: g.Legend.Entering, arrow: entering}, {text: g.Legend.Other, arrow: other},
	}, func(e legendEntry) bool {
		if e.arrow.width > 0 {
			return len(arrows[e.arrow]) == 0
		}
		return !slices.ContainsFunc(g.Nodes, func(n Node) bool { return n.Kernel == e.kernel })
	})
	// Below the top row, a word above the start would lie across arrows, so the legend names it.
	startOnTop := !slices.ContainsFunc(l.centres, func(at Point) bool { return at.Y < l.centres[0].Y })
	if !startOnTop {
		legend = slices.Insert(legend, 0, legendEntry{text: g.Legend.Start, kernel: g.Nodes[0].Kernel, start: true})
	}
	if g.Exercise {
		legend = nil
	}
	c := newCanvas(pictureWidth, int(l.height)+len(legend)*legendPitch+graphMargin, paper)
	for _, p := range []pen{other, entering, winning} {
		for _, points := range arrows[p] {
			c.arrow(points, p)
		}
	}

	for i, node := range g.Nodes {
		lettering := c.nodeBox(l.centres[i], l.half, node.Kernel, i == 0 && !g.Exercise)
		c.Text(node.Label, l.centres[i].X, l.centres[i].Y, l.typeSize, 2*l.half.X-l.typeSize/3, lettering)
	}
	if g.Exercise {
		return c
	}
	if start := l.centres[0]; startOnTop {
		width := 2*min(start.X, pictureWidth-start.X) - graphMargin
		c.Text(g.Legend.Start, start.X, start.Y-l.half.Y-legibleSize, 1.2*legibleSize, width, markOrange)
	}
	c.graphLegend(l.height, legend)
	return c
}

// drawnMoves returns where a node's arrows lead. In a crowded graph, only the start keeps them all;
// the other nodes keep their shortest way into the kernel.
func drawnMoves(g Graph, l layout, from int) []int {
	next := g.Nodes[from].Next
	if from == 0 || g.moves() <= MaxDrawnMoves {
		return next
	}
	next = slices.DeleteFunc(slices.Clone(next), func(to int) bool { return !g.Nodes[to].Kernel })
	slices.SortFunc(next, func(a, b int) int {
		return cmp.Compare(l.centres[from].Distance(l.centres[a]), l.centres[from].Distance(l.centres[b]))
	})
	return next[:min(1, len(next))]
}

// A legendEntry explains a style of arrow or, without one, a style of box.
type legendEntry struct {
	text          string
	arrow         pen
	kernel, start bool
}

func (c Canvas) graphLegend(top float64, legend []legendEntry) {
	const sample, indent = 64, graphMargin + 84
	c.Box(graphMargin, top, pictureWidth-2*graphMargin, 2, faintInk)
	for row, entry := range legend {
		y := top + (float64(row)+0.8)*legendPitch
		if entry.arrow.width > 0 {
			c.arrow([]Point{{X: graphMargin, Y: y}, {X: graphMargin + sample, Y: y}}, entry.arrow)
		} else {
			c.nodeBox(Point{X: graphMargin + sample/2, Y: y}, Point{X: sample / 2, Y: 18}, entry.kernel, entry.start)
		}
		c.write(entry.text, regular(legibleSize+2, ink), indent, y, pictureWidth-indent-graphMargin, flushLeft)
	}
}

// nodeBox draws a position: filled and square in the kernel, hollow and round outside it.
// It returns the colour for a label on it.
func (c Canvas) nodeBox(centre, half Point, kernel, start bool) color.Color {
	shade, roundness, outline := shades[White], 1.0, pen{ink, 2.5}
	if kernel {
		shade, roundness = shades[Blue], 0
	}
	if start {
		outline = pen{markOrange, 8}
	}
	// Two fills are quicker and smoother than a stroke.
	for _, layer := range []pen{outline, {shade.fill, 0}} {
		w, h := half.X+layer.width-2, half.Y+layer.width-2
		c.DrawRoundedRectangle(centre.X-w, centre.Y-h, 2*w, 2*h, roundness*min(w, h))
		c.fill(layer.colour)
	}
	return shade.lettering
}

// arrow draws a line through the points, with a head at the last.
func (c Canvas) arrow(points []Point, p pen) {
	const stride = 10 // points to a straight piece
	if len(points) < 2 {
		return
	}
	tip, head := points[len(points)-1], 12+2.2*p.width
	last := len(points) - 2
	for last > 0 && points[last].Distance(tip) < head {
		last--
	}
	neck := tip.Interpolate(points[last], head/tip.Distance(points[last]))
	c.SetColor(p.colour)
	c.SetLineWidth(p.width)
	c.SetLineCapButt()
	c.SetLineJoinBevel()
	for i := 0; i <= last; i += stride {
		c.LineTo(points[i].X, points[i].Y)
	}
	end := neck.Interpolate(tip, 0.2)
	c.LineTo(end.X, end.Y)
	c.Stroke()

	sin, cos := math.Sincos(math.Atan2(tip.Y-neck.Y, tip.X-neck.X))
	wing := 0.42 * head
	c.MoveTo(tip.X, tip.Y)
	c.LineTo(neck.X-wing*sin, neck.Y+wing*cos)
	c.LineTo(neck.X+wing*sin, neck.Y-wing*cos)
	c.Fill()
}
