package play

import (
	"slices"
	"time"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"

	"github.com/nimbot/nimbot/bot/internal/position"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy/notation"
)

func challenge(v words.Voice, m *referee.Match, look face.Look) ui.Message {
	key, values := "challenge.open", v.Players(m)
	controls := []ui.Button{v.Button("accept", ui.Yes, ui.On(m, doAccept))}
	if guest := m.Players[match.Guest].ID; guest != "" {
		key, values["Guest"] = "challenge.direct", ui.Mention(guest)
		if m.RematchOf != "" {
			key = "challenge.rematch"
		}
		controls = append(controls, v.Button("decline", ui.Quiet, ui.On(m, doDecline)))
	}
	if m.AwaitsHost() {
		key, values["Host"], values["Guest"] = "challenge.awaited", ui.Mention(m.Players[match.Host].ID), v.Name(m.Players[match.Guest])
		controls[0] = v.Button("ready", ui.Yes, ui.On(m, doReady))
	}
	controls = append(controls, v.Button("cancel", ui.Quiet, ui.On(m, doWithdraw)))

	message := setup(v, m.Terms.Setup, look)
	lines := []string{
		v.Say(key, values),
		message.Text,
		starter(v, m) + " " + clock(v, m.Terms.Clock),
		ui.Small(v.Say("challenge.footnote", words.With{"When": ui.Relative(m.Deadline) + " (" + words.Deadline(m) + ")", "Match": m.ID})),
	}
	if m.Terms.Rated {
		lines = slices.Insert(lines, 1, v.Say("set.terms", nil))
	}
	message.Text, message.Rows = ui.Lines(lines...), []ui.Row{ui.Buttons(controls...)}
	return message
}

func setup(v words.Voice, s notation.Setup, look face.Look) ui.Message {
	p, given := s.Position()
	if !given {
		return ui.Message{Text: games.Deal(v, s) + " " + games.Goal(v, s.Misere())}
	}
	message := position.Draw(v, p, look)
	message.Text = ui.Lines(message.Text, position.Rules(v, p, look))
	return message
}

func starter(v words.Voice, m *referee.Match) string {
	switch first := m.Terms.First; {
	case first == match.Nobody:
		return v.Say("challenge.first_random", nil)
	case m.Players[first].ID == "":
		return v.Say("challenge.first_acceptor", nil)
	default:
		return v.Say("challenge.first", words.With{"Player": v.Name(m.Players[first])})
	}
}

func clock(v words.Voice, d time.Duration) string {
	if d == 0 {
		return v.Say("clock.unlimited", nil)
	}
	return v.Say("challenge.clock", words.With{"Clock": v.Duration(d)})
}
