// Package cram is Cram: cover two free squares that share a side.
package cram

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/cram/internal/search"
	"github.com/nimbot/nimbot/strategy/internal/grid"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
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
		Form:        "cram 4x5",
		Signs:       "#",
		SizeFirst:   true,
		RowsOnLines: true,
	},
	Deal:  deal,
	Deals: []string{gameName}, QuestionShare: 0.75,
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
func MoveOf(m game.Move) Move { return Move{m.First(), m.Second()} }

// On returns the move on a board of a sum.
func (m Move) On(board int) game.Move { return game.Pack(board, m.First, m.Second) }

func read(word string, r *scan.Reader) (game.Reading, error) {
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

// The two kinds of square in a mask.
const freeMark, coveredMark = search.Free, '#'

// A Grid is a board of Cram. Covered squares stay in it, so that every square keeps its name.
type Grid struct {
	columns int
	marks   string // row after row
}

func (g Grid) board() game.Board {
	return game.Board{Size: int64(strings.Count(g.marks, ".")), Rule: g}
}
func (g Grid) rows() int { return len(g.marks) / max(g.columns, 1) }

func (Grid) Game() *game.Definition  { return &Game }
func (Grid) String() string          { return gameName }
func (g Grid) Holds(size int64) bool { return g.marks != "" && size == g.board().Size }

func (g Grid) MatchLimits() []game.MatchLimit {
	return []game.MatchLimit{{Measure: "squares", Has: g.board().Size, Max: search.MatchSquares}}
}

func (g Grid) Grid() game.Grid {
	all := make([]bool, len(g.marks))
	for i := range all {
		all[i] = g.marks[i] == freeMark
	}
	return game.Grid{Rows: g.rows(), Columns: g.columns, Free: slices.Collect(slices.Chunk(all, max(g.columns, 1)))}
}

func (g Grid) Write(b game.Board) string {
	if int(b.Size) == len(g.marks) {
		return fmt.Sprintf("%s %dx%d", gameName, g.rows(), g.columns)
	}
	rows := make([]string, g.rows())
	for i := range rows {
		rows[i] = g.marks[i*g.columns:][:g.columns]
	}
	return gameName + " " + strings.Join(rows, "/")
}

func (g Grid) has(number int64) bool { return 1 <= number && number <= int64(len(g.marks)) }

func (g Grid) name(number int64) string {
	if !g.has(number) {
		return "?"
	}
	return grid.Square{Column: (number-1)%int64(g.columns) + 1, Row: (number-1)/int64(g.columns) + 1}.String()
}

// number is 0 for a square that is off the grid.
func (g Grid) number(s grid.Square) int64 {
	if s.Column > int64(g.columns) || s.Row < 1 || s.Row > int64(g.rows()) {
		return 0
	}
	return (s.Row-1)*int64(g.columns) + s.Column
}

func (g Grid) WriteMove(move game.Move) string {
	m := MoveOf(move)
	return ":" + g.name(m.First) + "-" + g.name(m.Second)
}

func (g Grid) ReadMove(r *scan.Reader) (game.Move, error) {
	board, squares, err := grid.ReadSquares(r, 2)
	if err != nil {
		return game.Move{}, err
	}
	a, b := g.number(squares[0]), g.number(squares[1])
	return Move{min(a, b), max(a, b)}.On(board), nil
}

// EachMove yields the moves row by row, across before down.
func (g Grid) EachMove(_ game.Board, yield func(game.Move) bool) {
	for i := range len(g.marks) {
		if g.marks[i] != freeMark {
			continue
		}
		if right := i + 1; right%g.columns != 0 && g.marks[right] == freeMark && !yield(Move{First: int64(i + 1), Second: int64(right + 1)}.On(0)) {
			return
		}
		if below := i + g.columns; below < len(g.marks) && g.marks[below] == freeMark && !yield(Move{First: int64(i + 1), Second: int64(below + 1)}.On(0)) {
			return
		}
	}
}

func (g Grid) Check(_ game.Board, move game.Move) game.MoveFault {
	m := MoveOf(move)
	switch gap, columns := m.Second-m.First, int64(g.columns); {
	case !g.has(m.First) || !g.has(m.Second):
		return game.NoSuchSquare
	case gap != columns && (gap != 1 || m.First%columns == 0):
		return SquaresApart
	case g.marks[m.First-1] != freeMark || g.marks[m.Second-1] != freeMark:
		return CoveredSquare
	}
	return ""
}

func (g Grid) Play(b game.Board, move game.Move) (stays, splitOff game.Board) {
	m := MoveOf(move)
	marks := []byte(g.marks)
	marks[m.First-1], marks[m.Second-1] = coveredMark, coveredMark
	return game.Board{Size: b.Size - 2, Rule: Grid{g.columns, string(marks)}}, game.Board{}
}

// survey counts the moves, and the squares that one can still cover by their colour on a chessboard.
func (g Grid) survey() (moves, light, dark int64) {
	free := func(i int) bool { return 0 <= i && i < len(g.marks) && g.marks[i] == freeMark }
	for row := range g.rows() {
		for column := range g.columns {
			i := row*g.columns + column
			if !free(i) {
				continue
			}
			before := moves
			if column+1 < g.columns && free(i+1) {
				moves++
			}
			if free(i + g.columns) {
				moves++
			}
			switch coverable := moves > before || column > 0 && free(i-1) || free(i-g.columns); {
			case coverable && (row+column)%2 == 0:
				light++
			case coverable:
				dark++
			}
		}
	}
	return moves, light, dark
}

// Longest and Reach rest on this: every domino covers one light square and one dark one.
func (g Grid) Longest(game.Board) int64 {
	_, light, dark := g.survey()
	return min(light, dark)
}

func (g Grid) Reach(game.Board) (boards, moves float64) {
	count, light, dark := g.survey()
	boards = 1 // the ways to choose as many light squares as dark ones: light+dark choose dark
	for i := range dark {
		boards = boards * float64(light+i+1) / float64(i+1)
	}
	return boards, float64(count)
}

func (g Grid) Solve(ctx context.Context, tables *grundy.Tables, _ game.Board) (game.Values, error) {
	return &values{ctx: ctx, solver: search.New(tables.Budget, g.columns, g.marks)}, nil
}

// values searches only for what it is asked.
type values struct {
	grundy.Failure
	ctx    context.Context // of the one question that it serves
	solver *search.Solver
}

func (v *values) Value(b game.Board) int64 {
	value, err := v.solver.Value(v.ctx, b.Rule.(Grid).marks)
	v.Note(err)
	return value
}

func (*values) CountMoves(b game.Board) int64 {
	moves, _, _ := b.Rule.(Grid).survey()
	return moves
}

func (v *values) AppendMoves(dst []game.Move, b game.Board, target int64) []game.Move {
	moves, err := v.solver.MovesTo(v.ctx, b.Rule.(Grid).marks, target)
	v.Note(err)
	for _, m := range moves {
		dst = append(dst, Move{First: int64(m[0] + 1), Second: int64(m[1] + 1)}.On(0))
	}
	return dst
}

func (g Grid) Canonical(game.Board) string { return gameName + " " + grid.Canonical(g.Grid()) }
