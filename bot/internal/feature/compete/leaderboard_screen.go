package compete

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/tables"
	"github.com/nimbot/nimbot/strategy"
)

// Leaderboard prints a page of a table, and where its reader stands.
func Leaderboard(v words.Voice, board tables.Leaderboard, reader match.Player) ui.Message {
	key := "table." + string(board.Table)
	lines := []string{v.Say(key+".title", nil)}
	season, how := "table.season", " "+v.Say(key+".how", nil)
	if board.Season < board.Seasons {
		season, how = "table.archived", "" // nobody can get on it any more
	}
	if board.Seasons > 1 {
		lines = append(lines, ui.Small(v.Say(season, words.With{"Season": words.Number(board.Season)})))
	}
	for _, line := range board.Lines {
		lines = append(lines, tableLine(v, board.Table, line, reader.ID))
	}
	shown := board.Lines
	switch own := board.Own; {
	case board.Excluded:
		if len(board.Lines) == 0 && board.Page == 0 {
			lines = append(lines, v.Say("table.empty", nil))
		}
		lines = append(lines, ui.Small(v.Say("exclusion.reader", words.With{"Player": v.Name(reader)})))
	case len(board.Lines) == 0 && board.Page == 0:
		lines = append(lines, v.Say("table.empty", nil)+how)
	case own == nil:
		lines = append(lines, ui.Small(v.Say("table.unlisted", words.With{"Player": v.Name(reader)})+how))
	case !slices.Contains(board.Lines, *own):
		lines = append(lines, "⋯", tableLine(v, board.Table, *own, reader.ID))
		shown = append(slices.Clip(shown), *own)
	}
	if board.Table == tables.ByRating && slices.ContainsFunc(shown, func(l tables.Line) bool { return l.Rating.Provisional }) {
		lines = append(lines, v.ProvisionalNote())
	}
	return ui.Message{Text: strings.Join(lines, "\n"), Rows: tableControls(v, board)}
}

func tableLine(v words.Voice, table tables.Table, line tables.Line, reader string) string {
	var figure string
	switch s := line.Standing; table {
	case tables.ByWins:
		if figure = v.Count("table.wins.figure", int64(s.UnaidedWins), nil); s.Wins > s.UnaidedWins {
			figure += " " + v.Say("table.wins.hinted", words.With{"N": words.Number(s.Wins - s.UnaidedWins)})
		}
	case tables.ByRating:
		figure = v.Count("table.rating.figure", int64(s.Sets()), words.With{"Rating": words.Rating(line.Rating)})
	case tables.ByBot:
		figure = bestLevel(v, s)
	case tables.ByCourse:
		figure = v.Count("table.course.figure", int64(s.Lessons), nil)
	case tables.ByStars:
		figure = "⭐ **" + words.Number(tables.AllStars(s)) + "**"
	case tables.ByPuzzle:
		if figure = v.Count("table.puzzle.figure", int64(line.Streak), nil); line.Points > 0 {
			figure += " · " + v.Say("table.puzzle.points", words.With{"Points": words.Number(line.Points)})
		}
	case tables.ByRush:
		figure = "⚡ **" + words.Number(s.Rush) + "**"
	}
	text := fmt.Sprintf("`%2d.` %s · %s", line.Rank, v.Name(match.Player(line.Player)), figure)
	if line.Player.ID == reader {
		text += " ←"
	}
	return text
}

func bestLevel(v words.Voice, s tables.Standing) string {
	if s.BestLevel == 0 {
		return v.Say("table.bot.none", nil)
	}
	return v.Count("table.bot.figure", int64(s.BestLevelWins), words.With{"Level": v.Say("level."+strategy.Level(s.BestLevel).String(), nil)})
}

func tableControls(v words.Voice, board tables.Leaderboard) []ui.Row {
	// The present season is not named, so that an old message's buttons lead to today's tables.
	at := func(table tables.Table, season, page int) string {
		return fmt.Sprintf("%s %d %d", table, season%board.Seasons, page)
	}
	menu := &ui.Menu{Placeholder: v.Say("table.menu", nil), Action: ui.Action{Verb: doTable}}
	for _, table := range tables.All() {
		menu.Items = append(menu.Items, ui.Item{
			Label: v.Say("table."+string(table)+".name", nil), Value: at(table, board.Season, 0), Selected: table == board.Table,
		})
	}
	var row ui.Row
	add := func(offered bool, key string, season, page int) {
		if offered {
			label := v.Say("button."+key, words.With{"Season": words.Number(season)})
			row.Buttons = append(row.Buttons, ui.Button{Label: label, Action: ui.Action{Verb: doTable, Arg: at(board.Table, season, page)}})
		}
	}
	add(board.Page > 0, "previous", board.Season, board.Page-1)
	add(board.More, "next", board.Season, board.Page+1)
	add(board.Season > 1, "season", board.Season-1, 0)
	add(board.Season < board.Seasons, "season", board.Season+1, 0)
	if len(row.Buttons) == 0 {
		return []ui.Row{{Menu: menu}}
	}
	return []ui.Row{{Menu: menu}, row}
}

// ParseSpot reads the value of a leaderboard's control, or the bare name of a table. Blank is the default table.
func ParseSpot(text string) (spot tables.Spot, ok bool) {
	_, err := fmt.Sscan(cmp.Or(text, string(tables.ByWins))+" 0 0", &spot.Table, &spot.Season, &spot.Page)
	return spot, err == nil && slices.Contains(tables.All(), spot.Table)
}
