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

type componentData struct {
	CustomID string        `json:"custom_id"`
	Type     ComponentType `json:"component_type"`
	Values   []string      `json:"values,omitzero"`
}

// Press presses a button of m. The snapshot may be stale, as a client's view
// may be, but the message must still exist.
func (a Actor) Press(m Message, customID string) (*Interaction, error) {
	if _, err := usable(m, Button, customID); err != nil {
		return nil, err
	}
	return a.send(ComponentInteraction, "", m.ID, componentData{CustomID: customID, Type: Button})
}

// Pick chooses options, by value, in a menu of m. The snapshot may be stale.
func (a Actor) Pick(m Message, customID string, values ...string) (*Interaction, error) {
	menu, err := usable(m, Menu, customID)
	if err != nil {
		return nil, err
	}
	var c checker
	c.within("number of picked options", len(values), valueOr(menu.MinValues, 1), valueOr(menu.MaxValues, 1))
	for _, v := range values {
		offered := slices.ContainsFunc(menu.Options, func(o MenuOption) bool { return o.Value == v })
		c.require(offered, "menu %q has no option %q", customID, v)
	}
	if c.err != nil {
		return nil, c.err
	}
	return a.send(ComponentInteraction, "", m.ID, componentData{customID, Menu, append([]string{}, values...)})
}

func usable(m Message, kind ComponentType, customID string) (Component, error) {
	for _, row := range m.Rows {
		for _, c := range row {
			if c.Type == kind && c.CustomID == customID && c.URL == "" && !c.Disabled {
				return c, nil
			}
		}
	}
	return Component{}, fmt.Errorf("the message has no enabled component %q of type %d", customID, kind)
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
			c.text(strconv.Quote(input.Label), value, max(input.MinLength, 1), valueOr(input.MaxLength, maxInputLength))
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
	s := a.server
	outcome := make(chan Outcome, 1)
	in := &Interaction{outcome: outcome, ticket: &ticket{
		actor: a, kind: kind, command: command, sourceID: sourceID,
		acknowledged: make(chan struct{}), pending: outcome,
	}}
	event, err := s.issue(in.ticket)
	if err != nil {
		return nil, err
	}
	event.Data = data
	if in.event, err = json.Marshal(event); err != nil {
		return nil, err
	}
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
	for _, id := range []string{u.ID, ch.ID} {
		if _, err := strconv.ParseUint(id, 10, 64); err != nil {
			return nil, fmt.Errorf("id %q is not a decimal number", id)
		}
	}
	if ch.deleted {
		return nil, fmt.Errorf("channel %s was deleted", ch.ID)
	}
	t.id, t.guildID, t.created = s.newID(), ch.GuildID, s.now()
	e := &wireInteraction{
		ID: t.id, ApplicationID: AppID, Type: t.kind, Token: rand.Text(), Version: 1,
		Context: ch.context(), GuildID: ch.GuildID, ChannelID: ch.ID, Channel: ch.wire(),
		AppPermissions: ch.appPermissions(), Locale: localeOrDefault(u.Locale), SizeLimit: maxFileSize,
	}
	if ch.GuildID == "" {
		e.User, e.Owners = u.wire(), map[string]string{"0": "0"}
	} else {
		delete(s.guild(ch.GuildID).left, u.ID)
		e.Member, e.Owners = u.member(), map[string]string{"0": ch.GuildID}
		e.Member.User, e.GuildLocale = u.wire(), localeOrDefault(ch.GuildLocale)
	}
	installer := u.ID
	if t.sourceID != "" {
		m, ok := s.messages.Get(t.sourceID)
		if !ok || m.ChannelID != ch.ID || !m.visibleTo(u.ID) {
			return nil, fmt.Errorf("%s sees no message %s in channel %s", u.Name, t.sourceID, ch.ID)
		}
		e.Message, t.fromPrivate = m.wire(), m.EphemeralFor != ""
		installer = m.Installer
	}
	switch {
	case ch.userInstallOnly():
		s.throughUserInstall(t, e, cmp.Or(installer, u.ID))
	case s.opts.UserInstall && !u.NoApp:
		e.Owners["1"] = u.ID
	}
	if ch.NoBot {
		s.toAnyShard(t)
	}
	s.interactions.Add(e.Token, t)
	return e, nil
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
