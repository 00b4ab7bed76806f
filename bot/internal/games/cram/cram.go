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

var book = words.NewBook(locales)

// Face is the game as people meet it.
var Face = face.Game{
	Of: &rules.Game, Book: book, Lesson: face.Mirror,
	Positions: []face.Suggestion{{Notation: "cram 4x5", Key: "cram"}},

	Move: move, Left: left, Part: part,
	InColour: inColour, InText: inText, Keypad: keypad,

	Working: face.Working{
		Idea: idea, Worth: worth, Lost: lost, Plot: plot, Label: boxLabel, Reply: mirrorImage, ShowsReplies: true,
		Taught: func(_ game.Move, after game.Board) bool { return mirrored(after) },
	},
}

func move(b game.Board, played game.Move) (string, words.With) {
	m := rules.MoveOf(played)
	columns := b.Grid().Columns
	square := func(number int64) string { return face.Square(int(number-1)%columns, int(number-1)/columns) }
	return "", words.With{"First": square(m.First), "Second": square(m.Second)}
}

func left(b game.Board) string { return strings.TrimPrefix(b.String(), b.Rule.String()+" ") }

func part(v words.Voice, b game.Board, m game.Move) string {
	return face.Row(v, (rules.MoveOf(m).First-1)/int64(b.Grid().Columns)+1)
}
