package discordtest

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
)

// An Actor is a user in a channel. Its methods do what Discord's client would
// let that person do, and return an error for anything else.
type Actor struct {
	server     *Server
	user       User
	channelID  string
	unresolved bool
}

// As returns u acting in c. It implies AddUsers(u) and SetChannel(c).
func (s *Server) As(u User, c Channel) Actor {
	s.AddUsers(u)
	s.SetChannel(c)
	return Actor{server: s, user: u, channelID: c.ID}
}

// WithoutResolved returns an actor whose commands name users by id alone, without their "resolved" data.
func (a Actor) WithoutResolved() Actor {
	a.unresolved = true
	return a
}

// Press presses a button of m. The snapshot may be stale, as a client's view
// may be, but the message must still exist.
func (a Actor) Press(m Message, customID string) (*Interaction, error) {
	if _, ok := usable(m, Button, customID); !ok {
		return nil, fmt.Errorf("the message has no enabled button %q", customID)
	}
	return a.send(ComponentInteraction, "", m.ID, object{"custom_id": customID, "component_type": Button})
}

// Pick chooses an option, by value, in a menu of m. The snapshot may be stale.
func (a Actor) Pick(m Message, customID, value string) (*Interaction, error) {
	menu, _ := usable(m, Menu, customID)
	if !slices.ContainsFunc(menu.Options, func(o MenuOption) bool { return o.Value == value }) {
		return nil, fmt.Errorf("menu %q has no option %q, or is not enabled", customID, value)
	}
	return a.send(ComponentInteraction, "", m.ID, object{"custom_id": customID, "component_type": Menu, "values": []string{value}})
}

func usable(m Message, kind ComponentType, customID string) (Component, bool) {
	for _, c := range m.Components() {
		if c.Type == kind && c.CustomID == customID && !c.Disabled {
			return c, true
		}
	}
	return Component{}, false
}

// Submit sends a form. Values are keyed by the inputs' custom ids; an input
// without one keeps the text that the bot filled in.
func (a Actor) Submit(f Form, values map[string]string) (*Interaction, error) {
	var c checker
	for id := range values {
		c.require(slices.ContainsFunc(f.Inputs, func(in Component) bool { return in.CustomID == id }), "the form has no input %q", id)
	}
	var rows []object
	for _, input := range f.Inputs {
		value, ok := values[input.CustomID]
		if !ok {
			value = input.Value
		}
		if value != "" || valueOr(input.Required, true) {
			c.text(strconv.Quote(input.Label), value, 1, valueOr(input.MaxLength, maxInputLength))
		}
		rows = append(rows, object{"type": actionRow, "components": []object{
			{"type": TextInput, "custom_id": input.CustomID, "value": value},
		}})
	}
	if c.err != nil {
		return nil, c.err
	}
	if _, stands := a.server.Message(f.MessageID); !stands { // an open form outlives its message
		f.MessageID = ""
	}
	return a.send(FormInteraction, "", f.MessageID, object{"custom_id": f.CustomID, "components": rows})
}

// Raw sends an interaction whose data is not checked, such as a command of an
// earlier release. The message id may be empty.
func (a Actor) Raw(kind InteractionType, messageID string, data json.RawMessage) (*Interaction, error) {
	return a.send(kind, "", messageID, data)
}

func (a Actor) send(kind InteractionType, command, sourceID string, data any) (*Interaction, error) {
	outcome := make(chan Outcome, 1)
	in := &Interaction{outcome: outcome, ticket: &ticket{
		actor: a, kind: kind, command: command, sourceID: sourceID,
		acknowledged: make(chan struct{}), pending: outcome,
	}}
	event, err := a.server.issue(in.ticket)
	if err != nil {
		return nil, err
	}
	event.Data = data
	in.event = encode(event)
	if err := in.Redeliver(); err != nil {
		return nil, err
	}
	return in, nil
}

// issue gives the ticket its id and token, and returns its event without data.
func (s *Server) issue(t *ticket) (*wireInteraction, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	u, ch := t.actor.user, s.channels[t.actor.channelID]
	for _, id := range []string{u.ID, ch.ID, cmp.Or(ch.GuildID, "0")} {
		if _, err := strconv.ParseUint(id, 10, 64); err != nil {
			return nil, fmt.Errorf("id %q is not a decimal number", id)
		}
	}
	if ch.deleted {
		return nil, fmt.Errorf("channel %s was deleted", ch.ID)
	}
	source, ok := s.messages.Get(t.sourceID)
	if t.sourceID != "" && (!ok || source.ChannelID != ch.ID || !source.visibleTo(u.ID)) {
		return nil, fmt.Errorf("%s sees no message %s in channel %s", u.Name, t.sourceID, ch.ID)
	}
	t.id, t.guildID, t.created, t.fromPrivate = s.newID(), ch.GuildID, s.now(), source.EphemeralFor != ""
	if ch.NoBot || ch.userInstallOnly() { // the shards take turns, since Discord does not say which hears a place that the bot is not in
		t.guildID = strconv.FormatUint(s.strays<<22, 10)
		s.strays++
	}
	if ch.UserInstall {
		u.Permissions = ch.permissionsOf(u)
		t.forcedPrivate = !u.Permissions.has(UseExternalApps | ch.sendPermission())
	}
	owners := map[string]string{"0": cmp.Or(ch.GuildID, "0")}
	if ch.userInstallOnly() {
		t.installer = cmp.Or(source.Installer, u.ID)
		owners = map[string]string{"1": t.installer}
	} else if s.opts.UserInstall && !u.NoApp {
		owners["1"] = u.ID
	}

	e := &wireInteraction{
		ID: t.id, ApplicationID: AppID, Type: t.kind, Token: rand.Text(), Version: 1,
		Context: ch.context(), Owners: owners, GuildID: ch.GuildID, ChannelID: ch.ID, Channel: ch.wire(),
		AppPermissions: ch.appPermissions(), Locale: cmp.Or(u.Locale, "en-US"), SizeLimit: maxFileSize,
	}
	if t.sourceID != "" {
		e.Message = source.wire()
	}
	if ch.GuildID == "" {
		e.User = u.wire()
	} else {
		delete(s.guild(ch.GuildID).left, u.ID)
		e.Member, e.GuildLocale = u.member(), cmp.Or(ch.GuildLocale, "en-US")
	}
	s.interactions.Add(e.Token, t)
	return e, nil
}
