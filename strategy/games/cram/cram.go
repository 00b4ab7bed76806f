// Package cram is Cram: cover two free squares that share a side.
package cram

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/grid"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

const gameName = "cram"

// Game declares the game.
var Game = game.Definition{
	Name:      gameName,
	Examples:  []string{"cram 2x4"},
	EdgeCases: []string{"cram ..#/.../#..", "cram 5x1", "cram .#/#."},
	Read:      read,
	Notation: game.Notation{
		Words:       []string{gameName},
		Form:        "cram 4x5",
		Signs:       "#",
		SizeFirst:   true,
		RowsOnLines: true,
	},
	Deal: deal,
	Puzzles: game.Puzzles{
		Practice: map[int]game.Draw{6: func(d game.Dice) string {
			return "cram ." + d.Marks(3, "...#") + "/" + d.Marks(4, "...#") + "/" + d.Marks(4, "...#")
		}},
		Main: []game.Draw{func(d game.Dice) string { return "cram .." + d.Marks(2, "...#") + "/." + d.Marks(3, "...#") }},
	},
	Rated:      []string{gameName},
	MoveWeight: 2, // by its squares, or Hard would see through every deal
	// The work on a board about doubles with every two squares.
	Large: game.Large{Above: 20, InMatch: 50, Weighed: 24},
}

// What the game refuses in a board and in a move.
const (
	UnevenMask    game.Fault     = "uneven-mask" // "cram ../..."
	CoveredSquare game.MoveFault = "covered-square"
	SquaresApart  game.MoveFault = "squares-apart" // they share no side
)

// A Move covers two squares, which it numbers row by row from 1, the lower first.
type Move struct{ First, Second int64 }

// MoveOf reads a move on a board of this game.
func MoveOf(m game.Move) (move Move) {
	move.First, move.Second = m.Unpack()
	return move
}

// On returns the move on a board of a sum.
func (m Move) On(board int) game.Move { return game.Pack(board, m.First, m.Second) }

func read(word string, r *scan.Reader) (game.Reading, error) {
	if word != gameName {
		return game.Reading{}, nil
	}
	grid.SkipLeadIn(r)
	if first := r.Peek(0); first.Kind != scan.Numeral {
		// Dots alone may only end a sentence.
		if punctuation := first.Text != "#" && (first.Text == "." || !first.Spaced); !grid.InMask(first) || punctuation && !maskGoesOn(r, 1) {
			return game.Reading{Name: word, Rule: Grid{}}, nil
		}
		return readMask(r)
	}
	sides, _, text, err := grid.ReadNumbers(r)
	if err != nil {
		return game.Reading{}, err
	}
	if len(sides) != 2 {
		return game.Reading{}, &game.SyntaxError{Fault: game.NotAGrid, Text: text}
	}
	if err := grid.CheckSides(sides[0], sides[1], text); err != nil {
		return game.Reading{}, err
	}
	return game.Whole(Grid{int(sides[1]), strings.Repeat(".", int(sides[0]*sides[1]))}.board()), nil
}

// maskGoesOn reports whether the token at an offset holds squares, or ends a row before more of them.
func maskGoesOn(r *scan.Reader, offset int) bool {
	t := r.Peek(offset)
	return grid.InMask(t) || t.Text == "/" || t.Is("|", "\n") && grid.InMask(r.Peek(offset+1))
}

// readMask reads rows such as "..#/...". Spaces mean nothing, so without a slash they may be meant as one.
func readMask(r *scan.Reader) (game.Reading, error) {
	length := 0
	for maskGoesOn(r, length) {
		length++
	}
	mask := r.Ahead(length)
	var marks strings.Builder
	for t := mask.Next(); t.Kind != scan.End; t = mask.Next() {
		if !grid.InMask(t) {
			t.Text = "/"
		}
		marks.WriteString(t.Text)
	}
	rows := strings.FieldsFunc(marks.String(), func(mark rune) bool { return mark == '/' })
	uneven := slices.ContainsFunc(rows, func(row string) bool { return len(row) != len(rows[0]) })
	if uneven || len(rows) == 1 && strings.Contains(mask.Text, " ") {
		return game.Reading{}, &game.SyntaxError{Fault: UnevenMask, Text: mask.Text}
	}
	if err := grid.CheckSides(int64(len(rows)), int64(len(rows[0])), mask.Text); err != nil {
		return game.Reading{}, err
	}
	return game.Whole(Grid{len(rows[0]), strings.Join(rows, "")}.board()), nil
}

// deal draws four rows of five, as many as there are buttons, with up to four squares covered.
func deal(_ game.Rule, _ int, rng *rand.Rand) []game.Board {
	marks := []byte(strings.Repeat(".", 20))
	for range 1 + rng.IntN(4) {
		marks[rng.IntN(len(marks))] = coveredMark
	}
	return []game.Board{Grid{5, string(marks)}.board()}
}
