package present

import (
	"cmp"
	"math"
	"slices"

	"github.com/fogleman/gg"

	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

const (
	graphMargin    = 30
	graphTop       = 80   // leaves room to name the start
	maxGraphHeight = 1250 // a taller picture is shrunk further on a phone
	maxRowPitch    = 165
	maxColumnPitch = 300
	maxLayerRows   = 17
	maxChainRows   = 7  // of a graph with one position in each layer
	minBoxGap      = 44 // room for an arrow between neighbours
)

// A layout places a graph's nodes, as boxes of one size.
type layout struct {
	centres  []gg.Point
	half     gg.Point // of a box's width and height
	typeSize float64
	height   float64
}

// layOut puts the positions in layers by tokens left, so that every move points down.
// A graph too deep for that winds down the picture instead, in the same order.
func layOut(g strategy.Graph) layout {
	longest := 0
	for _, node := range g.Nodes {
		longest = max(longest, length(label(node.Position)))
	}
	// In type sizes: digits and commas average half of one.
	boxWidth, boxHeight := 0.46*float64(longest)+1, 1.5
	const room = pictureWidth - 2*graphMargin
	columns := max(2, int(room/(boxWidth*legibleSize+minBoxGap/2)))

	order := byTokensLeft(g)
	rows := layers(g, order, columns)
	if len(rows) > maxLayerRows || len(rows) == len(order) && len(rows) > maxChainRows {
		rows = winding(order, min(columns, int(math.Ceil(math.Sqrt(0.7*float64(len(order)))))))
	}
	widest := len(slices.MaxFunc(rows, func(a, b []int) int { return len(a) - len(b) }))
	pitch := gg.Point{X: room / float64(widest), Y: min(maxRowPitch, maxGraphHeight/float64(len(rows)))}

	l := layout{centres: make([]gg.Point, len(order))}
	l.typeSize = min(1.5*legibleSize, (pitch.X-minBoxGap)/boxWidth, max(legibleSize, 0.45*pitch.Y/boxHeight))
	l.half = gg.Point{X: max(boxWidth, boxHeight) * l.typeSize / 2, Y: boxHeight * l.typeSize / 2}
	pitch.X = min(pitch.X, max(maxColumnPitch, 2*l.half.X+minBoxGap))
	for y, row := range rows {
		for x, node := range row {
			if node != vacant {
				l.centres[node] = gg.Point{
					X: pictureWidth/2 + (float64(x)-float64(len(row)-1)/2)*pitch.X,
					Y: graphTop + l.half.Y + float64(y)*pitch.Y,
				}
			}
		}
	}
	l.height = graphTop + float64(len(rows)-1)*pitch.Y + 2*l.half.Y + graphMargin
	return l
}

// byTokensLeft orders the nodes so that every move leads to a later one. Ties go by the
// sizes, which keeps similar positions below one another.
func byTokensLeft(g strategy.Graph) []int {
	order := make([]int, len(g.Nodes))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int {
		p, q := g.Nodes[a].Position, g.Nodes[b].Position
		return cmp.Or(cmp.Compare(q.Tokens(), p.Tokens()),
			slices.CompareFunc(p.Boards(), q.Boards(), func(a, b game.Board) int { return cmp.Compare(a.Size, b.Size) }))
	})
	return order
}

// layers gives each number of tokens a row, or several if it has more positions than columns.
func layers(g strategy.Graph, order []int, columns int) (rows [][]int) {
	for len(order) > 0 {
		n := 1
		for n < len(order) && g.Nodes[order[n]].Position.Tokens() == g.Nodes[order[0]].Position.Tokens() {
			n++
		}
		needed := (n + columns - 1) / columns
		rows = slices.AppendSeq(rows, slices.Chunk(order[:n], (n+needed-1)/needed))
		order = order[n:]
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

// An arc is a parabola whose middle lies bend pixels to one side of the straight line.
type arc struct {
	from, to gg.Point
	bend     float64
}

func (a arc) at(t float64) gg.Point {
	p := a.from.Interpolate(a.to, t)
	aside := 4 * t * (1 - t) * a.bend / a.from.Distance(a.to)
	return gg.Point{X: p.X - (a.to.Y-a.from.Y)*aside, Y: p.Y + (a.to.X-a.from.X)*aside}
}

// covers reports whether p is within gap of a node's box.
func (l layout) covers(node int, p gg.Point, gap float64) bool {
	return math.Abs(p.X-l.centres[node].X) < l.half.X+gap && math.Abs(p.Y-l.centres[node].Y) < l.half.Y+gap
}

// route returns points along the flattest arc between two nodes that runs behind the fewest
// other boxes: there, an arrow would seem to start or end at the wrong one.
func (l layout) route(from, to int) []gg.Point {
	const bendStep, maxBends, probeStep, clearance = 14, 14, 18, 9
	best, leastCost := arc{}, math.MaxInt
	for i := 0; i <= 2*maxBends && i < leastCost; i++ {
		a := arc{l.centres[from], l.centres[to], float64((i+1)/2*(i%2*2-1)) * bendStep}
		cost, step := i, probeStep/a.from.Distance(a.to)
		for t := step; t < 1 && cost < leastCost; t += step {
			p := a.at(t)
			if p.X < clearance || p.X > pictureWidth-clearance || p.Y < graphTop/2 || p.Y > l.height {
				cost = math.MaxInt / 2
			}
			for node := range l.centres {
				if l.covers(node, p, clearance) && node != from && node != to {
					cost += maxBends
				}
			}
		}
		if cost < leastCost {
			best, leastCost = a, cost
		}
	}
	var points []gg.Point
	for t, step := 0.0, 2/best.from.Distance(best.to); t < 1; t += step {
		if p := best.at(t); !l.covers(from, p, 0) && !l.covers(to, p, 2) {
			points = append(points, p)
		}
	}
	return points
}
