package discordtest

import (
	"errors"
	"net/http"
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

func (s *Server) sendMessage(r *request) (any, *refusal) {
	var d draft
	if refused := s.parse("MessageCreateRequest", r.body, &d); refused != nil {
		return nil, refused
	}
	s.mu.Lock()
	defer s.unlock()
	ch, refused := s.findChannel(r)
	switch ref := d.Reference; {
	case refused != nil:
		return nil, refused
	case d.ephemeral():
		return nil, invalid(errors.New("only the answer to an interaction can be ephemeral"))
	case !ch.appPermissions().has(ch.sendPermission()):
		return nil, missingPermissions()
	case ch.Archived && ch.Locked:
		return nil, refuse(http.StatusForbidden, 160005, "Thread is locked")
	case ref.MessageID != "" && valueOr(ref.MustExist, true) && !s.messages.Contains(ref.MessageID):
		return nil, refuse(http.StatusBadRequest, 50035, "Invalid Form Body: unknown message in message_reference")
	}
	if id, repeated := ch.nonces[string(d.Nonce)]; repeated && d.EnforceNonce {
		m, ok := s.messages.Get(id)
		if !ok {
			return nil, unknownMessage()
		}
		return m.wire(), nil
	}
	m, refused := s.post(r, &d, s.newMessage(ch.ID))
	if refused == nil {
		ch.Archived = false
		if ch.deferred != nil {
			ch.deferred.complete(Outcome{Message: m})
			ch.deferred = nil
		}
		if d.Nonce != nil {
			ch.nonces[string(d.Nonce)] = m.ID
		}
	}
	return m.wire(), refused
}

func (s *Server) editMessage(r *request) (any, *refusal) {
	var d draft
	if refused := s.parse("MessageEditRequestPartial", r.body, &d); refused != nil {
		return nil, refused
	}
	s.mu.Lock()
	defer s.unlock()
	m, refused := s.findMessage(r)
	if refused == nil {
		m, refused = s.edit(r, &d, m)
	}
	return m.wire(), refused
}

func (s *Server) deleteMessage(r *request) (any, *refusal) {
	s.mu.Lock()
	defer s.unlock()
	m, refused := s.findMessage(r)
	if refused == nil {
		s.messages.Remove(m.ID)
	}
	return nil, refused
}
