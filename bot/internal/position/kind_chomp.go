package position

import (
	"github.com/nimbot/nimbot/bot/internal/ui"
	chompgame "github.com/nimbot/nimbot/strategy/games/chomp"
)

type chomp struct{}

const poison = "💀"

func (chomp) inColour(s shown) []string {
	return gridInColour(s, faces{free: "🟫", justGone: "❌", a1: poison})
}

func (chomp) inText(s shown) []string {
	lines := gridInText(s, faces{free: "●", gone: " ", justGone: "×", a1: "!"})
	return append(lines, "! = "+s.Say("kind.chomp.poison", nil))
}

func (chomp) squares(s shown, move ui.Action) (rows []ui.Row) {
	for row, length := range s.Board.Rule.(chompgame.Bar).Rows() {
		var buttons []ui.Button
		for column := range int(length) {
			buttons = append(buttons, s.square(column, row, move))
		}
		if len(buttons) > 0 {
			rows = append(rows, ui.Buttons(buttons...))
		}
	}
	a1 := &rows[0].Buttons[0]
	if a1.Disabled = true; s.look.Plain {
		a1.Label += " " + s.Say("kind.chomp.poison", nil)
	} else {
		a1.Label = poison
	}
	return rows
}
