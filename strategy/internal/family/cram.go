package family

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/strategy/internal/cram"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

const wordCram = "cram"

// The two kinds of square in a mask.
const freeMark, coveredMark = cram.Free, '#'

var cramFamily = Family{
	Words:    []string{wordCram},
	Form:     "cram 4x5",
	Examples: []string{"cram 2x4", "cram ..#/.../#..", "cram 5x1", "cram .#/#."},
	Read:     readCram,
}

func readCram(word string, r *scan.Reader) (Reading, error) {
	if word != wordCram {
		return Reading{}, nil
	}
	skipLeadIn(r)
	if first := r.Peek(0); first.Kind != scan.Numeral {
		// Dots alone may only end a sentence.
		if punctuation := first.Text != "#" && (first.Text == "." || !first.Spaced); !inMask(first) || punctuation && !maskGoesOn(r, 1) {
			return Reading{Name: word, Rule: cramGrid{}}, nil
		}
		return readMask(r)
	}
	sides, _, text, err := readGridNumbers(r)
	if err != nil {
		return Reading{}, err
	}
	if len(sides) != 2 {
		return Reading{}, &scan.Error{Problem: scan.NotAGrid, Text: text}
	}
	if err := checkSides(sides[0], sides[1], text); err != nil {
		return Reading{}, err
	}
	return gridReading(cramGrid{int(sides[1]), strings.Repeat(".", int(sides[0]*sides[1]))}.board()), nil
}

func inMask(t scan.Token) bool { return t.Kind != scan.End && strings.Trim(t.Text, ".#") == "" }

// maskGoesOn reports whether the token at an offset holds squares, or ends a row before more of them.
func maskGoesOn(r *scan.Reader, offset int) bool {
	t := r.Peek(offset)
	return inMask(t) || t.Text == "/" || t.Is("|", "\n") && inMask(r.Peek(offset+1))
}

// readMask reads rows such as "..#/...". Spaces mean nothing, so without a slash they may be meant as one.
func readMask(r *scan.Reader) (Reading, error) {
	length := 0
	for maskGoesOn(r, length) {
		length++
	}
	mask := r.Ahead(length)
	var marks strings.Builder
	for t := mask.Next(); t.Kind != scan.End; t = mask.Next() {
		if !inMask(t) {
			t.Text = "/"
		}
		marks.WriteString(t.Text)
	}
	rows := strings.FieldsFunc(marks.String(), func(mark rune) bool { return mark == '/' })
	uneven := slices.ContainsFunc(rows, func(row string) bool { return len(row) != len(rows[0]) })
	if uneven || len(rows) == 1 && strings.Contains(mask.Text, " ") {
		return Reading{}, &scan.Error{Problem: scan.UnevenMask, Text: mask.Text}
	}
	if err := checkSides(int64(len(rows)), int64(len(rows[0])), mask.Text); err != nil {
		return Reading{}, err
	}
	return gridReading(cramGrid{len(rows[0]), strings.Join(rows, "")}.board()), nil
}

// A cramGrid is a board of Cram. Covered squares stay in it, so that every square keeps its name.
// A move covers two squares, which it numbers row by row from 1.
type cramGrid struct {
	columns int
	marks   string // row after row
}

func (g cramGrid) board() Board { return Board{int64(strings.Count(g.marks, ".")), g} }
func (g cramGrid) rows() int    { return len(g.marks) / max(g.columns, 1) }

func (cramGrid) Kind() Kind              { return Cram }
func (cramGrid) String() string          { return wordCram }
func (g cramGrid) Holds(size int64) bool { return g.marks != "" && size == g.board().Size }
func (cramGrid) Tame() bool              { return false }

func (g cramGrid) MatchLimits() []MatchLimit {
	return []MatchLimit{{FreeSquares, g.board().Size, cram.MatchSquares}}
}

func (g cramGrid) Grid() (rows, columns int, free [][]bool) {
	all := make([]bool, len(g.marks))
	for i := range all {
		all[i] = g.marks[i] == freeMark
	}
	return g.rows(), g.columns, slices.Collect(slices.Chunk(all, max(g.columns, 1)))
}

func (g cramGrid) Write(b Board) string {
	if int(b.Size) == len(g.marks) {
		return fmt.Sprintf("%s %dx%d", wordCram, g.rows(), g.columns)
	}
	rows := make([]string, g.rows())
	for i := range rows {
		rows[i] = g.marks[i*g.columns:][:g.columns]
	}
	return wordCram + " " + strings.Join(rows, "/")
}

