// Package staircase is Staircase Nim: move any number of coins one step down.
package staircase

import (
	"fmt"
	"math/rand/v2"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/numeral"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

const gameName = "staircase"

// Game declares the game.
var Game = game.Definition{
	Name:      gameName,
	Examples:  []string{"staircase 1 2 1"},
	EdgeCases: []string{"staircase 0 1 0 2", "staircase 3"},
	Read:      read,
	Notation: game.Notation{
		Words:   []string{gameName},
		Form:    "staircase 3 2 1 4",
		Phrases: map[string]string{"staircase": `stair(s|case game), schod(y|ki|owy|kowy|ový|iště|išťový)`},
		Stems:   "stair schod",
	},
	Deal: deal,
	Puzzles: game.Puzzles{
		Practice: map[int]game.Draw{3: func(d game.Dice) string {
			return fmt.Sprint("staircase ", d.Between(0, 5), d.Between(1, 5), d.Between(0, 5), d.Between(0, 5), d.Between(1, 5))
		}},
		Main: []game.Draw{func(d game.Dice) string {
			return fmt.Sprint("staircase ", d.Between(0, 5), d.Between(1, 4), d.Between(1, 5))
		}},
	},
}

// What the game refuses in a move.
const (
	NoSuchStep  game.MoveFault = "no-such-step"
	TooFewCoins game.MoveFault = "too-few-coins" // on that step
)

// A Move carries coins down from a step, counting from 1.
type Move struct{ Step, Coins int64 }

// MoveOf reads a move on a board of this game.
func MoveOf(m game.Move) (move Move) {
	move.Step, move.Coins = m.Unpack()
	return move
}

// On returns the move on a board of a sum.
func (m Move) On(board int) game.Move { return game.Pack(board, m.Step, m.Coins) }

func read(word string, r *scan.Reader) (game.Reading, error) {
	if word != gameName {
		return game.Reading{}, nil
	}
	r.SkipTitle()
	return game.Reading{Name: word, Rule: Steps(""), Shape: shape}, nil
}

func shape(steps []int64) (game.Board, error) {
	if len(steps) > numeral.MaxRow {
		return game.Board{}, &game.SyntaxError{Fault: game.RowTooLong, Limit: numeral.MaxRow}
	}
	var total int64
	for _, coins := range steps {
		if total += coins; total > game.MaxSize {
			return game.Board{}, numeral.TooLarge(numeral.Decimal(total))
		}
	}
	return boardOf(steps), nil
}

func deal(_ game.Rule, _ int, rng *rand.Rand) []game.Board {
	steps := make([]int64, 4+rng.IntN(2))
	for i := range steps {
		steps[i] = rng.Int64N(5)
	}
	steps[len(steps)-1] = 1 + rng.Int64N(4)
	return []game.Board{boardOf(steps)}
}
