package picture

import (
	"math"
	"slices"
	"unicode"
	"unicode/utf8"
)

const (
	graphMargin    = 30
	graphTop       = 80   // leaves room to name the start
	maxGraphHeight = 1250 // a taller picture is shrunk further on a phone
	maxRowPitch    = 165
	lowRowPitch    = 120 // of an exercise, which shares the screen with its question
	maxColumnPitch = 300
	maxLayerRows   = 17
	maxChainRows   = 7  // of a graph with one position in each layer
	minBoxGap      = 44 // room for an arrow between neighbours
)

// A layout places a graph's nodes, as boxes of one size.
type layout struct {
	centres  []Point
	half     Point // of a box's width and height
	typeSize float64
	height   float64
}

// layOut puts the stages one below the other, so that every move points down.
// A graph too deep for that winds down the picture instead, in the same order.
func layOut(g Graph) layout {
	longest := 0.0
	for _, node := range g.Nodes {
		longest = max(longest, labelWidth(node.Label))
	}
	boxWidth, boxHeight := longest+1, 1.5 // in type sizes
	const room = pictureWidth - 2*graphMargin
	columns := max(2, int(room/(boxWidth*legibleSize+minBoxGap)))

	order := slices.Concat(g.Stages...)
	rows := layers(g.Stages, columns)
	if len(rows) > maxLayerRows || len(rows) == len(order) && len(rows) > maxChainRows {
		rows = winding(order, min(columns, int(math.Ceil(math.Sqrt(0.7*float64(len(order)))))))
	}
	widest := len(slices.MaxFunc(rows, func(a, b []int) int { return len(a) - len(b) }))
	pitch := Point{X: room / float64(widest), Y: min(maxRowPitch, maxGraphHeight/float64(len(rows)))}
	top := float64(graphTop)
	if g.Exercise {
		top, pitch.Y = graphMargin, min(pitch.Y, lowRowPitch)
	}

	l := layout{centres: make([]Point, len(order))}
	spacious := min(0.6*pitch.X/boxWidth, 0.45*pitch.Y/boxHeight) // leaves lanes for long arrows
	l.typeSize = min(1.5*legibleSize, (pitch.X-minBoxGap)/boxWidth, max(legibleSize, spacious))
	l.half = Point{X: max(boxWidth, boxHeight) * l.typeSize / 2, Y: boxHeight * l.typeSize / 2}
	pitch.X = min(pitch.X, max(maxColumnPitch, 2*l.half.X+minBoxGap))
	for y, row := range rows {
		for x, node := range row {
			if node != vacant {
				l.centres[node] = Point{
					X: pictureWidth/2 + (float64(x)-float64(len(row)-1)/2)*pitch.X,
					Y: top + l.half.Y + float64(y)*pitch.Y,
				}
			}
		}
	}
	l.height = top + float64(len(rows)-1)*pitch.Y + 2*l.half.Y + graphMargin
	return l
}

// labelWidth estimates a label's width in type sizes: digits and commas average half of one, and capitals are wider.
func labelWidth(label string) float64 {
	width := 0.46 * float64(utf8.RuneCountInString(label))
	for _, r := range label {
		if unicode.IsUpper(r) {
			width += 0.16
		}
	}
	return width
}

// layers gives each stage a row, or several if it has more nodes than columns.
func layers(stages [][]int, columns int) (rows [][]int) {
	for _, stage := range stages {
		needed := (len(stage) + columns - 1) / columns
		rows = slices.AppendSeq(rows, slices.Chunk(stage, (len(stage)+needed-1)/needed))
	}
	return rows
}

// vacant is a place in a row that has no node.
const vacant = -1

// winding fills rows from the left and from the right in turn, so that neighbours stay close.
func winding(order []int, columns int) (rows [][]int) {
	for chunk := range slices.Chunk(order, columns) {
		row := slices.Concat(chunk, slices.Repeat([]int{vacant}, columns-len(chunk)))
		if len(rows)%2 == 1 {
			slices.Reverse(row)
		}
		rows = append(rows, row)
	}
	return rows
}

const (
	bendStep  = 16 // between the arcs that are tried
	maxBends  = 14 // to each side
	clearance = 12 // between an arrow and a box that it passes
)

// An arc leaves the straight line by bend pixels at its middle. Skew moves the bulge towards one end.
type arc struct{ bend, skew float64 }

// aside returns how far the arc is from the straight line, at the share t of the way.
func (a arc) aside(t float64) float64 {
	return 4 * t * (1 - t) * a.bend * (1 + a.skew*(2*t-1))
}

// route returns points along an arrow, from the edge of one box to the edge of another.
// It takes the flattest arc that best avoids other boxes: an arrow that runs behind one
// seems to start or end there.
func (l layout) route(from, to int) []Point {
	start, end := l.centres[from], l.centres[to]
	span := start.Distance(end)
	normal := Point{X: (start.Y - end.Y) / span, Y: (end.X - start.X) / span}
	at := func(a arc, t float64) Point {
		p, aside := start.Interpolate(end, t), a.aside(t)
		return Point{X: p.X + aside*normal.X, Y: p.Y + aside*normal.Y}
	}

	type obstacle struct{ t, aside float64 }
	var obstacles []obstacle
	for node, centre := range l.centres {
		dx, dy := centre.X-start.X, centre.Y-start.Y
		if t := (dx*normal.Y - dy*normal.X) / span; t > 0 && t < 1 && node != to {
			obstacles = append(obstacles, obstacle{t, dx*normal.X + dy*normal.Y})
		}
	}
	reach := math.Abs(normal.X)*l.half.X + math.Abs(normal.Y)*l.half.Y + clearance

	best, leastCost := arc{}, math.Inf(1)
	for bends := -maxBends; bends <= maxBends; bends++ {
		for _, skew := range []float64{0, -0.5, 0.5, -1, 1} {
			a := arc{float64(bends) * bendStep, skew}
			cost := math.Abs(a.bend)/8 + 4*math.Abs(skew)
			for _, o := range obstacles {
				cost += max(0, reach-math.Abs(a.aside(o.t)-o.aside))
			}
			if cost < leastCost && l.shows(at(a, 0.3)) && l.shows(at(a, 0.5)) && l.shows(at(a, 0.7)) {
				best, leastCost = a, cost
			}
		}
	}

	var points []Point
	for t := 0.0; t < 1; t += 2 / span {
		if p := at(best, t); !l.covers(from, p) && !l.covers(to, p) {
			points = append(points, p)
		}
	}
	return points
}

// shows reports whether p is well inside the graph's part of the picture.
func (l layout) shows(p Point) bool {
	return p.X > clearance && p.X < pictureWidth-clearance && p.Y > graphTop/2 && p.Y < l.height-clearance
}

// covers reports whether a node's box, with its outline, hides p.
func (l layout) covers(node int, p Point) bool {
	return math.Abs(p.X-l.centres[node].X) < l.half.X+1 && math.Abs(p.Y-l.centres[node].Y) < l.half.Y+1
}
