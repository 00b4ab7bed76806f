// Package chomp shows Chomp: a bar of chocolate whose squares are its buttons.
package chomp

import (
	"embed"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	rules "github.com/nimbot/nimbot/strategy/games/chomp"
)

//go:embed locales
var locales embed.FS

// Face is the game as people meet it.
var Face = face.Game{
	Of: &rules.Game, Book: words.NewBook(locales), Lesson: face.Kernel,
	Positions: []face.Suggestion{{Notation: "chomp 4x5", Key: "chomp"}},

	Move: move, Left: left,
	InColour: inColour, InText: inText, Keypad: keypad,

	Working: face.Working{Idea: idea, Worth: worth, Lost: lost, Plot: plot, ShowsReplies: true},
}

func move(_ game.Board, played game.Move) (string, words.With) {
	m := rules.MoveOf(played)
	return "", words.With{"Square": face.Square(int(m.Column-1), int(m.Row-1)), "Row": words.Number(m.Row)}
}

func left(b game.Board) string { return face.Join(b.Rule.(rules.Bar).Rows(), ",") }
