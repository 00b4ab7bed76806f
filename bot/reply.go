package bot

import (
	"time"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/present"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

// A reply is a handler's answer. Exactly one of message, board, form and choices is set.
type reply struct {
	message *present.Message
	public  bool // everyone sees the message
	inPlace bool // the message or board replaces the one whose control was used

	board *referee.Match
	ping  string // whom the board calls, with a message of its own if the board is an edit

	form    *present.Form
	choices []present.Item

	aside   *present.Message // sent privately after the rest
	changed string           // a match whose board is elsewhere, and now behind
}

func private(m present.Message) reply { return reply{message: &m} }

func public(m present.Message) reply { return reply{message: &m, public: true} }

// again answers privately, reusing the message whose control was used if that is private too.
func (r *request) again(m present.Message) reply {
	return reply{message: &m, inPlace: r.MessagePrivate}
}

// newBoard answers an action on a match by posting its board.
func (r *request) newBoard(m *referee.Match, err error) (reply, error) {
	if err != nil {
		return reply{}, err
	}
	return reply{board: m, ping: r.awaited(m)}, nil
}

// sameBoard answers an action on a match by redrawing the board on which it was asked for.
func (r *request) sameBoard(m *referee.Match, err error) (reply, error) {
	answer, err := r.newBoard(m, err)
	answer.inPlace = true
	return answer, err
}

// followBoard answers a command that changed a match: in the board's channel with the board,
// and from elsewhere with a notice, so that the board stays where the opponent expects it.
func (r *request) followBoard(m *referee.Match, notice present.Notice) (reply, error) {
	if r.Kind == discord.KindCommand && m.Board.Channel == r.ChannelID {
		return r.newBoard(m, nil)
	}
	answer := r.again(r.voice.Notice(notice))
	answer.changed, answer.ping = m.ID, r.awaited(m)
	return answer, nil
}

// slowClock is the shortest clock at which players are not expected to watch the board.
const slowClock = 10 * time.Minute

// awaited returns whom to ping after the user's action: a challenged player, or the next to move in a slow game.
func (r *request) awaited(m *referee.Match) string {
	switch {
	case m.Status == match.Pending:
		return m.Players[match.Guest].ID
	case m.Status == match.Live && m.Terms.Clock >= slowClock && m.Game().ToMove() != m.Seat(r.player.ID):
		return m.Players[m.Game().ToMove()].ID
	}
	return ""
}

// permitted returns a message without its picture where the bot may not attach files.
func (r *request) permitted(voice present.Voice, m present.Message) present.Message {
	if r.GuildID != "" && !r.AppPermissions.Has(discord.AttachFiles) {
		return voice.WithoutPicture(m)
	}
	return m
}
