package serve

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/monitor"
	"github.com/nimbot/nimbot/bot/internal/respond"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

// A Request is an interaction in the referee's terms.
type Request struct {
	*discord.Interaction
	Player match.Player
	Place  referee.Place
	Action ui.Action   // of the control that was used; zero for a command
	Voice  words.Voice // the user's language, for private replies

	server  *Server
	outcome monitor.Outcome
}

func (s *Server) request(in *discord.Interaction) *Request {
	action, _ := ui.ParseAction(in.CustomID) // an unknown one finds no route
	return &Request{
		Interaction: in,
		Player:      AsPlayer(in.User),
		Place:       respond.PlaceOf(in),
		Action:      action,
		Voice:       words.In(in.Locale),
		server:      s,
		outcome:     monitor.OK,
	}
}

// AsPlayer returns a user as the referee knows them.
func AsPlayer(u discord.User) match.Player { return match.Player{ID: u.ID, Name: u.Name} }

// Chosen returns what a control says: a form's text, a menu's value or a button's argument.
func (r *Request) Chosen() string {
	switch {
	case r.Kind == discordgo.InteractionModalSubmit:
		return r.FormValue
	case len(r.Values) > 0:
		return r.Values[0]
	}
	return r.Action.Arg
}

// Option returns a text option, or its default.
func (r *Request) Option(name, otherwise string) string {
	return cmp.Or(r.Options.String(name), otherwise)
}

// Duration reads a [Choice] such as "30s", "2m" or "7d". One that names no length of time, such as "none", is 0.
func Duration(choice string) time.Duration {
	if days, ok := strings.CutSuffix(choice, "d"); ok {
		return 24 * Duration(days+"h")
	}
	d, _ := time.ParseDuration(choice)
	return d
}

// IsThisBot reports whether a user is nimbot itself.
func (r *Request) IsThisBot(u discord.User) bool { return u.ID == r.server.BotUserID }

// IsAdmin reports whether the user may manage the server. It is asked on every use, because a server can show the commands to anyone.
func (r *Request) IsAdmin() bool { return r.Place.InServer() && r.Permissions.Has(discord.ManageGuild) }

// SharedVoice returns the language of messages that everyone in the channel sees.
func (r *Request) SharedVoice(ctx context.Context) (words.Voice, error) {
	locale, err := r.server.referee.Locale(ctx, r.Place)
	return r.Voice.In(locale), err
}

// Permitted returns a message without its picture where the bot may not attach files.
func (r *Request) Permitted(v words.Voice, m ui.Message) ui.Message {
	if r.Place.InServer() && !r.AppPermissions.Has(discord.AttachFiles) {
		return WithoutPicture(v, m)
	}
	return m
}

// WithoutPicture drops a message's picture and says why.
func WithoutPicture(v words.Voice, m ui.Message) ui.Message {
	if m.Picture != nil && m.Picture.AsText == "" { // any other is replaced when it is sent
		m.Picture, m.Text = nil, m.Text+"\n"+ui.Small(v.Say("frame.no_picture", nil))
	}
	return m
}

// Picked returns the argument of a control that has a verb, and nothing for any other.
func (r *Request) Picked(verb ui.Verb) string {
	if r.Action.Verb != verb {
		return ""
	}
	return r.Action.Arg
}
