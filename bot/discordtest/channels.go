package discordtest

import (
	"errors"
	"net/http"
	"slices"
)

func (s *Server) findChannel(r *request) (*channel, *refusal) {
	ch := s.channels[r.PathValue("channel")]
	switch {
	case ch == nil || ch.deleted:
		return nil, unknownChannel()
	case ch.Friends:
		return nil, missingAccess().because("the bot is no member of a chat between friends")
	case !ch.reachable() || s.removedFrom(ch.GuildID):
		return nil, s.blameStranger(ch.GuildID, missingAccess())
	}
	return ch, nil
}

func (s *Server) findMessage(r *request) (Message, *refusal) {
	ch, refused := s.findChannel(r)
	if refused != nil {
		return Message{}, refused
	}
	m, ok := s.messages.Get(r.PathValue("message"))
	switch {
	case !ok:
		return m, unknownMessage()
	case m.ChannelID != ch.ID:
		return m, unknownMessage().because("the message is in another channel")
	case m.EphemeralFor != "":
		return m, unknownMessage().because("an ephemeral message cannot be reached through its channel")
	case ch.Archived:
		return m, refuse(http.StatusBadRequest, 50083, "Thread is archived")
	}
	return m, nil
}

func (s *Server) sendMessage(r *request, d draft) (any, *refusal) {
	ch, refused := s.findChannel(r)
	switch {
	case refused != nil:
		return nil, refused
	case d.ephemeral():
		return nil, invalid(errors.New("only the answer to an interaction can be ephemeral"))
	case !ch.appPermissions().has(ch.sendPermission()):
		return nil, missingPermissions()
	case ch.Archived && ch.Locked:
		return nil, refuse(http.StatusForbidden, 160005, "Thread is locked")
	}
	if id, repeated := ch.nonces[d.Nonce]; repeated && d.Nonce != "" && d.EnforceNonce {
		m, ok := s.messages.Get(id)
		if !ok {
			return nil, unknownMessage()
		}
		return m.wire(), nil
	}
	m, refused := s.post(r, d, s.newMessage(ch.ID))
	if refused == nil {
		ch.Archived, ch.nonces[d.Nonce] = false, m.ID
		if ch.deferred != nil {
			ch.deferred.complete(Outcome{Message: m})
			ch.deferred = nil
		}
	}
	return m.wire(), refused
}

func (s *Server) editMessage(r *request, d draft) (any, *refusal) {
	m, refused := s.findMessage(r)
	if refused == nil {
		m, refused = s.edit(r, d, m)
	}
	return m.wire(), refused
}

func (s *Server) deleteMessage(r *request) (any, *refusal) {
	m, refused := s.findMessage(r)
	if refused == nil {
		s.messages.Remove(m.ID)
	}
	return nil, refused
}

// A Thread is a snapshot of a thread that the bot made. Give its Channel to [Server.As] to act in it.
type Thread struct {
	Channel
	Name    string
	Members []string // the ids of the users whom a ping has added
}

// Threads lists the threads that the bot has made in a channel, oldest first.
func (s *Server) Threads(channelID string) (threads []Thread) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, ch := range s.threads {
		if ch.parent.ID == channelID && !ch.deleted {
			threads = append(threads, Thread{ch.Channel, ch.name, slices.Clone(ch.members)})
		}
	}
	return threads
}

// A threadDraft is the body of a request for a thread without a message.
type threadDraft struct {
	Name           string `json:"name"`
	Type           int    `json:"type"`
	ArchiveMinutes *int   `json:"auto_archive_duration"`
}

func (threadDraft) schema(Route) string { return "CreateTextThreadWithoutMessageRequest" }

func (d threadDraft) check(c *checker) {
	c.text("thread name", d.Name, 1, 100)
	c.require(d.Type == publicThread, "a thread is private unless its type is %d", publicThread)
	minutes := valueOr(d.ArchiveMinutes, 60)
	c.require(slices.Contains([]int{60, 1440, 4320, 10080}, minutes), "no thread is archived after %d minutes", minutes)
}

func (s *Server) startThread(r *request, d threadDraft) (any, *refusal) {
	parent, refused := s.findChannel(r)
	switch {
	case refused != nil:
		return nil, refused
	case parent.Thread || parent.GuildID == "":
		return nil, refuse(http.StatusBadRequest, 50024, "Cannot execute action on this channel type")
	case !parent.appPermissions().has(CreatePublicThreads):
		return nil, missingPermissions()
	}
	ch := newChannel(Channel{ID: s.newID(), GuildID: parent.GuildID, GuildLocale: parent.GuildLocale, Thread: true, ParentID: parent.ID, Denied: parent.Denied})
	ch.parent, ch.name = parent, d.Name
	s.channels[ch.ID], s.threads = ch, append(s.threads, ch)
	return ch.wire(), nil
}

// join adds to a thread the users whom a new message in it notifies.
func (ch *channel) join(m Message) {
	for _, id := range m.Mentions {
		if ch.parent != nil && m.EphemeralFor == "" && !slices.Contains(ch.members, id) {
			ch.members = append(ch.members, id)
		}
	}
}
