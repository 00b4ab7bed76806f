package discordtest

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"strings"
)

// guildsIntent asks for the events that tell which guilds the bot is in.
const guildsIntent = 1

type guild struct {
	noBot       bool
	removed     bool // the whole app, not only its bot user
	stranger    bool // it has never had the app
	unavailable bool
	left        map[string]bool // by user id
}

func (g *guild) hasBot() bool { return g != nil && !g.noBot && !g.removed }

func unknownGuild() *refusal { return refuse(http.StatusNotFound, 10004, "Unknown Guild") }

// guild finds a guild, or creates it.
func (s *Server) guild(id string) *guild {
	if s.guilds[id] == nil {
		s.guilds[id] = &guild{left: map[string]bool{}}
	}
	return s.guilds[id]
}

// AddBot adds the app and its bot user to a guild, or ends the guild's outage.
// A guild that is known only from its channels has the bot without this.
func (s *Server) AddBot(guildID string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	g := s.guild(guildID)
	g.noBot, g.removed, g.stranger, g.unavailable = false, false, false, false
	for _, ch := range s.channels {
		ch.UserInstall = ch.UserInstall && ch.GuildID != guildID
	}
	s.announce("GUILD_CREATE", guildID, object{"id": guildID, "name": "guild"})
}

// RemoveBot removes the app from a guild, with its commands there. Setting
// one of the guild's channels with NoBot adds the app again, without its bot user.
func (s *Server) RemoveBot(guildID string) {
	s.mu.Lock()
	defer s.unlock()
	s.guild(guildID).removed = true
	delete(s.commands, guildID)
	s.announce("GUILD_DELETE", guildID, object{"id": guildID})
}

// GuildOutage makes a guild unavailable until AddBot. The bot stays a member.
func (s *Server) GuildOutage(guildID string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.guild(guildID).unavailable = true
	s.announce("GUILD_DELETE", guildID, object{"id": guildID, "unavailable": true})
}

// RemoveMember has a user leave a guild, until they next act in it. Everyone
// else counts as a member.
func (s *Server) RemoveMember(guildID, userID string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.guild(guildID).left[userID] = true
}

// LoseGuildEvents says whether the events of the bot's coming and going get lost, as any event may.
func (s *Server) LoseGuildEvents(lose bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.losesGuildEvents = lose
}

func (s *Server) announce(event, guildID string, data object) {
	for _, n := range s.sessions {
		if !s.losesGuildEvents && n.hearsGuilds && n.has(guildID) {
			n.dispatch(event, encode(data))
		}
	}
}

func compareIDs(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b)) }

// botGuilds lists the guilds that have the bot and that keep accepts, by id.
func (s *Server) botGuilds(keep func(id string) bool) []object {
	list := []object{}
	for _, id := range slices.SortedFunc(maps.Keys(s.guilds), compareIDs) {
		if s.guilds[id].hasBot() && keep(id) {
			list = append(list, object{"id": id})
		}
	}
	return list
}

// greet sends READY, in which every guild is unavailable, and then the guilds that are not.
func (s *Server) greet(n *session, ready object) {
	guilds := s.botGuilds(n.has)
	for _, g := range guilds {
		g["unavailable"] = true
	}
	ready["guilds"] = guilds
	n.dispatch("READY", encode(ready))
	for id, g := range s.guilds {
		if n.hearsGuilds && n.has(id) && g.hasBot() && !g.unavailable {
			n.dispatch("GUILD_CREATE", encode(object{"id": id, "name": "guild", "unavailable": false}))
		}
	}
}

func (s *Server) listGuilds(r *request) (any, *refusal) {
	const page = 200
	after := r.URL.Query().Get("after")
	guilds := s.botGuilds(func(id string) bool { return compareIDs(id, after) > 0 })
	return guilds[:min(page, len(guilds))], nil
}

func (s *Server) getGuild(r *request) (any, *refusal) {
	if !s.guilds[r.PathValue("guild")].hasBot() {
		return nil, s.blameStranger(r.PathValue("guild"), unknownGuild())
	}
	return object{"id": r.PathValue("guild"), "name": "guild"}, nil
}

// removedFrom reports whether the app has lost a guild. It has every guild that nobody took from it.
func (s *Server) removedFrom(guildID string) bool {
	return s.guilds[guildID] != nil && s.guilds[guildID].removed
}

// blameStranger makes a refusal a violation if the guild has never had the app.
func (s *Server) blameStranger(guildID string, r *refusal) *refusal {
	if g := s.guilds[guildID]; g != nil && g.stranger {
		return r.because("the bot is no member of a guild that only user installs reach")
	}
	return r
}

func (s *Server) getMember(r *request) (any, *refusal) {
	g, id := s.guilds[r.PathValue("guild")], r.PathValue("user")
	switch {
	case !g.hasBot():
		return nil, s.blameStranger(r.PathValue("guild"), unknownGuild())
	case g.left[id]:
		return nil, refuse(http.StatusNotFound, 10007, "Unknown Member")
	}
	u := s.users[id]
	u.ID = id
	return u.member(), nil
}
