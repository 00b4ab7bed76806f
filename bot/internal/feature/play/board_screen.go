package play

import (
	"strings"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"

	"github.com/nimbot/nimbot/bot/internal/position"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy/game"
)

// longestNotation is the longest position that a board prints in its footnote.
const longestNotation = 200

// Board draws the whole public message of a match, at any stage.
func Board(v words.Voice, m *referee.Match) ui.Message { return picked(v, m, "") }

// picked is [Board] after the first of a move's two taps.
func picked(v words.Voice, m *referee.Match, first string) ui.Message {
	v = book.For(v)
	look := face.Look{Plain: m.Plain, Pick: doPickSquare, Picked: first}
	if g := m.Game(); g != nil {
		look.Before = g.Positions()[firstRecent(m)]
		for _, ply := range g.Plies[firstRecent(m):] {
			look.Last = append(look.Last, ply.Move)
		}
	}
	return position.Fit(look, func(look face.Look) ui.Message { return board(v, m, look) })
}

func board(v words.Voice, m *referee.Match, look face.Look) ui.Message {
	switch {
	case m.Status == match.Pending:
		return challenge(v, m, look)
	case m.Game() == nil:
		return ui.Message{Text: v.Cancellation(m)}
	case isSet(m, match.Finished) && (len(m.Games) > 1 || m.Tournament != ""):
		return ui.Message{Text: setResult(v, m), Rows: boardControls(v, m, look)}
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
	if g.Position.Tokens() > 0 || !face.AllSized(g.Position) {
		lines = append(lines, position.Tokens(v, g.Position, look))
		if !look.Plain { // a block of text has a margin of its own
			lines = append(lines, "")
		}
	}
	lines = append(lines, lastMoves(v, m, look.Before)...)
	if !m.Over() {
		lines = append(lines, position.HowToMove(v, g.Position, look))
	}
	if !m.Over() && len(g.Plies) < 2 { // until each player has moved
		lines = append(lines, position.TapNote(v, g.Position, look)...)
	}
	lines = append(lines, rulings(v, m)...)
	lines = append(lines, footnote(v, m))
	return ui.Message{Text: strings.Join(lines, "\n"), Rows: boardControls(v, m, look)}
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
	allowed := v.Say("clock.until", words.With{"Clock": v.Duration(m.Terms.Clock), "Time": words.Deadline(m)})
	return turn + "\n" + ui.Small(allowed+" · "+v.Say("board.due", words.With{"When": ui.Relative(m.Deadline)}))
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

// footnote adds the position, as it can be typed, to the players.
func footnote(v words.Voice, m *referee.Match) string {
	g, note := m.Game(), playersNote(v, m)
	key, position := "board.now", g.Position
	if m.Over() {
		key, position = "board.began", g.Start
	}
	if notation := position.String(); len(notation) <= longestNotation {
		note += "\n" + ui.Small(v.Say(key, words.With{"Position": ui.Code(notation)})) // a line of its own, or a phone breaks it in two
	}
	return note
}

func boardControls(v words.Voice, m *referee.Match, look face.Look) []ui.Row {
	switch m.Status {
	case match.Cancelled:
		if m.Tournament != "" {
			return []ui.Row{ui.Buttons(toTournament(v, m, ui.Quiet))}
		}
		return nil
	case match.Finished:
		review := ui.Action{Verb: ui.Review, Match: m.ID}
		row := ui.Buttons(v.Button("rematch", ui.Main, ui.On(m, doRematch)), v.Button("review", ui.Quiet, review))
		if m.Tournament != "" {
			row.Buttons[0] = toTournament(v, m, ui.Main) // in place of a rematch
		}
		if m.AgainstBot() && m.Game().Winner == match.Guest {
			lesson := words.Number(helpfulLesson(m.Game()))
			label := v.Say("button.helpful_lesson", words.With{"Lesson": lesson})
			row.Buttons = append(row.Buttons, ui.Button{Label: label, Action: ui.Action{Verb: ui.Lesson, Arg: lesson}})
		}
		return []ui.Row{row}
	}
	others := []ui.Button{v.Button("hint", ui.Quiet, ui.On(m, doHint)), v.Button("resign", ui.Quiet, ui.On(m, doAskResign))}
	if m.Terms.LocksHelp() || m.Tournament != "" {
		others = others[1:]
	}
	if m.Tournament != "" {
		others = append(others, toTournament(v, m, ui.Quiet))
	}
	rows, fit := position.MoveControls(v, m.Game().Position, look, ui.On(m, doMove))
	if !fit {
		others = append([]ui.Button{v.Button("move", ui.Main, ui.On(m, doAskMove))}, others...)
	}
	return append(rows, ui.Buttons(others...))
}
