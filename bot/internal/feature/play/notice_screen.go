package play

import (
	"strings"

	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

// Retired replaces a copy of the board that a newer message has taken over from.
// If that is in another channel, which the opponent may not see, a button brings it back.
func Retired(v words.Voice, m *referee.Match, elsewhere bool) ui.Message {
	v = book.For(v)
	message := ui.Message{Text: ui.Small(v.Say("notice.retired", words.With{"Match": m.ID, "Link": link(m)}))}
	if elsewhere && !m.Over() {
		message.Rows = []ui.Row{ui.Buttons(v.Button("show_board", ui.Main, ui.On(m, doShowBoard)))}
	}
	return message
}

// played replaces a board that the new one replies to, so that the chat reads as a record of the game.
func played(v words.Voice, m *referee.Match) ui.Message {
	g := m.Game()
	if g == nil {
		return Retired(v, m, false)
	}
	if len(g.Plies) == 0 {
		return ui.Message{Text: ui.Small(book.For(v).Say("news.accepted", v.Players(m)))}
	}
	return ui.Message{Text: ui.Small(strings.Join(lastMoves(v, m, g.Positions()[firstRecent(m)]), " "))}
}

// link returns the address of a match's board.
func link(m *referee.Match) string {
	return ui.Link(m.Place, m.Board)
}

// moving stands in for a board until a new one has been posted. Its button brings the board back if none comes.
func moving(v words.Voice, m *referee.Match) ui.Message {
	v = book.For(v)
	return ui.Message{
		Text: ui.Small(v.Say("news.moving", words.With{"Match": m.ID})),
		Rows: []ui.Row{ui.Buttons(v.Button("show_board", ui.Quiet, ui.On(m, doShowBoard)))},
	}
}

// news tells in a line what has happened on a board that stays where it is. It says nothing that a move would make untrue.
func news(v words.Voice, m *referee.Match) ui.Message {
	v = book.For(v)
	var text string
	switch {
	case m.Status == match.Cancelled:
		text = v.Cancellation(m)
	case m.AwaitsHost():
		text = v.Say("news.awaited", v.Players(m))
	case m.LastEvent().Kind == match.Redeal:
		text = v.Say("news.redealt", nil)
	case m.Deciding():
		text = gameResult(v, m, 1) + " " + v.Say("decider.follows", nil)
	case m.Status == match.Pending:
		text = v.Say("news.challenged", v.Players(m))
	case m.Tournament != "" && m.Status == match.Finished:
		text = strings.Join(pairingResult(v, m), "\n")
	case m.Terms.IsSet() && m.Status == match.Finished:
		text = gameResult(v, m, len(m.Games)-1) + " " + v.Say("news.set_over", nil)
	case m.Status == match.Finished:
		text = v.Result(m, m.Game())
	case len(m.Games) > 1:
		text = gameResult(v, m, 0) + " " + v.Say("news.second_game", nil)
	case m.Log[0].Kind == match.Await:
		text = v.Say("news.ready", v.Players(m))
	default:
		text = v.Say("news.accepted", v.Players(m))
	}
	return ui.Message{Text: text + " " + v.Say("news.link", words.With{"Link": link(m)})}
}

// askResign asks the player in a seat whether they mean to give up, and says what that costs.
func askResign(v words.Voice, m *referee.Match, seat match.Seat) ui.Message {
	values, score := v.Players(m), m.Score()
	values["Score"] = words.Number(score[seat]) + "–" + words.Number(score[seat.Other()]+1)
	key := "notice.ask_resign_last"
	switch {
	case !m.Terms.IsSet():
		key = "notice.ask_resign"
	case m.Deciding():
		key = "decider.ask_resign"
	case len(m.Games) == 1:
		key = "notice.ask_resign_set"
	case m.Tournament != "" && !m.HasMoved(seat):
		key = "notice.ask_resign_absent"
	case score[seat] == 1 && m.Terms.Clock <= match.QuickClock:
		key = map[bool]string{false: "decider.ask_level", true: "decider.ask_level_round"}[m.Terms.Tournament]
	}
	text := v.Say(key, values)
	if m.Terms.Rated {
		text += " " + v.Say("notice.resign_rated", nil)
	}
	if m.Tournament != "" {
		text += " " + v.Say("notice.resign_clock", nil)
	}
	return ui.Message{Text: text + "\n" + footnote(v, m), Rows: []ui.Row{ui.Buttons(
		v.Button("resign", ui.Danger, ui.On(m, doResign)),
		v.Button("keep_playing", ui.Quiet, ui.On(m, doKeepPlaying)),
	)}}
}
