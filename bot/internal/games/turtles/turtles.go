// Package turtles shows Turning Turtles: a row of coins, whose heads are Nim heaps.
package turtles

import (
	"embed"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	rules "github.com/nimbot/nimbot/strategy/games/turtles"
)

//go:embed locales
var locales embed.FS

// Face is the game as people meet it.
var Face = face.Game{
	Of: &rules.Game, Book: words.NewBook(locales), Lesson: face.WinningNim,
	Positions: []face.Suggestion{{Notation: "turtles THHTH", Key: "turtles"}},

	Move: move, Left: left, Illegal: illegal,
	InColour: inColour, InText: inText, Keypad: keypad,

	Working: face.Working{Idea: idea, Worth: worth, Lost: lost, Plot: plot, Find: find},
}

func move(_ game.Board, played game.Move) (string, words.With) {
	m := rules.MoveOf(played)
	values := words.With{"Coin": words.Number(m.Head), "Other": words.Number(m.Other)}
	if m.Other > 0 {
		return "_two", values
	}
	return "", values
}

func left(b game.Board) string {
	var sides []byte
	for _, head := range b.Rule.(rules.Row).Coins() {
		sides = append(sides, "TH"[head])
	}
	return string(sides)
}

func illegal(_ words.Voice, e *game.MoveError, values words.With) string {
	values["Take"] = words.Number(rules.MoveOf(e.Move).Head)
	return ""
}
