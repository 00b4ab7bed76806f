// Package wythoff shows Wythoff's game: a queen whose distances from a corner are two piles, and the golden ratio.
package wythoff

import (
	"embed"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	rules "github.com/nimbot/nimbot/strategy/games/wythoff"
)

//go:embed locales
var locales embed.FS

// Face is the game as people meet it.
var Face = face.Game{
	Of: &rules.Game, Book: words.NewBook(locales), Lesson: face.WonAndLost,
	Positions: []face.Suggestion{{Notation: "wythoff 7 12", Key: "wythoff"}},

	Move: inWords, Left: left,
	Picture: paint, InText: inText, Keypad: keypad,

	Working: face.Working{Idea: idea, Worth: face.ByMex("wythoff.worth"), Lost: lost, Plot: plot, Taught: fromBoth},
}

func inWords(b game.Board, move game.Move) (string, words.With) {
	m := rules.MoveOf(move)
	values := words.With{
		"Take": words.Number(max(m.FromFirst, m.FromSecond)), "Size": left(b), "Left": left(face.Played(b, move)),
	}
	switch {
	case m.FromSecond == 0:
		return "_down", values
	case m.FromFirst == 0:
		return "_left", values
	}
	return "_diagonal", values
}

func left(b game.Board) string { return face.Join(b.Rule.(rules.Piles).Both(), ",") }
