// Package staircase shows Staircase Nim: steps, of which only the odd ones count.
package staircase

import (
	"embed"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	rules "github.com/nimbot/nimbot/strategy/games/staircase"
)

//go:embed locales
var locales embed.FS

// Face is the game as people meet it.
var Face = face.Game{
	Of: &rules.Game, Book: words.NewBook(locales), Lesson: face.WinningNim,
	Positions: []face.Suggestion{{Notation: "staircase 0 2 1 4", Key: "staircase"}},

	Move: move, Left: left, Illegal: illegal,
	Picture: paint, InText: inText, Keypad: keypad,

	Working: face.Working{Idea: idea, Worth: worth, Lost: lost, Plot: plot, Find: find},
}

func move(_ game.Board, played game.Move) (string, words.With) {
	m := rules.MoveOf(played)
	values := words.With{"Step": words.Number(m.Step), "Below": words.Number(m.Step - 1), "Coins": words.Number(m.Coins)}
	if m.Step == 1 {
		return "_off", values
	}
	return "", values
}

func left(b game.Board) string { return face.Join(b.Rule.(rules.Steps).Coins(), ",") }

func illegal(_ words.Voice, e *game.MoveError, values words.With) string {
	values["Take"] = words.Number(rules.MoveOf(e.Move).Step)
	return ""
}
