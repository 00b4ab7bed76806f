package strategy

import (
	"cmp"
	"slices"

	"github.com/nimbot/nimbot/strategy/game"
)

// MaxGraphPositions is the most positions that a [Graph] holds.
const MaxGraphPositions = 64

// A Graph holds every position that play can reach, and the moves between them.
// Of a lone board that is [game.Placed] it holds every place, reached or not.
type Graph struct {
	// Nodes has the start first.
	Nodes []Node
	// Folded is whether positions that differ only in the order of boards of equal rule share a node.
	// Under splitting rules they always do, and empty boards are left out.
	Folded bool
}

// A Node is a position in a [Graph].
type Node struct {
	Position game.Position
	// Next has the index of each node that is one move away, once.
	Next []int
	// Kernel is whether the player to move loses. No move joins two such nodes, and every other
	// node has a move to one, except that in misère play a node with no move is won.
	Kernel bool
}

// NewGraph returns the graph of p, folded only if a rule splits or it would otherwise have more than
// [MaxGraphPositions]. If it has more even then, the error is a [*LimitError].
// The kernel comes from the moves alone, without Grundy values.
func NewGraph(p game.Position) (Graph, error) {
	if !splits(p) {
		if g, err := explore(p, false); err == nil {
			return g, nil
		}
	}
	return NewFoldedGraph(p)
}

// NewFoldedGraph is [NewGraph], but always folds. Each node has the sizes under one rule in
// ascending order if all the sizes of p are, and otherwise in descending order.
func NewFoldedGraph(p game.Position) (Graph, error) { return explore(p, true) }

// Moves returns the number of arrows in the graph.
func (g Graph) Moves() int {
	moves := 0
	for _, node := range g.Nodes {
		moves += len(node.Next)
	}
	return moves
}

// Kernel returns the positions that are lost for the player to move, ordered by their sizes.
func (g Graph) Kernel() []game.Position {
	var kernel []game.Position
	for _, node := range g.Nodes {
		if node.Kernel {
			kernel = append(kernel, node.Position)
		}
	}
	slices.SortFunc(kernel, func(p, q game.Position) int { return slices.CompareFunc(p.Boards(), q.Boards(), bySize) })
	return kernel
}

func bySize(a, b game.Board) int { return cmp.Compare(a.Size, b.Size) }

// explore searches depth first, so a node's successors are settled before it is. It stops at
// the first position too many, however many moves there are.
func explore(start game.Position, folded bool) (Graph, error) {
	g := Graph{Nodes: make([]Node, 0, MaxGraphPositions), Folded: folded}
	ascending := slices.IsSortedFunc(start.Boards(), bySize)
	var noLetter error                            // reported last, because such a graph mostly has too many positions as well
	tokens := make([]int64, 0, MaxGraphPositions) // of each node, which tells most apart at a glance
	var visit func(game.Position) (int, error)
	visit = func(p game.Position) (at int, err error) {
		if folded {
			if p, err = fold(p, start, ascending); err != nil {
				return 0, err
			}
		}
		size := p.Tokens()
		for i := range tokens {
			if tokens[i] == size && g.Nodes[i].Position.Equal(p) {
				return i, nil
			}
		}
		if at = len(g.Nodes); at == MaxGraphPositions {
			return 0, refusal(LimitPositions, MaxGraphPositions)
		}
		node := Node{Position: p, Kernel: !p.Misere() || !p.Over()}
		g.Nodes, tokens = append(g.Nodes, node), append(tokens, size)
		for m := range p.Moves() {
			after, err := p.Play(m)
			if err != nil { // a legal move fails only for want of a letter
				noLetter = refusal(LimitSplitBoards, game.MaxBoards)
				break
			}
			next, err := visit(after)
			if err != nil {
				return 0, err
			}
			if !slices.Contains(node.Next, next) {
				node.Next = append(node.Next, next)
			}
			node.Kernel = node.Kernel && !g.Nodes[next].Kernel
		}
		g.Nodes[at] = node
		return at, nil
	}
	for _, root := range roots(start) {
		if _, err := visit(root); err != nil || noLetter != nil {
			return Graph{}, cmp.Or(err, noLetter)
		}
	}
	return g, nil
}

// roots returns the positions from which a graph is explored, the start first.
func roots(start game.Position) []game.Position {
	all := []game.Position{start}
	if start.Len() != 1 {
		return all
	}
	if placed, ok := start.Board(0).Rule.(game.Placed); ok {
		for _, b := range placed.Placements() {
			p, _ := game.New([]game.Board{b}, start.Misere()) // as valid as the start
			all = append(all, p)
		}
	}
	return all
}

func splits(p game.Position) bool {
	return slices.ContainsFunc(p.Boards(), func(b game.Board) bool { return game.Splits(b.Rule) })
}

// gather returns the boards of p that have tokens, with their rules in the order of those of
// start. If there are none, it returns one empty board.
func gather(p, start game.Position) []game.Board {
	boards := slices.DeleteFunc(p.Boards(), func(b game.Board) bool { return b.Size == 0 })
	if len(boards) == 0 {
		if rule := start.Board(0).Rule; rule.Holds(0) {
			return []game.Board{{Rule: rule}}
		}
		return p.Boards()[:1]
	}
	first := start.Boards()
	place := func(b game.Board) int {
		return slices.IndexFunc(first, func(f game.Board) bool { return f.Rule == b.Rule })
	}
	slices.SortFunc(boards, func(a, b game.Board) int { return cmp.Compare(place(a), place(b)) })
	return boards
}

// fold sorts the sizes under each rule. Unless the boards can multiply, it leaves every rule in its place.
func fold(p, start game.Position, ascending bool) (game.Position, error) {
	boards := p.Boards()
	if splits(start) {
		boards = gather(p, start)
	}
	for i := range boards {
		for j := i + 1; j < len(boards); j++ {
			if (boards[j].Size < boards[i].Size) == ascending && boards[i].Rule == boards[j].Rule {
				boards[i], boards[j] = boards[j], boards[i]
			}
		}
	}
	return game.New(boards, p.Misere())
}
