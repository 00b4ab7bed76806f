package choose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nimbot/nimbot/bot/internal/position"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

const (
	mostListed  = 4 * ui.MaxButtons // the fifth row is for Never mind or Next
	longestGame = 40
	longestName = 32 // on a button
)

// A Question asks which match is meant.
type Question struct {
	Text   string
	Style  ui.Style
	Action func(*referee.Match) ui.Action // of each match's button
}

// Ask answers with a private question. Nothing happens until one of its buttons is pressed.
func (c Candidates) Ask(q Question) serve.Reply {
	v := book.For(c.request.Voice)
	text, _ := c.lines(q.Text, 0, mostListed)
	// A match whose line does not fit still gets its button.
	rows := c.buttons(q, 0, min(len(c.Matches), mostListed))
	rows = append(rows, ui.Buttons(v.Button("never_mind", ui.Quiet, ui.Action{Verb: ui.Nothing})))
	return serve.Private(ui.Message{Text: text, Rows: rows})
}

// Page lists as many matches as fit a message below what is above them, from an index on.
// If more follow, a button with the verb next carries their index.
func (c Candidates) Page(above ui.Message, q Question, from int, next ui.Verb) ui.Message {
	if from < 0 || from >= len(c.Matches) {
		from = 0
	}
	text, to := c.lines(ui.Paragraphs(above.Text, q.Text), from, mostListed-len(above.Rows)*ui.MaxButtons)
	rows := slices.Concat(above.Rows, c.buttons(q, from, to))
	if to < len(c.Matches) {
		rows = append(rows, ui.Buttons(c.request.Voice.Button("next", ui.Quiet, ui.Action{Verb: next, Arg: words.Number(to)})))
	}
	return ui.Message{Text: text, Rows: rows}
}

// lines adds up to most matches to a text while they fit, and returns the index of the first that it left out.
func (c Candidates) lines(text string, from, most int) (_ string, to int) {
	for to = from; to < min(len(c.Matches), from+most); to++ {
		longer := text + "\n" + c.line(to)
		if ui.Length(longer) > ui.MaxText {
			break
		}
		text = longer
	}
	return text, to
}

func (c Candidates) line(i int) string {
	v, m := book.For(c.request.Voice), c.Matches[i]
	key, deadline := "games.move", "games.due"
	if m.Status == match.Pending {
		key = "games.answer"
	}
	shown := m.Terms.Setup.String()
	if m.AwaitsHost() {
		key = "games.ready"
	} else if m.Game() != nil && !m.Deciding() {
		shown = m.Game().Position.String()
	}
	if !m.LostByDeadline() {
		deadline = "games.expires"
	}
	if c.waits(m) && c.player == c.request.Player.ID {
		key += "_yours"
	} else if c.waits(m) { // an admin is looking
		key += "_other"
	}
	parts := []string{"**" + words.Number(i+1) + ". " + c.opponent(m, v.Name) + "**", ui.Code(ui.Clip(shown, longestGame)), v.Say(key, nil)}
	if channel := cmp.Or(m.Board.Channel, m.Place.Channel); channel != "" && !c.IsHere(m) {
		parts = append(parts, ui.Channel(channel))
	}
	if m.Held { // its clock has not started
		deadline = "refusal.board_coming"
	}
	return strings.Join(parts, " · ") + "\n" + ui.Small(v.Say(deadline, words.With{"When": ui.Relative(m.Deadline), "Time": words.Deadline(m)}))
}

func (c Candidates) opponent(m *referee.Match, name func(match.Player) string) string {
	if p := m.Players[m.Seat(c.player).Other()]; p.ID != "" {
		return name(p)
	}
	return book.For(c.request.Voice).Say("games.anyone", nil)
}

func (c Candidates) buttons(q Question, from, to int) (rows []ui.Row) {
	var buttons []ui.Button
	for i, m := range c.Matches[from:to] {
		name := ui.Clip(ui.Printable(c.opponent(m, c.request.Voice.PlainName)), longestName)
		buttons = append(buttons, ui.Button{Label: words.Number(from+i+1) + ". " + name, Style: q.Style, Action: q.Action(m)})
	}
	for row := range slices.Chunk(buttons, ui.MaxButtons) {
		rows = append(rows, ui.Buttons(row...))
	}
	return rows
}

// Ending says that a match is over, and how it ended.
func Ending(v words.Voice, m *referee.Match) string {
	v = book.For(v)
	if m.Status == match.Cancelled && m.Game() == nil {
		return v.Cancellation(m)
	}
	text := v.Say("games.ended", v.Players(m)) + "\n"
	switch {
	case m.Status == match.Cancelled:
		return text + v.Cancellation(m)
	case m.Terms.IsSet():
		score := m.Score()
		text += v.Say("games.score", words.With{"Score": words.Number(score[match.Host]) + "–" + words.Number(score[match.Guest])}) + " "
	}
	if m.Decider != nil {
		return text + position.Decider(v, m)
	}
	return text + v.Result(m, m.Game())
}
