// Package wythoff is Wythoff's game: take any number from one of two piles, or the same from both.
package wythoff

import (
	"fmt"
	"math/rand/v2"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/numeral"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

const gameName = "wythoff"

// Game declares the game.
var Game = game.Definition{
	Name:      gameName,
	Examples:  []string{"wythoff 2 4"},
	EdgeCases: []string{"wythoff 3 5", "wythoff 4 0"},
	Read:      read,
	Notation: game.Notation{
		Words:   []string{gameName},
		Form:    "wythoff 3 5",
		Phrases: map[string]string{"wythoff": `wythoff(a|s|ova|ovu|ův), wijthoff`},
		Stems:   "wythoff",
	},
	Deal: deal,
	Puzzles: game.Puzzles{
		Practice: map[int]game.Draw{
			2: func(d game.Dice) string { return fmt.Sprint("wythoff ", d.Between(3, 9), d.Between(5, 15)) },
			7: func(d game.Dice) string { return fmt.Sprint("wythoff ", d.Between(1, 3), d.Between(2, 5)) },
		},
		Main: []game.Draw{func(d game.Dice) string { return fmt.Sprint("wythoff ", d.Between(1, 3), d.Between(4, 6)) }},
	},
	Rated: []string{gameName},
}

// What the game refuses in a board and in a move.
const (
	NotTwoPiles  game.Fault     = "not-two-piles" // "wythoff 3"
	PileTooSmall game.MoveFault = "pile-too-small"
	UnequalTakes game.MoveFault = "unequal-takes" // from both piles
)

// A Move takes from only one of the piles, or the same from both.
type Move struct{ FromFirst, FromSecond int64 }

// MoveOf reads a move on a board of this game.
func MoveOf(m game.Move) (move Move) {
	move.FromFirst, move.FromSecond = m.Unpack()
	return move
}

// On returns the move on a board of a sum.
func (m Move) On(board int) game.Move { return game.Pack(board, m.FromFirst, m.FromSecond) }

func read(word string, r *scan.Reader) (game.Reading, error) {
	if word != gameName {
		return game.Reading{}, nil
	}
	r.SkipTitle()
	return game.Reading{Name: word, Rule: Piles{}, Pair: true, Shape: func(piles []int64) (game.Board, error) {
		if len(piles) != 2 {
			return game.Board{}, &game.SyntaxError{Fault: NotTwoPiles, Text: numeral.Write(piles)}
		}
		return Piles{piles[0], piles[1]}.board(), nil
	}}, nil
}

// deal draws piles too far apart for the win to be obvious.
func deal(_ game.Rule, _ int, rng *rand.Rand) []game.Board {
	first := 6 + rng.Int64N(10)
	return []game.Board{Piles{first, first + 3 + rng.Int64N(10)}.board()}
}
