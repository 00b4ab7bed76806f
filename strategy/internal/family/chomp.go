package family

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/strategy/internal/chomp"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

const wordChomp = "chomp"

// The largest bar of a match.
const chompMatchRows, chompMatchColumns = 8, 10

var chompFamily = Family{
	Words:    []string{wordChomp},
	Form:     "chomp 4x5",
	Examples: []string{"chomp 3x3", "chomp 4 2 1", "chomp 1x1"},
	Read:     readChomp,
}

func readChomp(word string, r *scan.Reader) (Reading, error) {
	if word != wordChomp {
		return Reading{}, nil
	}
	if skipLeadIn(r); r.Peek(0).Kind != scan.Numeral {
		return Reading{Name: word, Rule: chompBar("")}, nil
	}
	rows, rectangle, text, err := readGridNumbers(r)
	if err != nil {
		return Reading{}, err
	}
	if rectangle {
		if err := checkSides(rows[0], rows[1], text); err != nil {
			return Reading{}, err
		}
		rows = slices.Repeat(rows[1:], int(rows[0]))
	}
	var lengths []byte
	for i, length := range rows {
		if i > 0 && length > rows[i-1] {
			refusal := &scan.Error{Problem: scan.RowsRise, Text: text}
			if len(rows) == 2 && rows[0] > 0 {
				refusal.Suggestion = fmt.Sprintf("%s %dx%d", word, rows[0], rows[1])
			}
			return Reading{}, refusal
		}
		if length > 0 {
			lengths = append(lengths, byte(min(length, maxSide)))
		}
	}
	if err := checkSides(int64(len(lengths)), rows[0], text); err != nil {
		return Reading{}, err
	}
	return gridReading(chompBar(lengths).board()), nil
}

// A chompBar is a board of Chomp: a byte for the length of each row that is left. A move names a
// square by column and row, and eats all to its right in that and later rows. The first square is
// poison, so the game ends with one square left.
type chompBar string

func (c chompBar) board() Board {
	var squares int64
	for _, length := range []byte(c) {
		squares += int64(length)
	}
	return Board{squares, c}
}

func (chompBar) Kind() Kind              { return Chomp }
func (chompBar) String() string          { return wordChomp }
func (c chompBar) Holds(size int64) bool { return c != "" && size == c.board().Size }
func (chompBar) Longest(b Board) int64   { return max(b.Size-1, 0) }
func (chompBar) Tame() bool              { return false }
func (chompBar) WriteMove(m Move) string { return ":" + square{m.Take, m.Leave}.String() }

func (c chompBar) columns() int {
	if c == "" {
		return 0
	}
	return int(c[0])
}

func (c chompBar) Numbers() []int64 {
	lengths := make([]int64, len(c))
	for row := range lengths {
		lengths[row] = int64(c[row])
	}
	return lengths
}

func (c chompBar) Grid() (rows, columns int, free [][]bool) {
	for _, length := range []byte(c) {
		row := make([]bool, c.columns())
		for column := range length {
			row[column] = true
		}
		free = append(free, row)
	}
	return len(c), c.columns(), free
}

func (c chompBar) MatchLimits() []MatchLimit {
	return []MatchLimit{{Rows, int64(len(c)), chompMatchRows}, {Columns, int64(c.columns()), chompMatchColumns}}
}

func (c chompBar) Write(Board) string {
	if c != "" && c[0] == c[len(c)-1] {
		return fmt.Sprintf("%s %dx%d", wordChomp, len(c), c[0])
	}
	words := []string{wordChomp}
	for _, length := range c.Numbers() {
		words = append(words, decimal(length))
	}
	return strings.Join(words, " ")
}

func (chompBar) ReadMove(r *scan.Reader) (Move, error) {
	board, squares, err := readSquares(r, 1)
	if err != nil {
		return Move{}, err
	}
	return Move{board, squares[0].column, squares[0].row}, nil
}

// EachMove yields the squares by column and then by row, as their names sort.
func (c chompBar) EachMove(_ Board, yield func(Move) bool) {
	for column := range c.columns() {
		for row := 0; row < len(c) && int(c[row]) > column; row++ {
			if row+column > 0 && !yield(Move{Take: int64(column + 1), Leave: int64(row + 1)}) {
				return
			}
		}
	}
}

func (c chompBar) Check(_ Board, m Move) MoveProblem {
	switch column, row := m.Take, m.Leave; {
	case column == 1 && row == 1:
		return PoisonSquare
	case row < 1 || row > int64(len(c)) || column < 1 || column > int64(c[row-1]):
		return NoSuchSquare
	}
	return ""
}

func (c chompBar) Play(_ Board, m Move) (stays, splitOff Board) {
	lengths := []byte(c)
	for row := int(m.Leave - 1); row < len(lengths); row++ {
		lengths[row] = min(lengths[row], byte(m.Take-1))
	}
	return chompBar(bytes.TrimRight(lengths, "\x00")).board(), Board{}
}

func (c chompBar) Reach(b Board) (boards, moves float64) {
	return chomp.Bar(c).Shapes(), float64(b.Size)
}

// Deal draws a bar that fits in four rows of five buttons, most often with a bite or two gone.
func (chompBar) Deal(_ int, rng *rand.Rand) []Board {
	for {
		lengths := make([]byte, 3+min(1, rng.IntN(4)))
		for row := range lengths {
			lengths[row] = byte(min(5, 1+rng.IntN(7)))
		}
		slices.Sort(lengths)
		slices.Reverse(lengths)
		if b := chompBar(lengths).board(); b.Size >= 12 {
			return []Board{b}
		}
	}
}

func (c chompBar) Solve(ctx context.Context, tables *grundy.Tables, _ Board) (Values, error) {
	return &chompValues{table: func() (*chomp.Table, error) { return chomp.Solve(ctx, tables.Budget, chomp.Bar(c)) }}, nil
}

// chompValues fetches its table for each question, so that a sum holds none outside the budget.
type chompValues struct {
	failure
	table func() (*chomp.Table, error)
}

func (v *chompValues) Value(b Board) int64 {
	t, err := v.table()
	if v.failed(err) {
		return 0
	}
	bar := chomp.Bar(b.Rule.(chompBar))
	return t.Value(bar, len(bar), 0)
}

func (*chompValues) CountMoves(b Board) int64 { return b.Size - 1 }

func (v *chompValues) AppendMoves(dst []Move, b Board, target int64) []Move {
	t, err := v.table()
	if v.failed(err) {
		return dst
	}
	for m := range b.Moves() {
		if t.Value(chomp.Bar(b.Rule.(chompBar)), int(m.Leave-1), int(m.Take-1)) == target {
			dst = append(dst, m)
		}
	}
	return dst
}
