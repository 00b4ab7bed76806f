package cram

import (
	"cmp"
	"slices"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	rules "github.com/nimbot/nimbot/strategy/games/cram"
)

const free, hole = "⬜", "⬛"

// ends returns the two squares of a domino, counting from 0.
func ends(m game.Move) [2]int {
	return [2]int{int(rules.MoveOf(m).First - 1), int(rules.MoveOf(m).Second - 1)}
}

// dominoes gives each a colour that none of its six neighbours has, and draws the last one round.
func dominoes(s face.Shown) face.Cells {
	square, round := []string{"🟥", "🟦", "🟩", "🟧", "🟪", "🟨", "🟫"}, []string{"🔴", "🔵", "🟢", "🟠", "🟣", "🟡", "🟤"}
	cells, columns := s.Cells(free, hole, hole), s.Grid().Columns
	colours := map[int]int{} // of the covered squares
	for i, m := range s.Look.Played {
		if m.Board != s.Index {
			continue
		}
		colour, faces := i%len(square), square
		clashes := func(end int) bool {
			return slices.ContainsFunc([]int{end - 1, end + 1, end - columns, end + columns}, func(n int) bool { return colours[n] == colour+1 })
		}
		for clashes(ends(m)[0]) || clashes(ends(m)[1]) {
			colour = (colour + 1) % len(square)
		}
		if i == len(s.Look.Played)-1 {
			faces = round
		}
		for _, end := range ends(m) {
			colours[end], cells[end/columns][end%columns] = colour+1, faces[colour]
		}
	}
	return cells
}

func inColour(s face.Shown) []string { return s.GridInColour(dominoes(s)) }
func inText(s face.Shown) []string   { return s.GridInText(s.Cells(".", "#", "×")) }

// keypad makes the buttons be the squares. A first tap picks one. Its neighbours then make the move, and any other is picked instead.
// A large board leaves out the rows and columns at its edges that have no move, and so comes to fit.
func keypad(s face.Shown) face.Keypad {
	grid, cells := s.Grid(), dominoes(s)
	taps, pad := map[int]face.Tap{}, face.Keypad{Prompt: s.Say("game.tap", nil)}
	var rows, columns []int
	for m := range s.Moves() {
		for i, square := range ends(m) {
			rows, columns = append(rows, square/grid.Columns), append(columns, square%grid.Columns)
			switch values := (words.With{"Square": name(grid, square)}); {
			case name(grid, square) == s.Picked:
				pad.Prompt, pad.Later = s.Say("game.tap_second", nil), true
				taps[square] = face.Tap{Label: s.Either("✓", "game.undo", values), Style: ui.Yes, Pick: "none"}
			case name(grid, ends(m)[1-i]) == s.Picked:
				taps[square] = s.Ends(free, m)
			case taps[square].Move == nil:
				taps[square] = face.Tap{Label: s.Either(free, "game.square", values), Pick: name(grid, square)}
			}
		}
	}
	if pad.IsBoard = grid.Rows <= face.MoveRows && grid.Columns <= ui.MaxButtons; pad.IsBoard {
		rows, columns = []int{0, grid.Rows - 1}, []int{0, grid.Columns - 1}
	}
	for row := slices.Min(rows); row <= slices.Max(rows); row++ {
		var line []face.Tap
		for column := slices.Min(columns); column <= slices.Max(columns); column++ {
			tap := cmp.Or(taps[row*grid.Columns+column], face.Tap{Label: cells[row][column]})
			if tap.Label != free && tap.Label != hole && tap.Pick == "" && !s.Look.Plain { // a domino does nothing, but would be dim if disabled
				tap.Pick = face.Square(column, row)
			}
			line = append(line, tap)
		}
		pad.Rows = append(pad.Rows, line)
	}
	return pad
}
