// Package graph is a user's own game: move a token along the arrows of a graph without cycles.
package graph

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
)

const gameName = "graph"

// Game declares the game.
var Game = game.Definition{
	Name:      gameName,
	Examples:  []string{"graph a>b a>c b>c c>d"},
	EdgeCases: []string{"graph one>i one>2 i>2 i>at 2>at take>one at take"},
	Read:      read,
	Notation: game.Notation{
		Form:     "graph a>b a>c b>c",
		Phrases:  map[string]string{"graph": `digraph, graf`},
		Stems:    "graf",
		Signs:    arrowHeads,
		Verbatim: findGraphs,
	},
	Deal:  deal,
	Deals: []string{gameName},
	Puzzles: game.Puzzles{
		Main: []game.Draw{pathWithShortcuts},
	},
}

// What the game refuses in a board and in a move.
const (
	NotAGraph    game.Fault     = "not-a-graph"    // "graph a-b"
	Cycle        game.Fault     = "cycle"          // "graph a>b b>a"; the Text is its path, "a>b>a"
	SameNode     game.Fault     = "same-node"      // "graph ż>z"
	NoSuchNode   game.Fault     = "no-such-node"   // "graph a>b at c"
	NameTooLong  game.Fault     = "name-too-long"  // a node of 17 letters
	TooManyNodes game.Fault     = "too-many-nodes" // a graph of 2,001
	NoArrow      game.MoveFault = "no-arrow"       // none leads from the token to that node
)

// A Move carries the token to a node, counting from 1.
type Move struct{ Node int64 }

// MoveOf reads a move on a board of this game.
func MoveOf(m game.Move) Move { return Move{m.First()} }

// On returns the move on a board of a sum.
func (m Move) On(board int) game.Move { return game.Pack(board, m.Node, 0) }

// deal draws about ten nodes, all within reach. Short arrows make the game last, and the start has
// four, so that a guess is unlikely to win.
func deal(_ game.Rule, round int, rng *rand.Rand) []game.Board {
	var arrows []arrow
	name := func(node int) string { return string(rune('a' + node)) }
	skipped := 2 + rng.IntN(2) // the start has four moves. To the very next four nodes, one would always win
	for to := range 9 + min(round, 0)/3 + rng.IntN(3) {
		sure := to - 1 - rng.IntN(3)
		for from := range to {
			if from == 0 && to <= 5 && to != skipped || from > 0 && (from == max(sure, 1) || to-from <= 3 && rng.IntN(3) == 0) {
				arrows = append(arrows, arrow{name(from), name(to)})
			}
		}
	}
	g, _ := newGraph(arrows) // arrows that all lead forwards make no cycle
	return []game.Board{g.board()}
}

func pathWithShortcuts(d game.Dice) string {
	const last = 'f'
	words := []string{gameName}
	for from := 'a'; from < last; from++ {
		for to := from + 1; to <= last; to++ {
			if to == from+1 || d.IntN(2) == 0 {
				words = append(words, fmt.Sprintf("%c>%c", from, to))
			}
		}
	}
	return strings.Join(words, " ")
}

const maxMatchNodes = 40

// A Digraph is a [Graph] unpacked.
type Digraph struct {
	Nodes  []string // their names
	Arrows [][]int  // for each node, the indexes of those that its arrows lead to
	At     int      // the index of the token's node
}

// Of returns the graph of a board, or the zero Digraph if it is of another game.
func Of(b game.Board) Digraph {
	g, _ := b.Rule.(Graph)
	if g.names == "" {
		return Digraph{}
	}
	d := Digraph{Nodes: g.nodes(), At: g.at}
	for packed := range strings.SplitSeq(g.next, nodeBreak) {
		d.Arrows = append(d.Arrows, unpackNodes(packed))
	}
	return d
}

func (g Graph) Placements() (boards []game.Board) {
	for g.at = range g.count() {
		boards = append(boards, g.board())
	}
	return boards
}

// A Graph is a board of the game. Its lists are packed into strings, which unlike slices are comparable.
type Graph struct {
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
func (g Graph) board() game.Board { return game.Board{Size: 1, Rule: g} }
func (g Graph) nodes() []string   { return strings.Fields(g.names) }
func (g Graph) count() int        { return utf8.RuneCountInString(g.longest) }
func (g Graph) successors() []int {
	return unpackNodes(strings.SplitN(g.next, nodeBreak, g.at+2)[g.at])
}

func (Graph) Game() *game.Definition  { return &Game }
func (Graph) String() string          { return gameName }
func (g Graph) Holds(size int64) bool { return g.names != "" && size == 1 }

func (g Graph) Longest(game.Board) int64 { return int64([]rune(g.longest)[g.at]) }

func (g Graph) MatchLimits() []game.MatchLimit {
	return []game.MatchLimit{{Measure: "nodes", Has: int64(g.count()), Max: maxMatchNodes}}
}

func (g Graph) Reach(game.Board) (boards, moves float64) {
	return float64(g.count()), float64(g.count())
}

func (g Graph) EachMove(_ game.Board, yield func(game.Move) bool) {
	for _, node := range g.successors() {
		if !yield(Move{Node: int64(node + 1)}.On(0)) {
			return
		}
	}
}

func (g Graph) Check(_ game.Board, move game.Move) game.MoveFault {
	if !slices.ContainsFunc(g.successors(), func(node int) bool { return int64(node+1) == MoveOf(move).Node }) {
		return NoArrow
	}
	return ""
}

func (g Graph) Play(_ game.Board, move game.Move) (stays, splitOff game.Board) {
	g.at = int(MoveOf(move).Node - 1)
	return g.board(), game.Board{}
}

func (Graph) Solve(_ context.Context, _ *grundy.Tables, b game.Board) (game.Values, error) {
	g := Of(b)
	return graphValues{g.Arrows, g.Values()}, nil
}

// Values returns the Grundy value of each node, whether the token can reach it or not. Those of value 0 are the kernel.
func (g Digraph) Values() []int64 {
	values := make([]int64, len(g.Arrows))
	order, _ := sinksFirst(g.Arrows)
	reachedBy := make([]int, len(g.Arrows)+1) // for each value, 1 + the last node with an arrow to it
	for _, node := range order {
		for _, to := range g.Arrows[node] {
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

func (v graphValues) Value(b game.Board) int64      { return v.values[b.Rule.(Graph).at] }
func (v graphValues) CountMoves(b game.Board) int64 { return int64(len(v.next[b.Rule.(Graph).at])) }

func (v graphValues) AppendMoves(dst []game.Move, b game.Board, target int64) []game.Move {
	for _, node := range v.next[b.Rule.(Graph).at] {
		if v.values[node] == target {
			dst = append(dst, Move{Node: int64(node + 1)}.On(0))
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

func (g Graph) Canonical(b game.Board) string {
	return gameName + " " + tree(Of(b), g.at, map[int]string{})
}

// tree hashes the game that starts on a node, whatever the nodes are called.
func tree(g Digraph, node int, known map[int]string) string {
	if known[node] == "" {
		var options []string
		for _, to := range g.Arrows[node] {
			options = append(options, tree(g, to, known))
		}
		slices.Sort(options)
		known[node] = fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, slices.Compact(options))))
	}
	return known[node]
}

// Reached returns the token's node and those that it can reach, the nearest first.
func (g Digraph) Reached() []int {
	nodes := []int{g.At}
	for i := 0; i < len(nodes); i++ { // the list grows
		for _, to := range g.Arrows[nodes[i]] {
			if !slices.Contains(nodes, to) {
				nodes = append(nodes, to)
			}
		}
	}
	return nodes
}
