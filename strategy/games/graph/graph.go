// Package graph is a user's own game: move a token along the arrows of a graph without cycles.
package graph

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
)

const gameName = "graph"

// Game declares the game.
var Game = game.Definition{
	Name:      gameName,
	Examples:  []string{"graph a>b a>c b>c c>d"},
	EdgeCases: []string{"graph one>i one>2 i>2 i>at 2>at take>one at take"},
	Read:      read,
	Notation: game.Notation{
		Words:    []string{gameName},
		Form:     "graph a>b a>c b>c",
		Phrases:  map[string]string{"graph": `digraph, graf`},
		Stems:    "graf",
		Signs:    arrowHeads,
		Verbatim: findGraphs,
	},
	Deal: deal,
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
func MoveOf(m game.Move) (move Move) {
	move.Node, _ = m.Unpack()
	return move
}

// On returns the move on a board of a sum.
func (m Move) On(board int) game.Move { return game.Pack(board, m.Node, 0) }

// deal draws about ten nodes, all within reach. Short arrows make the game last, and the start has
// four, so that a guess is unlikely to win.
func deal(_ game.Rule, _ int, rng *rand.Rand) []game.Board {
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
