// Package cram shows Cram: a grid on which two taps lay a domino.
package cram

import (
	"embed"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	rules "github.com/nimbot/nimbot/strategy/games/cram"
)

//go:embed locales
var locales embed.FS

// Face is the game as people meet it.
var Face = face.Game{
	Of: &rules.Game, Book: words.NewBook(locales), Lesson: face.Mirror,
	Positions: []face.Suggestion{{Notation: "cram 4x5", Key: "cram"}},

	Move: move, Left: left,
	InColour: inColour, InText: inText, Keypad: keypad,

	Working: face.Working{
		Idea: idea, Worth: worth, Lost: lost, Plot: plot, Label: boxLabel, Reply: mirrorImage, ShowsReplies: true,
		Taught: func(_ game.Move, after game.Board) bool { return mirrored(after) },
	},
}

func move(b game.Board, m game.Move) (string, words.With) {
	grid, domino := b.Grid(), ends(m)
	return "", words.With{"First": name(grid, domino[0]), "Second": name(grid, domino[1]), "Row": words.Number(domino[0]/grid.Columns + 1)}
}

// name names a square by its number, counting from 0.
func name(grid game.Grid, square int) string {
	return face.Square(square%grid.Columns, square/grid.Columns)
}

func left(b game.Board) string { return strings.TrimPrefix(b.String(), b.Rule.String()+" ") }
