package face

import (
	"fmt"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
)

// Cells are what a grid's squares look like, by row.
type Cells [][]string

func isFree(g game.Grid, column, row int) bool {
	return row < g.Rows && column < g.Columns && g.Free[row][column]
}

// Cells draws a board's squares, over as many rows and columns as it had before the last moves.
func (s Shown) Cells(free, gone, justGone string) Cells {
	now, before := s.Grid(), s.Before.Grid()
	rows := make(Cells, before.Rows)
	for row := range rows {
		for column := range before.Columns {
			face := gone
			if isFree(now, column, row) {
				face = free
			} else if isFree(before, column, row) {
				face = justGone
			}
			rows[row] = append(rows[row], face)
		}
	}
	return rows
}

// GridInColour heads the columns with letters that are emoji too, since nothing else has an emoji's width.
func (s Shown) GridInColour(rows Cells) []string {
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
func (s Shown) GridInText(rows Cells) []string {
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

// Square names a square of a grid by its column and row, both from 0: "c2".
func Square(column, row int) string { return string(rune('a'+column)) + words.Number(row+1) }
