package bot

import (
	"cmp"
	"context"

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
		player:      asPlayer(in.User),
		place:       referee.Place{Guild: in.GuildID, Channel: in.ChannelID, Locale: cmp.Or(in.GuildLocale, in.Locale)},
		action:      action,
		voice:       present.In(in.Locale),
	}
}

func asPlayer(u discord.User) match.Player { return match.Player{ID: u.ID, Name: u.Name} }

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

// option returns a text option, or its default.
func (r *request) option(name, otherwise string) string {
	return cmp.Or(r.Options.String(name), otherwise)
}

// isAdmin is asked on every use, because a server can show the commands to anyone.
func (r *request) isAdmin() bool { return r.GuildID != "" && r.Permissions.Has(discord.ManageGuild) }

// sharedVoice returns the language of messages that everyone in the channel sees.
func (b *Bot) sharedVoice(ctx context.Context, r *request) (present.Voice, error) {
	locale, err := b.referee.Locale(ctx, r.place)
	return present.In(locale), err
}
