// Package fibnim shows Fibonacci Nim: a pile with its limit, and Zeckendorf sums.
package fibnim

import (
	"embed"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	rules "github.com/nimbot/nimbot/strategy/games/fibnim"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

//go:embed locales
var locales embed.FS

// Face is the game as people meet it.
var Face = face.Game{
	Of: &rules.Game, Book: words.NewBook(locales), Lesson: face.WonAndLost,
	Positions: []face.Suggestion{{Notation: "fibnim 20", Key: "fibnim"}},

	Move: face.TakeInWords, Left: left, Illegal: illegal,
	InColour: inColour, InText: inText, Keypad: keypad, MoveLabel: face.TakeLabel,

	Working: face.Working{Idea: idea, Worth: face.ByMex("fibnim.worth"), Lost: lost, Plot: plot, Label: boxLabel},
}

func illegal(_ words.Voice, e *game.MoveError, values words.With) string {
	values["Take"] = words.Number(heap.MoveOf(e.Move).Take)
	if e.Fault == heap.IllegalSplit {
		return "kinds.illegal"
	}
	return ""
}

func left(b game.Board) string {
	if b.Size == 0 {
		return "0"
	}
	return words.Number(b.Size) + "(≤" + words.Number(b.Rule.(rules.Pile).Most) + ")"
}
