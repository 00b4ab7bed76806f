package position

import (
	"slices"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/strategy/game"
	cramgame "github.com/nimbot/nimbot/strategy/games/cram"
)

type cram struct{}

func (cram) inColour(s shown) []string {
	return gridInColour(s, faces{free: "🟨", gone: "⬛", justGone: "❌"})
}

func (cram) inText(s shown) []string {
	return gridInText(s, faces{free: ".", gone: "#", justGone: "×"})
}

// squares leaves out the rows and columns at the edges that have no move, so a large board comes to fit.
// A first tap picks a square. Its neighbours then make the move, and any other square is picked instead.
func (cram) squares(s shown, move ui.Action) (rows []ui.Row) {
	if s.look.Pick == "" {
		return nil
	}
	pick, columns := move, s.Grid().Columns
	pick.Verb = s.look.Pick
	button := func(square int) ui.Button { return s.square(square%columns, square/columns, pick) }

	playable, completes := map[int]bool{}, map[int]game.Move{}
	var usedRows, usedColumns []int
	for m := range s.position.Moves() {
		if m.Board != s.index {
			continue
		}
		ends := [2]int{int(cramgame.MoveOf(m).First - 1), int(cramgame.MoveOf(m).Second - 1)}
		for i, square := range ends {
			playable[square] = true
			usedRows, usedColumns = append(usedRows, square/columns), append(usedColumns, square%columns)
			if button(square).Action.Arg == s.look.Picked {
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
				b.Style, b.Action = ui.Main, move
				if b.Action.Arg = s.position.FormatMove(m); s.look.Plain {
					b.Label = spoken(s.Voice, s.position, m)
				}
			case b.Action.Arg == s.look.Picked:
				if b.Style, b.Action.Arg = ui.Yes, ""; s.look.Plain {
					b.Label = s.Say("kind.cram.undo", words.With{"Square": b.Label})
				}
			}
			buttons = append(buttons, b)
		}
		rows = append(rows, ui.Buttons(buttons...))
	}
	return rows
}
