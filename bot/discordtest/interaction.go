package discordtest

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"time"
)

// Errors that an Actor meets when the bot is not there for it.
var (
	ErrOffline  = errors.New("the bot is offline")
	ErrNoAnswer = errors.New("the bot did not respond in time")
)

// InteractionType tells what a person did.
type InteractionType int

// The types of interaction.
const (
	CommandInteraction InteractionType = iota + 2
	ComponentInteraction
	AutocompleteInteraction
	FormInteraction
)

// A Callback is the way in which a bot acknowledges an interaction.
type Callback int

// The types of callback.
const (
	CallbackReply Callback = iota + 4
	CallbackDeferReply
	CallbackDeferUpdate
	CallbackUpdate
	CallbackChoices
	CallbackForm
)

func (c Callback) defers() bool { return c == CallbackDeferReply || c == CallbackDeferUpdate }

// An Outcome is the bot's answer to an interaction: a message, a form or choices.
type Outcome struct {
	Message Message `json:"message,omitzero"`
	// Updated reports that Message is the one whose component was used.
	Updated bool     `json:"updated,omitempty"`
	Form    *Form    `json:"form,omitempty"`
	Choices []Choice `json:"choices,omitempty"`
}

// An Interaction is something that an Actor did, for the bot to answer.
type Interaction struct {
	*ticket
	event   json.RawMessage
	outcome chan Outcome // holds the outcome, once there is one
}

// A ticket is what the server remembers of an interaction while its token may
// be used. It leaves out the event and the outcome, which are large.
type ticket struct {
	actor         Actor
	id            string
	kind          InteractionType
	command       string
	guildID       string // picks the shard
	forcedPrivate bool
	installer     string // see Message.Installer
	sourceID      string // the message whose component was used
	fromPrivate   bool   // that message is private
	created       time.Time
	acknowledged  chan struct{}

	// Guarded by the server's lock.
	callback    Callback
	replyLost   bool
	revoked     bool // its token has expired early
	originalID  string
	followUpIDs []string
	pending     chan<- Outcome // nil once complete
}

// Acknowledged waits for the bot's callback. The error is ErrNoAnswer if the
// time for it has passed.
func (in *Interaction) Acknowledged(ctx context.Context) (Callback, error) {
	s := in.actor.server
	for {
		s.mu.Lock()
		callback, left, advanced := in.callback, in.timeLeft(), s.advanced
		s.mu.Unlock()
		switch {
		case callback != 0:
			return callback, nil
		case left <= 0:
			return 0, ErrNoAnswer
		}
		select {
		case <-in.acknowledged:
		case <-advanced:
		case <-time.After(left):
		case <-s.life.Done():
			return 0, net.ErrClosed
		case <-ctx.Done():
			return 0, ctx.Err()
		}
	}
}

// Wait waits for the acknowledgement and, if that defers, for the first edit or
// follow-up; after a press on a private message, the next post in its channel
// counts too. A bot may leave a deferred update at that; Wait then ends with ctx.
func (in *Interaction) Wait(ctx context.Context) (Outcome, error) {
	if _, err := in.Acknowledged(ctx); err != nil {
		return Outcome{}, err
	}
	select {
	case o := <-in.outcome:
		in.outcome <- o // for the next caller
		return o, nil
	case <-in.actor.server.life.Done():
		return Outcome{}, net.ErrClosed
	case <-ctx.Done():
		return Outcome{}, ctx.Err()
	}
}

// Redeliver sends the interaction's event once more, as Discord sometimes does.
func (in *Interaction) Redeliver() error {
	return in.actor.server.deliver(in.guildID, in.event)
}

func (t *ticket) timeLeft() time.Duration {
	s := t.actor.server
	return s.opts.AckWindow - s.now().Sub(t.created)
}

func (t *ticket) accepts(c Callback) bool {
	switch c {
	case CallbackChoices:
		return t.kind == AutocompleteInteraction
	case CallbackUpdate, CallbackDeferUpdate:
		return t.sourceID != ""
	case CallbackForm:
		return t.kind == CommandInteraction || t.kind == ComponentInteraction
	}
	return t.kind != AutocompleteInteraction
}

func (t *ticket) complete(o Outcome) {
	if t.pending != nil {
		t.pending <- o
		t.pending = nil
	}
}

func (t *ticket) newReply(ephemeral bool) Message {
	m := t.actor.server.newMessage(t.actor.channelID)
	m.Invoker, m.Command = t.actor.user, t.command
	m.ReplyTo, m.RepliesToPrivate = t.sourceID, t.fromPrivate
	m.Installer = t.installer
	if ephemeral || t.forcedPrivate {
		m.EphemeralFor = t.actor.user.ID
	}
	return m
}
