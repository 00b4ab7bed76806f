package present

import (
	"strings"

	"github.com/nimbot/nimbot/referee"
)

// Leaderboard prints the table of wins, with the reader's own line marked.
func (v Voice) Leaderboard(lines []referee.Ranked, reader string) Message {
	text := []string{v.say("table.wins.title", nil)}
	for _, line := range lines {
		row := v.count("table.wins.row", int64(line.UnaidedWins), with{"Rank": number(line.Rank), "Player": escape(line.Player.Name)})
		if line.Player.ID == reader {
			row += " ◀"
		}
		text = append(text, row)
	}
	if len(lines) == 0 {
		text = append(text, v.say("table.wins.empty", nil))
	}
	return Message{Text: strings.Join(text, "\n")}
}
