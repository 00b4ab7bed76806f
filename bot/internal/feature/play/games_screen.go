package play

import (
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee/tournament"
)

// tournamentList is the part of /nim games that lists tournaments. It has one row of controls, and leaves room for matches.
func tournamentList(v words.Voice, all []*tournament.Tournament) ui.Message {
	text := v.Say("games.tournaments", nil)
	var row ui.Row
	menu := ui.Menu{Placeholder: ui.Plain(text), Action: ui.Action{Verb: ui.Tournament}}
	for i, t := range all[:min(len(all), ui.MaxItems)] {
		name, stage := v.TournamentName(t), v.TournamentStage(t)
		menu.Items = append(menu.Items, ui.Item{Label: name, Description: stage, Value: t.Card.ID})
		if i < ui.MaxButtons {
			text += "\n🏆 " + name + " · " + stage + " · " + ui.Channel(t.Card.Place.Channel)
			row.Buttons = append(row.Buttons, ui.Button{Label: "🏆 " + name, Action: ui.Action{Verb: ui.Tournament, Match: t.Card.ID}})
		}
	}
	if more := len(all) - ui.MaxButtons; more > 0 {
		text, row = text+"\n"+v.Say("shared.and_more", words.With{"Count": words.Number(more)}), ui.Row{Menu: &menu}
	}
	return ui.Message{Text: text, Rows: []ui.Row{row}}
}
