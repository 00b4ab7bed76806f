package present

import (
	"strings"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

// longestNotation is the longest position that a board prints in its footnote.
const longestNotation = 200

// Board draws the whole public message of a match, at any stage.
func (v Voice) Board(m *referee.Match) Message {
	switch {
	case m.Status == match.Pending:
		return v.challenge(m)
	case m.Game() == nil:
		return Message{Text: v.cancellation(m)}
	case isSet(m, match.Finished):
		return Message{Text: v.setResult(m), Rows: v.controls(m)}
	}
	g := m.Game()
	lines := []string{v.headline(m)}
	if isSet(m, match.Live) {
		lines = []string{v.setProgress(m), v.headline(m)}
	}
	if g.Position.Tokens() > 0 {
		lines = append(lines, v.tokens(g.Position))
	}
	lines = append(lines, v.lastMoves(m)...)
	if !m.Over() {
		lines = append(lines, v.rules(g.Position))
	}
	lines = append(lines, v.footnote(m))
	return Message{Text: strings.Join(lines, "\n"), Rows: v.controls(m)}
}

func (v Voice) headline(m *referee.Match) string {
	g := m.Game()
	switch m.Status {
	case match.Cancelled:
		return v.cancellation(m)
	case match.Finished:
		return v.result(m, g)
	}
	values := with{"Player": mention(m.Players[g.ToMove()].ID), "When": relative(m.Deadline)}
	if m.Terms.Clock == 0 {
		return v.say("board.turn", values)
	}
	return v.say("board.turn_clock", values)
}

// result names the winner of a game and the reason.
func (v Voice) result(m *referee.Match, g *match.Game) string {
	key := "result." + string(g.Reason)
	if g.Reason == match.NoMove && g.Position.Misere() {
		key = "result.misere"
	}
	return v.say(key, with{"Winner": v.name(m.Players[g.Winner]), "Loser": v.name(m.Players[g.Winner.Other()])})
}

func (v Voice) cancellation(m *referee.Match) string {
	return v.say("cancelled."+string(m.Cause), v.names(m))
}

// lastMoves tells the last move, and against the bot also the one that it answered.
func (v Voice) lastMoves(m *referee.Match) (lines []string) {
	g := m.Game()
	from := len(g.Plies) - 1
	if m.AgainstBot() && g.ToMove() == match.Host {
		from--
	}
	for i := max(from, 0); i < len(g.Plies); i++ {
		values := moveValues(g.Plies[i].Move, g.Plies[i].From)
		values["Player"] = v.name(m.Players[g.Mover(i)])
		lines = append(lines, v.say("board.took"+manner(g.Plies[i].Move), values))
	}
	return lines
}

// players names the players, their hints and the match.
func (v Voice) players(m *referee.Match) string {
	g := m.Game()
	var players [2]string
	for seat, p := range m.Players {
		players[seat] = v.name(p)
		if hints := g.Hints[seat]; hints > 0 {
			players[seat] = v.count("board.hinted", int64(hints), with{"Player": players[seat]})
		}
	}
	return small(v.say("board.footnote", with{"Host": players[match.Host], "Guest": players[match.Guest], "Match": m.ID}))
}

// footnote adds the position, as it can be typed, to the players.
func (v Voice) footnote(m *referee.Match) string {
	g, note := m.Game(), v.players(m)
	key, position := "board.now", g.Position
	if m.Over() {
		key, position = "board.began", g.Start
	}
	if notation := position.String(); len(notation) <= longestNotation {
		note += "\n" + small(v.say(key, with{"Position": code(notation)})) // a line of its own, or a phone breaks it in two
	}
	return note
}

func (v Voice) controls(m *referee.Match) []Row {
	switch m.Status {
	case match.Cancelled:
		return nil
	case match.Finished:
		review := Action{Verb: DoReview, Match: m.ID}
		return []Row{buttons(v.button("rematch", Main, on(m, DoRematch)), v.button("review", Quiet, review))}
	}
	others := []Button{v.button("hint", Quiet, on(m, DoHint)), v.button("resign", Quiet, on(m, DoAskResign))}
	if m.Terms.Rated {
		others = others[1:]
	}
	rows, fit := v.moveControls(m.Game().Position, on(m, DoMove))
	if !fit {
		others = append([]Button{v.button("move", Main, on(m, DoAskMove))}, others...)
	}
	return append(rows, buttons(others...))
}

// on returns an action on the present turn of a match.
func on(m *referee.Match, verb Verb) Action { return Action{Verb: verb, Match: m.ID, Turn: m.Turn()} }

// name prints a player's stored name, which shows even to a reader whose Discord has not met them.
func (v Voice) name(p match.Player) string {
	p.Name = escape(p.Name)
	return v.plainName(p)
}

func (v Voice) plainName(p match.Player) string {
	if p.IsForgotten() {
		return v.say("player.forgotten", nil)
	}
	if level, isBot := p.Level(); isBot {
		return v.say("player.bot", with{"Level": v.say("level."+level.String(), nil)})
	}
	return p.Name
}

func (v Voice) names(m *referee.Match) with {
	return with{"Host": v.name(m.Players[match.Host]), "Guest": v.name(m.Players[match.Guest]), "Match": m.ID}
}