func (g cramGrid) has(number int64) bool { return 1 <= number && number <= int64(len(g.marks)) }

func (g cramGrid) name(number int64) string {
	if !g.has(number) {
		return "?"
	}
	return square{(number-1)%int64(g.columns) + 1, (number-1)/int64(g.columns) + 1}.String()
}

// number is 0 for a square that is off the grid.
func (g cramGrid) number(s square) int64 {
	if s.column > int64(g.columns) || s.row < 1 || s.row > int64(g.rows()) {
		return 0
	}
	return (s.row-1)*int64(g.columns) + s.column
}

func (g cramGrid) WriteMove(m Move) string { return ":" + g.name(m.Take) + "-" + g.name(m.Leave) }

func (g cramGrid) ReadMove(r *scan.Reader) (Move, error) {
	board, squares, err := readSquares(r, 2)
	if err != nil {
		return Move{}, err
	}
	a, b := g.number(squares[0]), g.number(squares[1])
	return Move{board, min(a, b), max(a, b)}, nil
}

// EachMove yields the moves row by row, across before down.
func (g cramGrid) EachMove(_ Board, yield func(Move) bool) {
	for i := range len(g.marks) {
		if g.marks[i] != freeMark {
			continue
		}
		if right := i + 1; right%g.columns != 0 && g.marks[right] == freeMark && !yield(Move{Take: int64(i + 1), Leave: int64(right + 1)}) {
			return
		}
		if below := i + g.columns; below < len(g.marks) && g.marks[below] == freeMark && !yield(Move{Take: int64(i + 1), Leave: int64(below + 1)}) {
			return
		}
	}
}

func (g cramGrid) Check(_ Board, m Move) MoveProblem {
	switch gap, columns := m.Leave-m.Take, int64(g.columns); {
	case !g.has(m.Take) || !g.has(m.Leave):
		return NoSuchSquare
	case gap != columns && (gap != 1 || m.Take%columns == 0):
		return SquaresApart
	case g.marks[m.Take-1] != freeMark || g.marks[m.Leave-1] != freeMark:
		return CoveredSquare
	}
	return ""
}

func (g cramGrid) Play(b Board, m Move) (stays, splitOff Board) {
	marks := []byte(g.marks)
	marks[m.Take-1], marks[m.Leave-1] = coveredMark, coveredMark
	return Board{b.Size - 2, cramGrid{g.columns, string(marks)}}, Board{}
}

// survey counts the moves, and the squares that one can still cover by their colour on a chessboard.
func (g cramGrid) survey() (moves, light, dark int64) {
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
func (g cramGrid) Longest(Board) int64 {
	_, light, dark := g.survey()
	return min(light, dark)
}

func (g cramGrid) Reach(Board) (boards, moves float64) {
	count, light, dark := g.survey()
	boards = 1 // the ways to choose as many light squares as dark ones: light+dark choose dark
	for i := range dark {
		boards = boards * float64(light+i+1) / float64(i+1)
	}
	return boards, float64(count)
}

// Deal draws four rows of five, as many as there are buttons, with up to four squares covered.
func (cramGrid) Deal(_ int, rng *rand.Rand) []Board {
	marks := []byte(strings.Repeat(".", 20))
	for range 1 + rng.IntN(4) {
		marks[rng.IntN(len(marks))] = coveredMark
	}
	return []Board{cramGrid{5, string(marks)}.board()}
}

func (g cramGrid) Solve(ctx context.Context, tables *grundy.Tables, _ Board) (Values, error) {
	return &cramValues{ctx: ctx, solver: cram.New(tables.Budget, g.columns, g.marks)}, nil
}

// cramValues searches only for what it is asked.
type cramValues struct {
	failure
	ctx    context.Context // of the one question that it serves
	solver *cram.Solver
}

func (v *cramValues) Value(b Board) int64 {
	value, err := v.solver.Value(v.ctx, b.Rule.(cramGrid).marks)
	v.failed(err)
	return value
}

func (*cramValues) CountMoves(b Board) int64 {
	moves, _, _ := b.Rule.(cramGrid).survey()
	return moves
}

func (v *cramValues) AppendMoves(dst []Move, b Board, target int64) []Move {
	moves, err := v.solver.MovesTo(v.ctx, b.Rule.(cramGrid).marks, target)
	v.failed(err)
	for _, m := range moves {
		dst = append(dst, Move{Take: int64(m[0] + 1), Leave: int64(m[1] + 1)})
	}
	return dst
}
