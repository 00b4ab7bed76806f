package discordtest

import (
	"cmp"
	"fmt"
	"net/http"
)

// A callbackBody has the data of every type of callback, because discordgo
// sends the empty fields of a message along with forms and choices.
type callbackBody struct {
	Type Callback `json:"type"`
	Data *struct {
		draft
		CustomID string   `json:"custom_id"`
		Title    string   `json:"title"`
		Choices  []Choice `json:"choices"`
	} `json:"data"`
}

func (b callbackBody) schema(Route) string { return callbackSchemas[b.Type] }

var callbackSchemas = map[Callback]string{
	CallbackReply:       "CreateMessageInteractionCallbackRequest",
	CallbackDeferReply:  "CreateMessageInteractionCallbackRequest",
	CallbackUpdate:      "UpdateMessageInteractionCallbackRequest",
	CallbackDeferUpdate: "UpdateMessageInteractionCallbackRequest",
	CallbackChoices:     "ApplicationCommandAutocompleteCallbackRequest",
	CallbackForm:        "ModalInteractionCallbackRequest",
}

func (b callbackBody) check(c *checker) {
	c.require(callbackSchemas[b.Type] != "", "callback type %d is unknown", b.Type)
	switch d := b.Data; {
	case d == nil:
		c.require(b.Type.defers(), "the callback has no data")
	case b.Type == CallbackForm:
		c.form(d.CustomID, d.Title, d.Components)
	case b.Type == CallbackChoices:
		c.choices(d.Choices)
	case b.Type == CallbackDeferReply:
		c.require(d.Flags&^flagEphemeral == 0, "a deferred reply takes no flag but ephemeral")
	default:
		d.check(c)
	}
}

func (s *Server) callback(r *request, b callbackBody) (any, *refusal) {
	in, ok := s.interactions.Get(r.PathValue("token"))
	unknown := refuse(http.StatusNotFound, 10062, "Unknown interaction")
	repeated := refuse(http.StatusBadRequest, 40060, "Interaction has already been acknowledged.")
	switch {
	case !ok || in.id != r.PathValue("id"):
		return nil, unknown.because("the interaction is unknown")
	case in.replyLost: // the bot had no way to know
		return nil, repeated
	case in.callback != 0:
		return nil, repeated.because("the interaction was acknowledged twice")
	case in.timeLeft() <= 0:
		return nil, unknown.because("the acknowledgement came later than " + s.opts.AckWindow.String())
	case !in.accepts(b.Type):
		return nil, invalid(fmt.Errorf("callback type %d cannot answer this interaction of type %d", b.Type, in.kind))
	}
	outcome, refused := s.respond(r, in, b)
	if refused != nil {
		return nil, refused
	}
	in.callback, in.replyLost = b.Type, r.fault.LoseReply
	close(in.acknowledged)
	if !b.Type.defers() {
		in.complete(outcome)
	}
	if r.fault.NoContent || r.URL.Query().Get("with_response") != "true" {
		return nil, nil
	}
	return callbackResponse(in, outcome.Message), nil
}

// respond carries out a callback.
func (s *Server) respond(r *request, in *ticket, b callbackBody) (o Outcome, refused *refusal) {
	switch d := b.Data; b.Type {
	case CallbackReply:
		o.Message, refused = s.post(r, d.draft, in.newReply(d.ephemeral()))
	case CallbackDeferReply:
		o.Message = in.newReply(d != nil && d.ephemeral())
		o.Message.Loading = true
		s.store(o.Message)
	case CallbackUpdate:
		m, ok := s.messages.Get(in.sourceID)
		if !ok {
			return o, unknownMessage()
		}
		o.Updated = true
		o.Message, refused = s.edit(r, d.draft, m)
	case CallbackDeferUpdate:
		if in.fromPrivate {
			s.channels[in.actor.channelID].deferred = in
		}
	case CallbackChoices:
		o.Choices = d.Choices
	case CallbackForm:
		o.Form = &Form{CustomID: d.CustomID, Title: d.Title, MessageID: in.sourceID}
		for _, row := range d.Components {
			o.Form.Inputs = append(o.Form.Inputs, row.Components...)
		}
	}
	if refused == nil {
		in.originalID = cmp.Or(o.Message.ID, in.sourceID)
	}
	return o, refused
}

func callbackResponse(in *ticket, m Message) object {
	interaction, resource := object{"id": in.id, "type": in.kind}, object{"type": in.callback}
	if m.ID != "" {
		interaction["response_message_id"] = m.ID
		interaction["response_message_loading"] = m.Loading
		interaction["response_message_ephemeral"] = m.EphemeralFor != ""
		if !m.Loading {
			resource["message"] = m.wire()
		}
	}
	return object{"interaction": interaction, "resource": resource}
}
