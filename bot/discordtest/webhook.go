package discordtest

import (
	"net/http"
	"slices"
)

// maxFollowUps is the limit for an interaction that only a user install allows.
const maxFollowUps = 5

// findWebhook finds the interaction whose token the request uses.
func (s *Server) findWebhook(r *request) (*ticket, *refusal) {
	in, ok := s.interactions.Get(r.PathValue("token"))
	unknown := refuse(http.StatusNotFound, 10015, "Unknown Webhook")
	switch {
	case !ok || r.PathValue("app") != AppID:
		return nil, unknown.because("the interaction token is unknown")
	case in.callback == 0 && r.Method == http.MethodGet: // the only way to learn whether an answer arrived
		return nil, unknown
	case in.callback == 0:
		return nil, unknown.because("the interaction was not acknowledged first")
	case in.revoked:
		return nil, refuse(http.StatusUnauthorized, 50027, "Invalid Webhook Token")
	case s.now().Sub(in.created) > tokenLife:
		return nil, refuse(http.StatusUnauthorized, 50027, "Invalid Webhook Token").because("the interaction token has expired")
	}
	return in, nil
}

// findReply finds a message that the request's token may reach.
func (s *Server) findReply(r *request) (*ticket, Message, *refusal) {
	in, refused := s.findWebhook(r)
	if refused != nil {
		return nil, Message{}, refused
	}
	id := r.PathValue("message")
	if id == "@original" {
		id = in.originalID
	}
	if id == "" || id != in.originalID && !slices.Contains(in.followUpIDs, id) {
		return nil, Message{}, unknownMessage().because("the interaction has no such message")
	}
	m, ok := s.messages.Get(id)
	if !ok {
		return nil, m, unknownMessage()
	}
	return in, m, nil
}

func (s *Server) followUp(r *request, d draft) (any, *refusal) {
	in, refused := s.findWebhook(r)
	if refused != nil {
		return nil, refused
	}
	if in.installer != "" && len(in.followUpIDs) >= maxFollowUps {
		return nil, refuse(http.StatusBadRequest, 40094, "This interaction has hit the maximum number of follow up messages").
			because("a user install's interaction has only five follow-ups")
	}
	// The first follow-up to a deferred reply fills in its placeholder.
	m, _ := s.messages.Get(in.originalID)
	if m.Loading {
		m, refused = s.edit(r, d, m)
	} else {
		m, refused = s.post(r, d, in.newReply(d.ephemeral()))
	}
	if refused != nil {
		return nil, refused
	}
	in.followUpIDs = append(in.followUpIDs, m.ID)
	in.complete(Outcome{Message: m})
	return m.wire(), nil
}

func (s *Server) getReply(r *request) (any, *refusal) {
	_, m, refused := s.findReply(r)
	return m.wire(), refused
}

func (s *Server) editReply(r *request, d draft) (any, *refusal) {
	in, m, refused := s.findReply(r)
	if refused == nil {
		m, refused = s.edit(r, d, m)
	}
	if refused != nil {
		return nil, refused
	}
	in.complete(Outcome{Message: m, Updated: m.ID == in.sourceID})
	return m.wire(), nil
}

// deleteReply does not complete the interaction: bots delete a public
// placeholder in order to follow up in private.
func (s *Server) deleteReply(r *request) (any, *refusal) {
	_, m, refused := s.findReply(r)
	if refused == nil {
		s.messages.Remove(m.ID)
	}
	return nil, refused
}
