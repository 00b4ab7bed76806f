package present

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy"
)

// Leaderboard prints a page of a table, and where its reader stands.
func (v Voice) Leaderboard(board referee.Leaderboard, reader match.Player) Message {
	key := "table." + string(board.Table)
	lines := []string{v.say(key+".title", nil)}
	season, how := "table.season", " "+v.say(key+".how", nil)
	if board.Season < board.Seasons {
		season, how = "table.archived", "" // nobody can get on it any more
	}
	if board.Seasons > 1 {
		lines = append(lines, small(v.say(season, with{"Season": number(board.Season)})))
	}
	for _, line := range board.Lines {
		lines = append(lines, v.tableLine(board.Table, line, reader.ID))
	}
	shown := board.Lines
	switch own := board.Own; {
	case len(board.Lines) == 0 && board.Page == 0:
		lines = append(lines, v.say("table.empty", nil)+how)
	case own == nil:
		lines = append(lines, small(v.say("table.unlisted", with{"Player": v.name(reader)})+how))
	case !slices.Contains(board.Lines, *own):
		lines = append(lines, "⋯", v.tableLine(board.Table, *own, reader.ID))
		shown = append(slices.Clip(shown), *own)
	}
	if board.Table == referee.ByRating && slices.ContainsFunc(shown, func(l referee.Line) bool { return l.Rating.Provisional }) {
		lines = append(lines, v.provisionalNote())
	}
	return Message{Text: strings.Join(lines, "\n"), Rows: v.tableControls(board)}
}

func (v Voice) tableLine(table referee.Table, line referee.Line, reader string) string {
	var figure string
	switch s := line.Standing; table {
	case referee.ByWins:
		if figure = v.count("table.wins.figure", int64(s.UnaidedWins), nil); s.Wins > s.UnaidedWins {
			figure += " " + v.say("table.wins.hinted", with{"N": number(s.Wins - s.UnaidedWins)})
		}
	case referee.ByRating:
		figure = v.count("table.rating.figure", int64(s.Sets()), with{"Rating": rating(line.Rating)})
	case referee.ByBot:
		figure = v.bestLevel(s)
	case referee.ByPuzzle:
		figure = v.count("table.puzzle.figure", int64(line.Streak), nil)
	}
	text := fmt.Sprintf("`%2d.` %s · %s", line.Rank, v.name(match.Player(line.Player)), figure)
	if line.Player.ID == reader {
		text += " ←"
	}
	return text
}

func rating(r referee.Rating) string {
	if r.Provisional {
		return number(r.Value) + "?"
	}
	return number(r.Value)
}

func (v Voice) provisionalNote() string { return small(v.say("table.rating.provisional", nil)) }

func (v Voice) bestLevel(s referee.Standing) string {
	if s.BestLevel == 0 {
		return v.say("table.bot.none", nil)
	}
	return v.count("table.bot.figure", int64(s.BestLevelWins), with{"Level": v.say("level."+strategy.Level(s.BestLevel).String(), nil)})
}

func (v Voice) tableControls(board referee.Leaderboard) []Row {
	// The present season is not named, so that an old message's buttons lead to today's tables.
	at := func(table referee.Table, season, page int) string {
		return fmt.Sprintf("%s %d %d", table, season%board.Seasons, page)
	}
	menu := &Menu{Placeholder: v.say("table.menu", nil), Action: Action{Verb: DoTable}}
	for _, table := range referee.Tables() {
		menu.Items = append(menu.Items, Item{
			Label: v.say("table."+string(table)+".name", nil), Value: at(table, board.Season, 0), Selected: table == board.Table,
		})
	}
	var row Row
	add := func(offered bool, key string, season, page int) {
		if offered {
			label := v.say("button."+key, with{"Season": number(season)})
			row.Buttons = append(row.Buttons, Button{Label: label, Action: Action{Verb: DoTable, Arg: at(board.Table, season, page)}})
		}
	}
	add(board.Page > 0, "previous", board.Season, board.Page-1)
	add(board.More, "next", board.Season, board.Page+1)
	add(board.Season > 1, "season", board.Season-1, 0)
	add(board.Season < board.Seasons, "season", board.Season+1, 0)
	if len(row.Buttons) == 0 {
		return []Row{{Menu: menu}}
	}
	return []Row{{Menu: menu}, row}
}

// ParseSpot reads the value of a leaderboard's control, or the bare name of a table. Blank is the default table.
func ParseSpot(text string) (spot referee.Spot, ok bool) {
	_, err := fmt.Sscan(cmp.Or(text, string(referee.ByWins))+" 0 0", &spot.Table, &spot.Season, &spot.Page)
	return spot, err == nil && slices.Contains(referee.Tables(), spot.Table)
}
