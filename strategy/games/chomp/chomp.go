// Package chomp is Chomp: eat a square and all to its right and below, but never the poison.
package chomp

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/grid"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
	"github.com/nimbot/nimbot/strategy/internal/numeral"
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
		Form:      "chomp 4x5",
		Stems:     "chomp",
		SizeFirst: true,
	},
	Deal:  deal,
	Deals: []string{gameName}, QuestionShare: 0.75,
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
func MoveOf(m game.Move) Move { return Move{m.First(), m.Second()} }

// On returns the move on a board of a sum.
func (m Move) On(board int) game.Move { return game.Pack(board, m.Column, m.Row) }

func read(word string, r *scan.Reader) (game.Reading, error) {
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

// The largest bar of a match.
const matchRows, matchColumns = 8, 10

// A Bar is a board of Chomp: a byte for the length of each row that is left. The first square is poison,
// so the game ends with one square left.
type Bar string

func (c Bar) board() game.Board {
	var squares int64
	for _, length := range []byte(c) {
		squares += int64(length)
	}
	return game.Board{Size: squares, Rule: c}
}

func (Bar) Game() *game.Definition     { return &Game }
func (Bar) String() string             { return gameName }
func (c Bar) Holds(size int64) bool    { return c != "" && size == c.board().Size }
func (Bar) Longest(b game.Board) int64 { return max(b.Size-1, 0) }

// Rows returns the lengths of the rows, with the poison.
func (c Bar) Rows() []int64 {
	lengths := make([]int64, len(c))
	for row := range lengths {
		lengths[row] = int64(c[row])
	}
	return lengths
}

func (c Bar) Grid() game.Grid {
	var free [][]bool
	for _, length := range []byte(c) {
		row := make([]bool, c[0])
		for column := range length {
			row[column] = true
		}
		free = append(free, row)
	}
	return game.Grid{Rows: len(c), Columns: int(c[0]), Free: free}
}

func (c Bar) MatchLimits() []game.MatchLimit {
	return []game.MatchLimit{{Measure: "rows", Has: int64(len(c)), Max: matchRows}, {Measure: "columns", Has: int64(c[0]), Max: matchColumns}}
}

func (c Bar) Write(game.Board) string {
	if c[0] == c[len(c)-1] {
		return fmt.Sprintf("%s %dx%d", gameName, len(c), c[0])
	}
	return gameName + " " + numeral.Write(c.Rows())
}

func (Bar) ReadMove(r *scan.Reader) (game.Move, error) {
	board, squares, err := grid.ReadSquares(r, 1)
	if err != nil {
		return game.Move{}, err
	}
	return Move(squares[0]).On(board), nil
}

// EachMove yields the squares by column and then by row, as their names sort.
func (c Bar) EachMove(_ game.Board, yield func(game.Move) bool) {
	for column := range int(c[0]) {
		for row := 0; row < len(c) && int(c[row]) > column; row++ {
			if row+column > 0 && !yield(Move{Column: int64(column + 1), Row: int64(row + 1)}.On(0)) {
				return
			}
		}
	}
}

func (c Bar) Check(_ game.Board, move game.Move) game.MoveFault {
	switch m := MoveOf(move); {
	case m == Move{1, 1}:
		return PoisonSquare
	case m.Row < 1 || m.Row > int64(len(c)) || m.Column < 1 || m.Column > int64(c[m.Row-1]):
		return game.NoSuchSquare
	}
	return ""
}

func (c Bar) Play(_ game.Board, move game.Move) (stays, splitOff game.Board) {
	m := MoveOf(move)
	lengths := []byte(c)
	for row := int(m.Row - 1); row < len(lengths); row++ {
		lengths[row] = min(lengths[row], byte(m.Column-1))
	}
	return Bar(bytes.TrimRight(lengths, "\x00")).board(), game.Board{}
}

func (c Bar) Reach(b game.Board) (boards, moves float64) {
	return c.shapes(), float64(b.Size)
}

func (c Bar) Solve(ctx context.Context, tables *grundy.Tables, _ game.Board) (game.Values, error) {
	return &values{table: func() (*table, error) { return solve(ctx, tables.Budget, c) }}, nil
}

// values fetches its table for each question, so that a sum holds none outside the budget.
type values struct {
	grundy.Failure
	table func() (*table, error)
}

func (v *values) Value(b game.Board) int64 {
	t, err := v.table()
	if v.Note(err) {
		return 0
	}
	bar := b.Rule.(Bar)
	return t.Value(bar, len(bar), 0)
}

func (*values) CountMoves(b game.Board) int64 { return b.Size - 1 }

func (v *values) AppendMoves(dst []game.Move, b game.Board, target int64) []game.Move {
	t, err := v.table()
	if v.Note(err) {
		return dst
	}
	for move := range b.Moves() {
		if m := MoveOf(move); t.Value(b.Rule.(Bar), int(m.Row-1), int(m.Column-1)) == target {
			dst = append(dst, move)
		}
	}
	return dst
}

func (Bar) WriteMove(m game.Move) string { return ":" + grid.Square(MoveOf(m)).String() }

func (c Bar) Canonical(game.Board) string { return gameName + " " + grid.Canonical(c.Grid()) }
