package face

import (
	"fmt"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
)

// SquareLooks are what a grid's squares look like. Without a Corner of its own, a1 looks like any other.
type SquareLooks struct{ Free, Gone, JustGone, Corner string }

func isFree(g game.Grid, column, row int) bool {
	return row < g.Rows && column < g.Columns && g.Free[row][column]
}

// cells draws a board's squares by row, over as many rows and columns as it had before the last moves.
func (f SquareLooks) cells(s Shown) [][]string {
	now, before := s.Grid(), s.Before.Grid()
	rows := make([][]string, before.Rows)
	for row := range rows {
		for column := range before.Columns {
			face := f.Gone
			if isFree(now, column, row) {
				face = f.Free
			} else if isFree(before, column, row) {
				face = f.JustGone
			}
			rows[row] = append(rows[row], face)
		}
	}
	if f.Corner != "" {
		rows[0][0] = f.Corner
	}
	return rows
}

// GridInColour heads the columns with letters that are emoji too, since nothing else has an emoji's width.
func (s Shown) GridInColour(f SquareLooks) []string {
	rows := f.cells(s)
	if len(rows[0]) > EmojiPerLine {
		return nil
	}
	width := len(words.Number(len(rows)))
	var letters []string
	for column := range rows[0] {
		letters = append(letters, string(rune('🇦'+column)))
	}
	lines := []string{Fixed(fmt.Sprintf("%*s", width, s.Letter)) + " " + strings.Join(letters, "\u200b")} // or two would make a flag
	for i, row := range rows {
		lines = append(lines, Fixed(fmt.Sprintf("%*d", width, i+1))+" "+strings.Join(row, ""))
	}
	return lines
}

// GridInText heads the columns with letters, and numbers the rows.
func (s Shown) GridInText(f SquareLooks) []string {
	rows := f.cells(s)
	width, gap := len(words.Number(len(rows))), " "
	if width+2*len(rows[0]) > TextColumns {
		gap = ""
	}
	var letters []string
	for column := range rows[0] {
		letters = append(letters, Square(column, 0)[:1])
	}
	lines := []string{fmt.Sprintf("%*s %s", width, s.Letter, strings.Join(letters, gap))}
	for i, row := range rows {
		lines = append(lines, strings.TrimRight(fmt.Sprintf("%*d %s", width, i+1, strings.Join(row, gap)), " "))
	}
	return lines
}

// Square is a button that names a square, and in a sum its board.
func (s Shown) Square(column, row int, action ui.Action) ui.Button {
	label := Square(column, row)
	action.Arg = s.Letter + ":" + label
	switch {
	case s.Position.Len() == 1:
	case s.Look.Plain:
		label = s.Letter + " " + label
	default:
		label = action.Arg
	}
	return ui.Button{Label: label, Action: action}
}

// Square names a square of a grid by its column and row, both from 0: "c2".
func Square(column, row int) string { return string(rune('a'+column)) + words.Number(row+1) }

// Row names a row of a grid, from 1.
func Row(v words.Voice, row int64) string {
	return v.Say("kinds.row", words.With{"Row": words.Number(row)})
}
