package chomp

import (
	"strconv"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	rules "github.com/nimbot/nimbot/strategy/games/chomp"
)

const chocolate, poison = "🍫", "💀"

func cells(s face.Shown, free, gone, justGone, corner string) face.Cells {
	rows := s.Cells(free, gone, justGone)
	rows[0][0] = corner
	return rows
}

func inColour(s face.Shown) []string { return s.GridInColour(cells(s, chocolate, "", "❌", poison)) }

func inText(s face.Shown) []string {
	return append(s.GridInText(cells(s, "●", " ", "×", "!")), "! = "+s.Say("game.poison", nil))
}

// keypad makes the buttons be the squares. On a bar that is too large for that, one tap picks a row and the next a column.
func keypad(s face.Shown) face.Keypad {
	lengths := barOf(s.Board)
	bite := func(label string, column, row int) face.Tap {
		if column+row == 0 {
			return face.Tap{Label: poison}
		}
		return s.Ends(label, rules.Move{Column: int64(column + 1), Row: int64(row + 1)}.On(0))
	}
	var taps []face.Tap
	switch row, _ := strconv.Atoi(s.Picked); {
	case len(lengths) <= face.MoveRows && lengths[0] <= ui.MaxButtons:
		pad := face.Keypad{Prompt: s.Say("game.tap", nil), IsBoard: true}
		for row, squares := range s.Cells(chocolate, "", "✕") {
			for column, look := range squares[:min(len(squares), ui.MaxButtons)] {
				if look == chocolate {
					if s.Look.Plain {
						look = face.Square(column, row)
					}
					taps = append(taps, bite(look, column, row))
					taps[column].Style = ui.Quiet
				} else if look != "" {
					taps = append(taps, face.Tap{Label: look})
				}
			}
			if row < face.MoveRows {
				pad.Rows, taps = append(pad.Rows, taps), nil
			}
		}
		return pad
	case row >= 1 && row <= len(lengths):
		for column := range int(lengths[row-1]) {
			taps = append(taps, bite(face.Square(column, 0)[:1], column, row-1))
		}
		return face.Keypad{Prompt: s.Say("game.tap_column", words.With{"Row": s.Picked}), Rows: face.InRows(taps), Later: true}
	case lengths[0] > face.MostTaps:
		return face.Keypad{}
	}
	for row := range lengths {
		number := words.Number(row + 1)
		if taps = append(taps, face.Tap{Label: s.Either(number, "kinds.row", words.With{"Row": number}), Pick: number}); lengths[row]+int64(row) == 1 {
			taps[row].Pick = "" // only the poison is left in it
		}
	}
	return face.Keypad{Prompt: s.Say("game.tap_row", nil), Rows: face.InRows(taps)}
}
