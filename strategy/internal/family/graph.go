package family

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nimbot/nimbot/strategy/internal/grundy"
)

const maxMatchNodes = 40

// A Digraph is a graph with a token. Package game explains its fields.
type Digraph struct {
	Nodes  []string
	Arrows [][]int
	At     int
}

// DigraphOf returns the graph that a rule holds, if it holds one.
func DigraphOf(r Rule) Digraph {
	g, _ := r.(graph)
	if g.names == "" {
		return Digraph{}
	}
	d := Digraph{Nodes: g.nodes(), At: g.at}
	for packed := range strings.SplitSeq(g.next, nodeBreak) {
		d.Arrows = append(d.Arrows, unpackNodes(packed))
	}
	return d
}

// Placements returns the board of a rule's graph with the token on each node in turn, or nil if it holds no graph.
func Placements(r Rule) (boards []Board) {
	g, _ := r.(graph)
	for g.at = range g.count() {
		boards = append(boards, g.board())
	}
	return boards
}

// A graph is a user's own game: a token on a graph without cycles. A move carries it to node Take,
// counting from 1. The lists are packed into strings, which unlike slices are comparable.
type graph struct {
	arrows  string // as they are written: "a>b a>c"
	names   string // in the order in which the arrows name them, with spaces between
	next    string // for each node a rune for each successor, ascending from 1, with nodeBreak between nodes
	longest string // for each node a rune: the most moves that can follow
	at      int
}

const nodeBreak = "\x00"

func unpackNodes(packed string) (nodes []int) {
	for _, r := range packed {
		nodes = append(nodes, int(r)-1)
	}
	return nodes
}

// board has a size of 1, the token.
func (g graph) board() Board    { return Board{1, g} }
func (g graph) nodes() []string { return strings.Fields(g.names) }
func (g graph) count() int      { return utf8.RuneCountInString(g.longest) }
func (g graph) successors() []int {
	return unpackNodes(strings.SplitN(g.next, nodeBreak, g.at+2)[g.at])
}

func (graph) Kind() Kind              { return Graph }
func (graph) String() string          { return wordGraph }
func (g graph) Holds(size int64) bool { return g.names != "" && size == 1 }
func (graph) Tame() bool              { return false }

func (g graph) Longest(Board) int64 {
	if g.names == "" {
		return 0
	}
	return int64([]rune(g.longest)[g.at])
}

func (g graph) MatchLimits() []MatchLimit {
	return []MatchLimit{{Nodes, int64(g.count()), maxMatchNodes}}
}

func (g graph) Reach(Board) (boards, moves float64) { return float64(g.count()), float64(g.count()) }

func (g graph) EachMove(_ Board, yield func(Move) bool) {
	for _, node := range g.successors() {
		if !yield(Move{Take: int64(node + 1)}) {
			return
		}
	}
}

func (g graph) Check(_ Board, m Move) MoveProblem {
	if m.Leave != 0 || !slices.ContainsFunc(g.successors(), func(node int) bool { return int64(node+1) == m.Take }) {
		return NoArrow
	}
	return ""
}

func (g graph) Play(_ Board, m Move) (stays, splitOff Board) {
	g.at = int(m.Take - 1)
	return g.board(), Board{}
}

// Deal draws about ten nodes, all within reach. Short arrows make the game last, and the start has
// four, so that a guess is unlikely to win.
func (graph) Deal(_ int, rng *rand.Rand) []Board {
	var arrows []arrow
	name := func(node int) string { return string(rune('a' + node)) }
	for to := range 9 + rng.IntN(3) {
		sure := to - 1 - rng.IntN(3)
		for from := range to {
			if from == 0 && to <= 4 || from == sure || to-from <= 3 && rng.IntN(3) == 0 {
				arrows = append(arrows, arrow{name(from), name(to)})
			}
		}
	}
	g, _ := newGraph(arrows) // arrows that all lead forwards make no cycle
	return []Board{g.board()}
}

func (g graph) Solve(context.Context, *grundy.Tables, Board) (Values, error) {
	next := DigraphOf(g).Arrows
	return graphValues{next, NodeValues(next)}, nil
}

// NodeValues returns the Grundy value of each node of a graph without cycles.
func NodeValues(next [][]int) []int64 {
	values := make([]int64, len(next))
	order, _ := sinksFirst(next)
	reachedBy := make([]int, len(next)+1) // for each value, 1 + the last node with an arrow to it
	for _, node := range order {
		for _, to := range next[node] {
			reachedBy[values[to]] = node + 1
		}
		for reachedBy[values[node]] == node+1 {
			values[node]++
		}
	}
	return values
}

// graphValues has the successors and the value of each node.
type graphValues struct {
	next   [][]int
	values []int64
}

func (v graphValues) Value(b Board) int64      { return v.values[b.Rule.(graph).at] }
func (v graphValues) CountMoves(b Board) int64 { return int64(len(v.next[b.Rule.(graph).at])) }

func (v graphValues) AppendMoves(dst []Move, b Board, target int64) []Move {
	for _, node := range v.next[b.Rule.(graph).at] {
		if v.values[node] == target {
			dst = append(dst, Move{Take: int64(node + 1)})
		}
	}
	return dst
}

// sinksFirst orders the nodes so that every arrow leads to an earlier one. If a cycle prevents
// that, it returns the cycle instead, with its first node again at the end.
func sinksFirst(next [][]int) (order, cycle []int) {
	entered, done := make([]bool, len(next)), make([]bool, len(next))
	var path []int
	var visit func(node int) bool
	visit = func(node int) bool {
		if done[node] {
			return true
		}
		if path = append(path, node); entered[node] {
			return false
		}
		entered[node] = true
		for _, to := range next[node] {
			if !visit(to) {
				return false
			}
		}
		path, order, done[node] = path[:len(path)-1], append(order, node), true
		return true
	}
	for node := range next {
		if !visit(node) {
			return nil, path[slices.Index(path, path[len(path)-1]):]
		}
	}
	return order, nil
}
