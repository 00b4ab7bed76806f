// Package chomp is Chomp: eat a square and all to its right and below, but never the poison.
package chomp

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/grid"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

const gameName = "chomp"

// Game declares the game.
var Game = game.Definition{
	Name:      gameName,
	Examples:  []string{"chomp 3x3"},
	EdgeCases: []string{"chomp 4 2 1", "chomp 1x1"},
	Read:      read,
	Notation: game.Notation{
		Words:     []string{gameName},
		Form:      "chomp 4x5",
		Stems:     "chomp",
		SizeFirst: true,
	},
	Deal: deal,
	Puzzles: game.Puzzles{
		Practice: map[int]game.Draw{5: threeRows(5), 7: threeRows(3)},
		Main:     []game.Draw{func(d game.Dice) string { return fmt.Sprint("chomp ", d.Between(3, 4), d.Between(1, 3), 1) }},
	},
	Rated: []string{gameName},
}

// What the game refuses in a board and in a move.
const (
	RowsRise     game.Fault     = "rows-rise" // "chomp 3 4"
	PoisonSquare game.MoveFault = "poison-square"
)

// A Move names the square that is eaten, counting from 1.
type Move struct{ Column, Row int64 }

// MoveOf reads a move on a board of this game.
func MoveOf(m game.Move) (move Move) {
	move.Column, move.Row = m.Unpack()
	return move
}

// On returns the move on a board of a sum.
func (m Move) On(board int) game.Move { return game.Pack(board, m.Column, m.Row) }

func read(word string, r *scan.Reader) (game.Reading, error) {
	if word != gameName {
		return game.Reading{}, nil
	}
	if grid.SkipLeadIn(r); r.Peek(0).Kind != scan.Numeral {
		return game.Reading{Name: word, Rule: Bar("")}, nil
	}
	bracketed := r.Peek(-1).Opens()
	rows, rectangle, text, err := grid.ReadNumbers(r)
	if err != nil {
		return game.Reading{}, err
	}
	if !rectangle && len(rows) == 2 && rows[0] >= rows[1] && (bracketed || strings.Contains(text, ",")) { // books write a whole bar so
		return game.Reading{}, &game.SyntaxError{Fault: game.Unexpected, Text: text, Suggestion: fmt.Sprintf("%s %dx%d", word, rows[0], rows[1])}
	}
	if rectangle {
		if err := grid.CheckSides(rows[0], rows[1], text); err != nil {
			return game.Reading{}, err
		}
		rows = slices.Repeat(rows[1:], int(rows[0]))
	}
	var lengths []byte
	for i, length := range rows {
		if i > 0 && length > rows[i-1] {
			refusal := &game.SyntaxError{Fault: RowsRise, Text: text}
			if len(rows) == 2 && rows[0] > 0 {
				refusal.Suggestion = fmt.Sprintf("%s %dx%d", word, rows[0], rows[1])
			}
			return game.Reading{}, refusal
		}
		if length > 0 {
			lengths = append(lengths, byte(min(length, grid.MaxSide)))
		}
	}
	if err := grid.CheckSides(int64(len(lengths)), rows[0], text); err != nil {
		return game.Reading{}, err
	}
	return game.Whole(Bar(lengths).board()), nil
}

// deal draws a bar that fits in four rows of five buttons, most often with a bite or two gone.
func deal(_ game.Rule, _ int, rng *rand.Rand) []game.Board {
	for {
		lengths := make([]byte, 3+min(1, rng.IntN(4)))
		for row := range lengths {
			lengths[row] = byte(min(5, 1+rng.IntN(7)))
		}
		slices.Sort(lengths)
		slices.Reverse(lengths)
		if b := Bar(lengths).board(); b.Size >= 12 {
			return []game.Board{b}
		}
	}
}

func threeRows(widest int) game.Draw {
	return func(d game.Dice) string {
		rows := []int{d.Between(3, widest), d.Between(1, widest), d.Between(1, widest)}
		slices.Sort(rows)
		return fmt.Sprint("chomp ", rows[2], rows[1], rows[0])
	}
}
