package discordtest

import (
	"maps"
	"slices"
	"time"
)

// A Message is a snapshot of one of the bot's messages.
type Message struct {
	ID        string        `json:"id"`
	ChannelID string        `json:"channel_id"`
	Author    User          `json:"author"`
	Sent      time.Time     `json:"sent"`
	Edits     int           `json:"edits"`
	Content   string        `json:"content"`
	Rows      [][]Component `json:"rows,omitempty"`
	Files     []File        `json:"files,omitempty"`
	// Pinged is who was notified when the message was sent, by user id. Edits notify nobody.
	Pinged []string `json:"pinged,omitempty"`
	// EphemeralFor is the id of the only user who sees a private message.
	EphemeralFor string `json:"ephemeral_for,omitempty"`
	// Loading marks the placeholder of a deferred reply.
	Loading bool `json:"loading,omitempty"`
	// Invoker is the user whose interaction the message answers, if any, and
	// Command the slash command they ran, if any, such as "shop buy".
	Invoker User   `json:"invoker,omitzero"`
	Command string `json:"command,omitempty"`
	// ReplyTo is, for the answer to a component, the id of the message that holds the component.
	ReplyTo string `json:"reply_to,omitempty"`
	// RepliesToPrivate reports that ReplyTo is a private message. Above a public
	// reply, everyone else then sees "Original message was deleted".
	RepliesToPrivate bool `json:"replies_to_private,omitempty"`
	// Mentions lists the users in Content whom the latest send or edit allowed to
	// be mentioned. Any other mention may show as "@unknown-user".
	Mentions []string `json:"mentions,omitempty"`
	// Installer is, in a chat between friends, the id of the user whose command began the exchange.
	Installer string `json:"installer,omitempty"`
}

// Components lists the buttons and menus of all rows.
func (m Message) Components() []Component { return slices.Concat(m.Rows...) }

func (m Message) visibleTo(userID string) bool {
	return m.EphemeralFor == "" || m.EphemeralFor == userID
}

// A File is an attachment.
type File struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Alt         string `json:"alt,omitempty"`
	ContentType string `json:"content_type"`
	Data        []byte `json:"data"`
}

// ComponentType tells the kinds of Component apart.
type ComponentType int

// The components that the server accepts.
const (
	actionRow ComponentType = iota + 1
	Button
	Menu
	TextInput
)

// A Component is a button, a string select menu or a form's text input.
type Component struct {
	Type        ComponentType `json:"type"`
	CustomID    string        `json:"custom_id,omitempty"`
	Label       string        `json:"label,omitempty"`
	Style       int           `json:"style,omitzero"`
	Disabled    bool          `json:"disabled,omitzero"`
	Placeholder string        `json:"placeholder,omitempty"`
	Options     []MenuOption  `json:"options,omitempty"`
	Value       string        `json:"value,omitempty"`
	Required    *bool         `json:"required,omitempty"`   // true if nil
	MaxLength   *int          `json:"max_length,omitempty"` // 4000 if nil
}

// A MenuOption is one entry of a menu.
type MenuOption struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
	Default     bool   `json:"default,omitzero"`
}

// A Form is a modal dialog that the bot opened.
type Form struct {
	CustomID string      `json:"custom_id"`
	Title    string      `json:"title"`
	Inputs   []Component `json:"inputs"`
	// MessageID is the message whose component opened the form, if any.
	MessageID string `json:"message_id,omitempty"`
}

// Message returns the present state of a message, private or not.
func (s *Server) Message(id string) (Message, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.messages.Peek(id)
}

// Messages lists what the actor sees in the channel, oldest first.
func (a Actor) Messages() []Message {
	s := a.server
	s.mu.Lock()
	defer s.mu.Unlock()
	var seen []Message
	// Snowflakes of one era have one length, so they sort as text.
	for _, id := range slices.Sorted(maps.Keys(s.channels[a.channelID].messages)) {
		if m, _ := s.messages.Peek(id); m.visibleTo(a.user.ID) {
			seen = append(seen, m)
		}
	}
	return seen
}

func (s *Server) newMessage(channelID string) Message {
	return Message{ID: s.newID(), ChannelID: channelID, Author: s.Bot(), Sent: s.now()}
}

func (s *Server) store(m Message) {
	s.messages.Add(m.ID, m)
	s.channels[m.ChannelID].messages[m.ID] = struct{}{}
}
