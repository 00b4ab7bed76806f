package discord

import (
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
	sendMessages    Permissions = discordgo.PermissionSendMessages
	sendInThreads   Permissions = discordgo.PermissionSendMessagesInThreads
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
	if in.InThread {
		return in.AppPermissions.Has(viewChannel | sendInThreads)
	}
	return in.AppPermissions.Has(viewChannel | sendMessages)
}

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
