package discordtest

import (
	"slices"
	"strconv"
)

// maxFollowUps is the limit for an interaction that only a user install allows.
const maxFollowUps = 5

func (c Channel) userInstallOnly() bool { return c.Friends || c.UserInstall }

func (cmd *Command) forUserInstall() bool {
	const userInstall = 1
	return slices.Contains(cmd.IntegrationTypes, userInstall)
}

// throughUserInstall makes an interaction one that only the installer's account allows.
func (s *Server) throughUserInstall(t *ticket, e *wireInteraction, installer string) {
	t.installer, e.Owners = installer, map[string]string{"1": installer}
	s.toAnyShard(t)
	if ch := s.channels[e.ChannelID]; ch.UserInstall {
		e.Member.Permissions |= (ViewChannel | SendMessages | SendMessagesInThreads | UseExternalApps) &^ ch.Denied
		if ch.ForcePrivate {
			e.Member.Permissions &^= UseExternalApps
		}
		t.forcedPrivate = !e.Member.Permissions.has(UseExternalApps | ch.sendPermission())
	}
}

// toAnyShard has the shards take turns, since Discord does not say which hears a place that the bot is not in.
func (s *Server) toAnyShard(t *ticket) {
	t.guildID = strconv.FormatUint(s.strays<<22, 10)
	s.strays++
}

// blameStranger makes a refusal a violation if the guild has never had the app.
func (s *Server) blameStranger(guildID string, r *refusal) *refusal {
	if g := s.guilds[guildID]; g != nil && g.stranger {
		return r.because("the bot is no member of a guild that only user installs reach")
	}
	return r
}
