package bot

import (
	"cmp"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/present"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

// A request is an interaction in the referee's terms.
type request struct {
	*discord.Interaction
	player match.Player
	place  referee.Place
	action present.Action // of the control that was used; zero for a command
	voice  present.Voice  // the user's language, for private replies

	outcome outcome // empty unless it was turned down
}

func newRequest(in *discord.Interaction) *request {
	action, _ := present.ParseAction(in.CustomID) // an unknown one finds no route
	return &request{
		Interaction: in,
		player:      match.Player{ID: in.User.ID, Name: in.User.Name},
		place:       referee.Place{Guild: in.GuildID, Channel: in.ChannelID, Locale: cmp.Or(in.GuildLocale, in.Locale)},
		action:      action,
		voice:       present.In(in.Locale),
	}
}

// chosen returns what a control says: a form's text, a menu's value or a button's argument.
func (r *request) chosen() string {
	switch {
	case r.Kind == discord.KindForm:
		return r.FormValue
	case len(r.Values) > 0:
		return r.Values[0]
	}
	return r.action.Arg
}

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
