package present

import (
	"fmt"

	"github.com/nimbot/nimbot/referee"
)

// A Notice is a fixed short message.
type Notice string

// The notices.
const (
	Resigned     Notice = "resigned"
	StillPlaying Notice = "still_playing"
	Moved        Notice = "moved"
	Unchanged    Notice = "unchanged"
	Forgotten    Notice = "forgotten"
	Done         Notice = "done"
	Blocked      Notice = "blocked"
	NoFile       Notice = "no_file"
	TypeYourMove Notice = "type_your_move"
)

// Notice words a notice.
func (v Voice) Notice(n Notice) Message { return Message{Text: v.say("notice."+string(n), nil)} }

// Retired replaces a copy of the board that a newer message has taken over from.
// If that is in another channel, which the opponent may not see, a button brings it back.
func (v Voice) Retired(m *referee.Match, elsewhere bool) Message {
	guild := m.Place.Guild
	if guild == "" {
		guild = "@me"
	}
	link := fmt.Sprintf("https://discord.com/channels/%s/%s/%s", guild, m.Board.Channel, m.Board.ID)
	message := Message{Text: small(v.say("notice.retired", with{"Match": m.ID, "Link": link}))}
	if elsewhere && !m.Over() {
		message.Rows = []Row{buttons(v.button("show_board", Main, on(m, DoShowBoard)))}
	}
	return message
}

// Reminder tells the player to move in a slow game that it is their turn.
func (v Voice) Reminder(m *referee.Match) Message {
	values := v.names(m)
	values["Player"], values["When"] = mention(m.Players[m.Game().ToMove()].ID), relative(m.Deadline)
	return Message{
		Text: v.say("notice.reminder", values),
		Rows: []Row{buttons(v.button("show_board", Main, on(m, DoShowBoard)))},
	}
}

// AskResign asks a player whether they mean to give up.
func (v Voice) AskResign(m *referee.Match) Message {
	key := "notice.ask_resign"
	if m.Terms.Rated && len(m.Games) == 1 {
		key = "notice.ask_resign_set"
	}
	return Message{Text: v.say(key, v.names(m)), Rows: []Row{buttons(
		v.button("resign", Danger, on(m, DoResign)),
		v.button("keep_playing", Quiet, on(m, DoKeepPlaying)),
	)}}
}

// AskForget asks a player whether to erase their data.
func (v Voice) AskForget() Message {
	return Message{Text: v.say("notice.ask_forget", nil), Rows: []Row{buttons(
		v.button("forget", Danger, Action{Verb: DoForget}),
		v.button("cancel", Quiet, Action{Verb: DoNothing}),
	)}}
}
