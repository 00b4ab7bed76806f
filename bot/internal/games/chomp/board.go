package chomp

import (
	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/ui"
	rules "github.com/nimbot/nimbot/strategy/games/chomp"
)

const poison = "💀"

func inColour(s face.Shown) []string {
	return s.GridInColour(face.SquareLooks{Free: "🟫", JustGone: "❌", Corner: poison})
}

func inText(s face.Shown) []string {
	lines := s.GridInText(face.SquareLooks{Free: "●", Gone: " ", JustGone: "×", Corner: "!"})
	return append(lines, "! = "+s.Say("game.poison", nil))
}

func squares(s face.Shown, play ui.Action) (rows []ui.Row) {
	for row, length := range s.Rule.(rules.Bar).Rows() {
		var buttons []ui.Button
		for column := range int(length) {
			buttons = append(buttons, s.Square(column, row, play))
		}
		if len(buttons) > 0 {
			rows = append(rows, ui.Buttons(buttons...))
		}
	}
	a1 := &rows[0].Buttons[0]
	if a1.Disabled = true; s.Look.Plain {
		a1.Label += " " + s.Say("game.poison", nil)
	} else {
		a1.Label = poison
	}
	return rows
}
