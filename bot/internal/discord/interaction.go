// Package discord holds the plain values that pass between the bot and Discord:
// the [Interaction] that a user sends, the [Message] or [Form] that answers it, and
// the [Command] that the bot offers.
//
// It makes no connection. Package gateway below it delivers interactions, and package
// rest answers them. None of the three knows anything of Nim.
package discord

import (
	"fmt"
	"iter"
	"maps"
	"strconv"
	"time"

	"github.com/bwmarrin/discordgo"
)

// Where is the kind of place in which an interaction happened.
type Where int

// The kinds of place. In a server without the bot and in a friends' chat, the app has only the tokens of
// interactions. An event does not tell whether a server that has the app also has its bot user, so
// [DecodeInteraction] says InServer of both.
const (
	InServer Where = iota
	InServerWithoutBot
	InBotDM
	InFriendsChat // a direct message between people, or a group of them
)

// Permissions is a set of rights in a channel.
type Permissions uint64

// The permissions that the bot asks about.
const (
	ManageGuild Permissions = discordgo.PermissionManageServer
	AttachFiles Permissions = discordgo.PermissionAttachFiles

	viewChannel     Permissions = discordgo.PermissionViewChannel
	useExternalApps Permissions = 1 << 50
)

// Has reports whether p grants all of want. An administrator has everything.
func (p Permissions) Has(want Permissions) bool {
	return p&want == want || p&discordgo.PermissionAdministrator != 0
}

// User is a person or a bot.
type User struct {
	ID       string
	Name     string // as shown where the interaction happened; not escaped
	Username string // unique, unlike Name
	Bot      bool
}

// Interaction is one thing that a user did. Fields that do not apply are zero.
type Interaction struct {
	ID       string
	Kind     discordgo.InteractionType
	Received time.Time

	Where          Where
	ForcedPrivate  bool   // the server shows every answer to the user alone
	GuildID        string // empty outside a server
	ChannelID      string
	InThread       bool
	ParentID       string // the channel that a thread is in
	User           User
	Permissions    Permissions // the user's, in a server
	AppPermissions Permissions // the bot's
	Locale         string      // the user's
	GuildLocale    string

	Command    string
	Subcommand string
	Options    Options
	Focused    string // name of the option being typed, for autocomplete

	CustomID       string   // of the button, menu or form
	Values         []string // picked in a menu
	FormValue      string
	MessageID      string // of the message pressed, also when the press opened this form
	MessagePrivate bool

	ApplicationID string
	token         string // unexported, so that no encoder writes it out
}

// Token returns the secret with which the interaction is answered. Never log it.
func (in *Interaction) Token() string { return in.token }

// BotMayPost reports whether the bot's permissions let it post in the channel unasked.
func (in *Interaction) BotMayPost() bool {
	return in.AppPermissions.Has(viewChannel | in.sendPermission())
}

func (in *Interaction) sendPermission() Permissions {
	if in.InThread {
		return discordgo.PermissionSendMessagesInThreads
	}
	return discordgo.PermissionSendMessages
}

// Target names the user option that holds the member in whose menu a command was chosen.
const Target = "target"

// Options holds the arguments of a command or subcommand.
type Options struct {
	values     map[string]string
	users      map[string]User // by option
	unresolved bool
}

// Has reports whether the user gave the option.
func (o Options) Has(name string) bool {
	_, ok := o.values[name]
	return ok
}

// String returns an option as text, or "" if it is absent.
func (o Options) String(name string) string { return o.values[name] }

// Int returns an integer option, or false if it is absent or no integer.
func (o Options) Int(name string) (int, bool) {
	n, err := strconv.Atoi(o.values[name])
	return n, err == nil
}

// Bool returns a boolean option, or false if it is absent.
func (o Options) Bool(name string) bool { return o.values[name] == "true" }

// Unresolved reports that Discord sent only the id of some user option,
// so that neither their name is known nor whether they are a bot.
func (o Options) Unresolved() bool { return o.unresolved }

// User returns a user option, or false if it is absent.
func (o Options) User(name string) (User, bool) {
	u, ok := o.users[name]
	return u, ok
}

// Users yields everyone whom the options name.
func (o Options) Users() iter.Seq[User] { return maps.Values(o.users) }

// tokenLife is a little under the 15 minutes for which Discord honours an interaction's token.
const tokenLife = 15*time.Minute - 20*time.Second

// MostFollowUps is how many messages a token may add where the bot is no member.
const MostFollowUps = 5

// A Webhook writes where an interaction happened, by its token. It needs no permission, and works even
// where the bot cannot see the channel. It holds a secret: never log it.
type Webhook struct {
	Application, Token string
	Message            string // the message that it edits: "@original", or the id of a follow-up
	Until              time.Time
	FollowUps          int  // how many have been tried
	NoFiles            bool // the bot lacked the permission to attach any
}

// Webhook returns the webhook of an interaction. It works once the interaction is acknowledged.
func (in *Interaction) Webhook() Webhook {
	return Webhook{in.ApplicationID, in.token, "@original", in.Received.Add(tokenLife), 0, in.GuildID != "" && !in.AppPermissions.Has(AttachFiles)}
}

// Alive reports whether the webhook is still worth trying. The zero Webhook is not.
func (w Webhook) Alive() bool { return time.Now().Before(w.Until) }

// Encode returns the webhook as text for [DecodeWebhook], or "" if it is dead.
func (w Webhook) Encode() string {
	if !w.Alive() {
		return ""
	}
	return fmt.Sprintf("%d %s %s %s %d %t", w.Until.Unix(), w.Application, w.Message, w.Token, w.FollowUps, w.NoFiles)
}

// DecodeWebhook reads what [Webhook.Encode] wrote. Any other text gives a dead webhook.
func DecodeWebhook(text string) (w Webhook) {
	var until int64
	if n, _ := fmt.Sscan(text, &until, &w.Application, &w.Message, &w.Token, &w.FollowUps, &w.NoFiles); n >= 4 { // the last two may be absent
		w.Until = time.Unix(until, 0)
	}
	return w
}
