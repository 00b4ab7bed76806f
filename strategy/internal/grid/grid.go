// Package grid is what the games on squares share: the notation of a grid and of a square, and a canonical form.
package grid

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/numeral"
	"github.com/nimbot/nimbot/strategy/internal/scan"
)

// MaxSide is the most rows, and the most columns, that a grid can have.
const MaxSide = 100

// A Square is a place on a grid, counted from 1.
type Square struct{ Column, Row int64 }

// String returns a name such as "c2".
func (s Square) String() string { return columnName(s.Column) + numeral.Decimal(s.Row) }

// columnName names a column, counted from 1, as a spreadsheet does: a to z, then aa.
func columnName(column int64) (name string) {
	for ; column > 0; column = (column - 1) / 26 {
		name = string(rune('a'+(column-1)%26)) + name
	}
	return name
}

// ReadSquares reads the whole text of a move that names a board and then a number of squares.
func ReadSquares(r *scan.Reader, count int) (board int, squares []Square, err error) {
	board = int(r.Next().Text[0] - 'a')
	// A column e joins two rows into one numeral, as in "d2e2" or "d2,e2", so the text is cut afresh.
	var text strings.Builder
	for t := r.Next(); t.Kind != scan.End; t = r.Next() {
		switch {
		case t.Kind == scan.Stray:
			return 0, nil, game.Unreadable(r)
		case t.Is("and", "to", "eat", "bite", "cover"):
		case t.Kind == scan.Word, t.Kind == scan.Numeral:
			text.WriteString(" " + t.Text)
		}
	}
	rest := text.String()
	for range count {
		found := squarePattern.FindStringSubmatch(rest)
		if found == nil {
			return 0, nil, game.Unreadable(r)
		}
		var s Square
		for _, letter := range found[1] {
			s.Column = 26*s.Column + int64(letter-'a') + 1
		}
		s.Row, _ = strconv.ParseInt(found[2], 10, 64) // the pattern allows three digits
		squares, rest = append(squares, s), rest[len(found[0]):]
	}
	if rest != "" {
		return 0, nil, game.Unreadable(r)
	}
	return board, squares, nil
}

var squarePattern = regexp.MustCompile(`^ ?([a-z]{1,2}) ?(\d{1,3})`)

// SkipLeadIn passes what people put between a game's name and its grid, such as "on a board of size".
func SkipLeadIn(r *scan.Reader) {
	start := r.Offset()
	for r.Peek(0).Is(":", "(", "[", "{", "=", ",", `"`, "a", "the", "in", "game", "of", "size", "heap", "heaps") {
		r.Next()
	}
	if r.Peek(0).Kind != scan.Numeral && !InMask(r.Peek(0)) {
		r.Rewind(start)
	}
}

// RectangleLength counts the tokens of the "4x5" that comes next, or returns 0.
func RectangleLength(r *scan.Reader) int {
	hyphen := 0 // as in "3-by-8"
	if r.Peek(1).Text == "-" && r.Peek(3).Text == "-" {
		hyphen = 1
	}
	times := r.Peek(1+hyphen).Is("x", "×", "✕", "✖", "⨯", "*", "by", "times", "razy", "krat") || r.Peek(1+hyphen).Typed == "na"
	if r.Peek(0).Kind != scan.Numeral || !times || r.Peek(2+2*hyphen).Kind != scan.Numeral {
		return 0
	}
	return 3 + 2*hyphen
}

// ReadNumbers reads a rectangle's rows and columns, or else a list of numbers. The text is what was read.
func ReadNumbers(r *scan.Reader) (numbers []int64, rectangle bool, text string, err error) {
	length := RectangleLength(r)
	if rectangle = length > 0; !rectangle {
		for r.Peek(length).Kind == scan.Numeral || r.Peek(length).Is(",", "and") && r.Peek(length+1).Kind == scan.Numeral {
			length++
		}
	}
	list := r.Ahead(length)
	for t := list.Next(); t.Kind != scan.End; t = list.Next() {
		if t.Kind == scan.Numeral {
			some, err := numeral.Read(t.Text, numeral.CommaLists)
			if err != nil {
				return nil, false, "", err
			}
			numbers = append(numbers, some...)
		}
	}
	// "4 rows" is no row of four.
	if rectangle && len(numbers) != 2 || !rectangle && r.Peek(0).Is("heap", "heaps") {
		return nil, false, "", &game.SyntaxError{Fault: game.NotAGrid, Text: list.Text}
	}
	return numbers, rectangle, list.Text, nil
}

// CheckSides refuses a grid that has no squares, or too many.
func CheckSides(rows, columns int64, text string) error {
	if min(rows, columns) < 1 || max(rows, columns) > MaxSide {
		return &game.SyntaxError{Fault: game.GridSide, Text: text, Limit: MaxSide}
	}
	return nil
}

// InMask reports whether a token is free squares and covered ones: dots and hashes.
func InMask(t scan.Token) bool { return t.Kind != scan.End && strings.Trim(t.Text, ".#") == "" }

// Canonical lists a grid's free squares, moved to the corner, in the least of its eight turns and mirror images.
func Canonical(g game.Grid) string {
	var xs, ys []int
	for y, row := range g.Free {
		for x, free := range row {
			if free {
				xs, ys = append(xs, x), append(ys, y)
			}
		}
	}
	var images []string
	for range 4 {
		for i := range xs { // a quarter turn
			xs[i], ys[i] = ys[i], -xs[i]
		}
		images = append(images, listed(xs, ys), listed(ys, xs))
	}
	return slices.Min(images)
}

func listed(xs, ys []int) string {
	left, top := slices.Min(xs), slices.Min(ys)
	cells := make([]int, len(xs))
	for i := range cells {
		cells[i] = (ys[i]-top)<<16 | (xs[i] - left)
	}
	slices.Sort(cells)
	return fmt.Sprint(cells)
}
