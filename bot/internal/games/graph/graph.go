// Package graph shows a user's own graph: its arrows, and its kernel.
package graph

import (
	"embed"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	rules "github.com/nimbot/nimbot/strategy/games/graph"
)

//go:embed locales
var locales embed.FS

// Face is the game as people meet it.
var Face = face.Game{
	Of: &rules.Game, Book: words.NewBook(locales), Lesson: face.Kernel,
	Positions: []face.Suggestion{{Notation: "graph a>b a>c b>c", Key: "graph"}},

	Move: move, Left: left,
	Picture: paint, InText: inText, Keypad: keypad,

	Working: face.Working{Idea: idea, Worth: face.ByMex("digraph.worth"), Lost: lost, Plot: plot},
	Places:  &face.Places{Start: start, Unreached: unreached, Kernel: kernel, Compare: byName},
}

func move(b game.Board, m game.Move) (string, words.With) {
	g := rules.Of(b)
	return "", words.With{"From": ui.Code(g.Nodes[g.At]), "To": ui.Code(g.Nodes[rules.MoveOf(m).Node-1])}
}

func left(b game.Board) string {
	g := rules.Of(b)
	return g.Nodes[g.At]
}
