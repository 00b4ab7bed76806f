package discordtest

// Permissions is a set of Discord's permission bits.
type Permissions int64

// The permissions that the server knows by name.
const (
	Administrator         Permissions = 1 << 3
	ManageGuild           Permissions = 1 << 5
	ViewChannel           Permissions = 1 << 10
	SendMessages          Permissions = 1 << 11
	AttachFiles           Permissions = 1 << 15
	CreatePublicThreads   Permissions = 1 << 35
	SendMessagesInThreads Permissions = 1 << 38
	UseExternalApps       Permissions = 1 << 50
)

func (p Permissions) has(want Permissions) bool { return p&Administrator != 0 || p&want == want }

// A User is a person or a bot. Like every id, ID is a decimal number.
type User struct {
	ID          string      `json:"id"`
	Name        string      `json:"name"`
	GlobalName  string      `json:"global_name,omitempty"`
	Nick        string      `json:"nick,omitempty"`   // sent in guilds only
	Locale      string      `json:"locale,omitempty"` // "en-US" if empty
	Bot         bool        `json:"bot,omitempty"`
	Permissions Permissions `json:"permissions,string,omitempty"`
	// NoApp is someone who has not added the app to their account. Where only user
	// installs reach, they can use its messages' components but run no command.
	NoApp bool `json:"no_app,omitempty"`
}

// A Channel is a guild's text channel or thread or, without a GuildID, a DM
// with the bot or a chat between friends.
type Channel struct {
	ID          string
	GuildID     string
	GuildLocale string // "en-US" if empty
	Thread      bool
	ParentID    string // the channel that a thread is in, if that matters
	Archived    bool
	Locked      bool // an archived thread that no post opens again
	// Denied is what the bot lacks of ViewChannel, SendMessages, AttachFiles,
	// CreatePublicThreads and SendMessagesInThreads. With UserInstall the members lack it
	// too, and replies to those who cannot send are ephemeral.
	Denied Permissions
	// NoBot is an app that was added to the guild without its bot user.
	// Interactions arrive and their tokens work, but calls to the channel fail,
	// and any shard may get its interactions.
	// Calls about the guild go by the channel of it that was set last.
	NoBot bool
	// Private is a private thread that the bot is not in. Calls to it fail too.
	Private bool
	// Friends is a DM between people, with no GuildID and no bot in it. It offers only
	// commands for context 2 and user installs. Only interaction tokens reach it, each
	// with five follow-ups, and any shard may get its interactions.
	Friends bool
	// UserInstall is a channel of a guild that does not have the app, under the rules of
	// Friends. Calls to it or about the guild are violations, unless the guild once had
	// the app: a bot cannot foresee its removal. The channel that was set last decides.
	UserInstall bool
	// ForcePrivate, with UserInstall, denies UseExternalApps to all but administrators,
	// so that every reply to them is ephemeral.
	ForcePrivate bool
}

func (c Channel) reachable() bool {
	return !c.NoBot && !c.Private && !c.userInstallOnly() && c.appPermissions().has(ViewChannel)
}

func (c Channel) userInstallOnly() bool { return c.Friends || c.UserInstall }

// appPermissions applies Discord's implicit denials: who cannot see cannot
// send, and who cannot send cannot attach.
func (c Channel) appPermissions() Permissions {
	p := (ViewChannel | SendMessages | AttachFiles | CreatePublicThreads | SendMessagesInThreads) &^ c.Denied
	switch {
	case !p.has(ViewChannel):
		return 0
	case !p.has(c.sendPermission()):
		return p &^ AttachFiles
	case c.userInstallOnly():
		return p & AttachFiles
	}
	return p
}

// permissionsOf is what a member may do in a channel with UserInstall.
func (c Channel) permissionsOf(u User) Permissions {
	p := u.Permissions | (ViewChannel|SendMessages|SendMessagesInThreads|UseExternalApps)&^c.Denied
	if c.ForcePrivate {
		return p &^ UseExternalApps
	}
	return p
}

func (c Channel) sendPermission() Permissions {
	if c.Thread || c.Private {
		return SendMessagesInThreads
	}
	return SendMessages
}

type channel struct {
	Channel
	deleted  bool
	deferred *ticket // the last press on a private message that was deferred, and may be answered by a post
	messages map[string]struct{}
	nonces   map[string]string // message ids
	windows  map[Route]window

	// Of a thread that the bot made:
	parent  *channel
	name    string
	members []string
}

// AddUsers makes users known, so that commands can name them.
func (s *Server) AddUsers(users ...User) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, u := range users {
		s.users[u.ID] = u
	}
}

func newChannel(c Channel) *channel {
	return &channel{Channel: c, messages: map[string]struct{}{}, nonces: map[string]string{}, windows: map[Route]window{}}
}

// SetChannel creates a channel or replaces its settings. A thread that the bot made has its parent's permissions.
func (s *Server) SetChannel(c Channel) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.channels[c.ID] == nil {
		s.channels[c.ID] = newChannel(c)
	}
	s.channels[c.ID].Channel = c
	for _, thread := range s.threads {
		thread.Denied, thread.NoBot = thread.parent.Denied, thread.parent.NoBot
	}
	if c.GuildID != "" {
		s.settleGuild(c)
	}
}

// settleGuild makes a guild what its channel says, and announces it if the bot comes or goes.
func (s *Server) settleGuild(c Channel) {
	known, hadBot := s.guilds[c.GuildID] != nil, s.guilds[c.GuildID].hasBot()
	g := s.guild(c.GuildID)
	if c.UserInstall {
		g.removed, g.stranger = true, g.stranger || !known
	} else {
		g.noBot, g.removed, g.stranger = c.NoBot, g.removed && !g.stranger && !c.NoBot, false
	}
	switch {
	case g.hasBot() && !hadBot:
		s.announce("GUILD_CREATE", c.GuildID, object{"id": c.GuildID, "name": "guild"})
	case hadBot && !g.hasBot():
		s.announce("GUILD_DELETE", c.GuildID, object{"id": c.GuildID})
	}
}
