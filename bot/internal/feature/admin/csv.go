package admin

import (
	"strconv"
	"time"

	"github.com/nimbot/nimbot/bot/internal/spreadsheet"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee/archive"
	"github.com/nimbot/nimbot/referee/match"
)

func columns() []string {
	return []string{
		"ended_utc", "season", "match", "game", "rated", "position", "winner", "loser", "reason",
		"winner_started", "moves", "winner_hints", "loser_hints", "winner_id", "loser_id", "counted",
	}
}

func row(v words.Voice, r archive.Result) []string {
	g := &r.Match.Games[r.Game]
	winner, loser := r.Match.Players[g.Winner], r.Match.Players[g.Winner.Other()]
	return []string{
		g.Ended.UTC().Format(time.DateTime), words.Number(r.Season), spreadsheet.Text(r.Match.ID), words.Number(r.Game + 1),
		strconv.FormatBool(r.Match.WasRated()), spreadsheet.Text(ui.Clip(g.Start.String(), 500)),
		spreadsheet.Text(v.FullName(winner)), spreadsheet.Text(v.FullName(loser)), string(g.Reason),
		strconv.FormatBool(g.First == g.Winner), words.Number(len(g.Plies)),
		words.Number(g.Hints[g.Winner]), words.Number(g.Hints[g.Winner.Other()]), spreadsheet.Text(csvID(winner)), spreadsheet.Text(csvID(loser)),
		strconv.FormatBool(r.Match.AgainstBot() || r.Match.Rulings[r.Game].Counted()),
	}
}

func csvID(p match.Player) string {
	if p.IsForgotten() {
		return ""
	}
	return p.ID
}
