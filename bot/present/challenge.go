package present

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy/game"
)

func (v Voice) challenge(m *referee.Match) Message {
	key, values := "challenge.open", v.names(m)
	controls := []Button{v.button("accept", Yes, on(m, DoAccept))}
	if guest := m.Players[match.Guest].ID; guest != "" {
		key, values["Guest"] = "challenge.direct", mention(guest)
		if m.RematchOf != "" {
			key = "challenge.rematch"
		}
		controls = append(controls, v.button("decline", Quiet, on(m, DoDecline)))
	}
	controls = append(controls, v.button("cancel", Quiet, on(m, DoWithdraw)))

	lines := []string{
		v.say(key, values),
		v.setup(m.Terms.Setup),
		v.starter(m) + " " + v.say("challenge.clock", with{"Clock": v.duration(m.Terms.Clock)}),
		small(v.say("challenge.footnote", with{"When": relative(m.Deadline), "Match": m.ID})),
	}
	if m.Terms.Rated {
		lines = slices.Insert(lines, 1, v.say("set.terms", nil))
	}
	return Message{Text: strings.Join(lines, "\n"), Rows: []Row{buttons(controls...)}}
}

func (v Voice) setup(s game.Setup) string {
	if p, given := s.Position(); given {
		return v.tokens(p) + "\n" + v.rules(p)
	}
	return v.deal(s) + " " + v.goal(s.Misere())
}

func (v Voice) deal(s game.Setup) string {
	if s.Mixed() {
		return v.say("challenge.deal_mixed", nil)
	}
	return v.say("challenge.deal", with{"Rule": v.Rule(s.Rule())})
}

func (v Voice) starter(m *referee.Match) string {
	switch first := m.Terms.First; {
	case first == match.Nobody:
		return v.say("challenge.first_random", nil)
	case m.Players[first].ID == "":
		return v.say("challenge.first_acceptor", nil)
	default:
		return v.say("challenge.first", with{"Player": v.name(m.Players[first])})
	}
}

// duration prints a clock in its largest whole unit.
func (v Voice) duration(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d%day == 0:
		return v.count("duration.days", int64(d/day), nil)
	case d%time.Minute == 0:
		return v.count("duration.minutes", int64(d/time.Minute), nil)
	}
	return v.count("duration.seconds", int64(d/time.Second), nil)
}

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
