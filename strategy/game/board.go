package game

import "github.com/nimbot/nimbot/strategy/internal/family"

// A Board is one game in a sum: a heap of tokens under a rule or, unless [Rule.IsHeap], a shape
// that the rule holds. Such a board comes from [Parse] or [Position.Play].
type Board struct {
	Size int64 // the tokens, squares or coins left
	Rule Rule
}

func (b Board) inner() family.Board { return family.Board{Size: b.Size, Rule: b.Rule.inner()} }

func publishedBoard(b family.Board) Board { return Board{b.Size, Rule(family.Hide(b.Rule))} }

// String returns the board's notation, such as "5 nim" or "wythoff 3 5".
func (b Board) String() string { return b.Rule.inner().Write(b.inner()) }

// HasMove reports whether any move is legal on the board. One that has none may still have a size.
func (b Board) HasMove() bool { return b.inner().HasMove() }

// Numbers returns a board's shape as numbers, or nil for a kind that is not listed here.
//
//   - [Chomp]: the lengths of the rows, with the poison.
//   - [Wythoff]: the two piles.
//   - [FibonacciNim]: the tokens, and the most that may be taken.
//   - [Staircase]: the coins on each step, lowest first.
//   - [Turtles]: 1 for each head and 0 for each tail.
func (b Board) Numbers() []int64 {
	if rule, ok := b.Rule.inner().(family.Numbered); ok {
		return rule.Numbers()
	}
	return nil
}

// A Grid is a board of squares.
type Grid struct {
	Rows, Columns int
	Free          [][]bool // by row, then column, from 0: whether a square is neither eaten nor covered
}

// Grid returns the squares of a board of [Chomp] or [Cram], and the zero Grid for any other.
func (b Board) Grid() (g Grid) {
	if rule, ok := b.Rule.inner().(family.Gridded); ok {
		g.Rows, g.Columns, g.Free = rule.Grid()
	}
	return g
}

// A Digraph is a graph without cycles, with a token on one node.
type Digraph struct {
	Nodes  []string // their names
	Arrows [][]int  // for each node, the indexes of those that its arrows lead to
	At     int      // the index of the token's node
}

// Graph returns the graph of a board of the kind [Graph], and the zero Digraph for any other.
func (b Board) Graph() Digraph { return Digraph(family.DigraphOf(b.Rule.inner())) }

// Values returns the Grundy value of each node, whether the token can reach it or not. Those of value 0 are the kernel.
func (g Digraph) Values() []int64 { return family.NodeValues(g.Arrows) }

// Placements returns a board of the kind [Graph] with the token on each node in turn, and nil for any other.
func (b Board) Placements() (boards []Board) {
	for _, placed := range family.Placements(b.Rule.inner()) {
		boards = append(boards, publishedBoard(placed))
	}
	return boards
}

// Examples returns the notation of a small position of every family of games.
func Examples() []string {
	examples := make([]string, len(family.All))
	for i, f := range family.All {
		examples[i] = f.Examples[0]
	}
	return examples
}
