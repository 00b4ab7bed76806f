package play

import (
	"slices"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"

	"github.com/nimbot/nimbot/bot/internal/position"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy/game"
)

// Board draws the whole public message of a match, at any stage.
func Board(v words.Voice, m *referee.Match) ui.Message { return picked(v, m, "") }

// picked is [Board] after the first of a move's taps.
func picked(v words.Voice, m *referee.Match, first string) ui.Message {
	v = book.For(v)
	look := face.Look{Plain: m.Plain, Pick: doPick, Picked: first}
	if g := m.Game(); g != nil {
		_, look = look.After(g.Start, g.Moves(), len(g.Plies)-firstRecent(m))
	}
	return position.Fit(look, func(look face.Look) ui.Message { return board(v, m, look) })
}

func board(v words.Voice, m *referee.Match, look face.Look) ui.Message {
	switch {
	case m.Status == match.Pending:
		return challenge(v, m, look)
	case m.Game() == nil:
		return ui.Message{Text: v.Cancellation(m)}
	case m.Deciding():
		return deciderScreen(v, m)
	case isSet(m, match.Finished) && (len(m.Games) > 1 || m.Tournament != ""):
		return ui.Message{Text: setResult(v, m), Rows: afterwards(v, m)}
	}
	g := m.Game()
	lines := []string{headline(v, m)}
	if isSet(m, match.Live) {
		lines = []string{setProgress(v, m), headline(v, m)}
	}
	if m.Status == match.Cancelled && m.Tournament != "" {
		lines = []string{roundTitle(v, m), headline(v, m)}
	}
	if isSet(m, match.Cancelled) && len(m.Games) > 1 {
		lines = append(lines, gameResult(v, m, 0))
	}
	if m.Decider != nil {
		lines = append(lines, gameResult(v, m, 1))
	}
	var controls position.Controls
	var rule string
	if !m.Over() {
		controls, rule = position.MoveControls(v, g.Position, look, ui.On(m, doMove)), games.Brief(v, g.Position)
	}
	var message ui.Message
	if g.Position.Tokens() > 0 || !face.AllSized(g.Position) {
		message = controls.Drawing(v, g.Position, look)
	}
	// The board comes last, next to its buttons.
	lines = slices.Concat(lines, lastMoves(v, m, look.Before), rulings(v, m), []string{footnote(v, m), rule, controls.Prompt, message.Text})
	message.Text, message.Rows = ui.Lines(lines...), slices.Concat(controls.Rows, otherButtons(v, m, controls))
	return message
}

func headline(v words.Voice, m *referee.Match) string {
	g := m.Game()
	switch m.Status {
	case match.Cancelled:
		return v.Cancellation(m)
	case match.Finished:
		return v.Result(m, g)
	}
	turn := v.Say("board.turn", words.With{"Player": ui.Mention(m.Players[g.ToMove()].ID), "Aim": games.HowToWin(v, g.Position)})
	switch {
	case m.AgainstBot():
		return turn
	case m.Terms.Clock == 0 && m.LostByDeadline():
		return turn + "\n" + ui.Small(v.Say("clock.unlimited_loss", words.With{"Time": words.Deadline(m)}))
	case m.Terms.Clock == 0:
		return turn + "\n" + ui.Small(v.Say("clock.unlimited_until", words.With{"Time": words.Deadline(m)}))
	}
	return turn + "\n" + ui.Small(v.Say("clock.until", words.With{"Time": words.Deadline(m), "When": ui.Relative(m.Deadline)}))
}

// firstRecent returns the index of the last move or, if that was the bot's, of the one that it answered.
func firstRecent(m *referee.Match) int {
	g := m.Game()
	from := len(g.Plies) - 1
	if m.AgainstBot() && g.ToMove() == match.Host {
		from--
	}
	return max(from, 0)
}

func lastMoves(v words.Voice, m *referee.Match, before game.Position) (lines []string) {
	g := m.Game()
	for i := firstRecent(m); i < len(g.Plies); i++ {
		lines = append(lines, games.Moved(v, v.Name(m.Players[g.Mover(i)]), before, g.Plies[i].Move))
		before, _ = before.Play(g.Plies[i].Move) // it has been played once already
	}
	return lines
}

// playersNote names the players, their hints and the match.
func playersNote(v words.Voice, m *referee.Match) string {
	g := m.Game()
	var players [2]string
	for seat, p := range m.Players {
		players[seat] = v.Name(p)
		if hints := g.Hints[seat]; hints > 0 {
			players[seat] = v.Count("board.hinted", int64(hints), words.With{"Player": players[seat]})
		}
	}
	return ui.Small(v.Say("board.footnote", words.With{"Host": players[match.Host], "Guest": players[match.Guest], "Match": m.ID}))
}

// footnote adds the position, as it can be typed, to the players. It has a line of its own, or a phone breaks it in two.
func footnote(v words.Voice, m *referee.Match) string {
	if m.Over() {
		return ui.Lines(playersNote(v, m), position.Notation(v, "board.began", m.Game().Start))
	}
	return ui.Lines(playersNote(v, m), position.Notation(v, "board.now", m.Game().Position))
}

// otherButtons returns the rows that follow those of a board's moves.
func otherButtons(v words.Voice, m *referee.Match, moves position.Controls) []ui.Row {
	if m.Over() {
		return afterwards(v, m)
	}
	row := moves.Back
	if moves.Rows == nil {
		row = append(row, v.Button("move", ui.Main, ui.On(m, doAskMove)))
	}
	if m.Tournament != "" {
		row = append(row, toTournament(v, m, ui.Quiet))
	} else if !m.Terms.LocksHelp() {
		row = append(row, v.Button("hint", ui.Quiet, ui.On(m, doHint)))
	}
	if moves.Back == nil { // a phone has room for three
		row = append(row, v.Button("rules", ui.Quiet, ui.On(m, doRules)))
	}
	return []ui.Row{ui.Buttons(append(row, v.Button("resign", ui.Quiet, ui.On(m, doAskResign)))...)}
}
