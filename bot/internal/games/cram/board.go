package cram

import (
	"slices"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	rules "github.com/nimbot/nimbot/strategy/games/cram"
)

func inColour(s face.Shown) []string {
	return s.GridInColour(face.SquareLooks{Free: "🟨", Gone: "⬛", JustGone: "❌"})
}

func inText(s face.Shown) []string {
	return s.GridInText(face.SquareLooks{Free: ".", Gone: "#", JustGone: "×"})
}

// squares leaves out the rows and columns at the edges that have no move, so a large board comes to fit.
// A first tap picks a square. Its neighbours then make the move, and any other square is picked instead.
func squares(s face.Shown, play ui.Action) (rows []ui.Row) {
	if s.Look.Pick == "" {
		return nil
	}
	pick, columns := play, s.Grid().Columns
	pick.Verb = s.Look.Pick
	button := func(square int) ui.Button { return s.Square(square%columns, square/columns, pick) }

	playable, completes := map[int]bool{}, map[int]game.Move{}
	var usedRows, usedColumns []int
	for m := range s.Position.Moves() {
		if m.Board != s.Index {
			continue
		}
		ends := [2]int{int(rules.MoveOf(m).First - 1), int(rules.MoveOf(m).Second - 1)}
		for i, square := range ends {
			playable[square] = true
			usedRows, usedColumns = append(usedRows, square/columns), append(usedColumns, square%columns)
			if button(square).Action.Arg == s.Look.Picked {
				completes[ends[1-i]] = m
			}
		}
	}

	for row := slices.Min(usedRows); row <= slices.Max(usedRows); row++ {
		var buttons []ui.Button
		for column := slices.Min(usedColumns); column <= slices.Max(usedColumns); column++ {
			square := row*columns + column
			b := button(square)
			switch m, neighbour := completes[square]; {
			case !playable[square]:
				b.Disabled = true
			case neighbour:
				b.Style, b.Action = ui.Main, play
				if b.Action.Arg = s.Position.FormatMove(m); s.Look.Plain {
					b.Label = spokenMove(s, m)
				}
			case b.Action.Arg == s.Look.Picked:
				if b.Style, b.Action.Arg = ui.Yes, ""; s.Look.Plain {
					b.Label = s.Say("game.undo", words.With{"Square": b.Label})
				}
			}
			buttons = append(buttons, b)
		}
		rows = append(rows, ui.Buttons(buttons...))
	}
	return rows
}

func spokenMove(s face.Shown, m game.Move) string {
	_, values := move(s.Board, m)
	values["Board"] = s.Letter
	return face.Spoken(s.Say("game.move", values))
}
