package discord

import (
	"time"

	"github.com/bwmarrin/discordgo"
)

// Message is the whole state of a message, as it goes on the wire. An edit replaces everything, so
// rows or files that it leaves out disappear.
type Message struct {
	Content string      `json:"content"`
	Rows    []Component `json:"components"`
	Files   []File      `json:"attachments"`

	// Each call sends only those of these that it can take.
	Private bool     `json:"-"` // only the user sees it; for Reply and FollowUp, as it is fixed at creation
	Ping    []string `json:"-"` // ids of the only users whom a mention may notify; edits never notify
	Silent  bool     `json:"-"` // for Send: its mentions notify nobody
	Nonce   string   `json:"-"` // for Send: repeating it within a few minutes returns the first message; up to 25 characters
	Once    bool     `json:"-"` // with a Nonce: if the first message has been deleted, Send fails rather than post another
}

// File is an attachment, which unlike discordgo's has alternative text. Discord shows a picture below the text.
type File struct {
	Index       int    `json:"id,string"` // in its message
	Name        string `json:"filename"`
	Alt         string `json:"description,omitempty"`
	AsText      string `json:"-"` // if set, what can stand in for it
	ContentType string `json:"-"`
	Data        []byte `json:"-"`
}

// MenuItem is one line of a menu.
type MenuItem struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
	Selected    bool   `json:"default,omitempty"`
}

// Form is a dialog with fields of text.
type Form struct {
	ID    string      `json:"custom_id"` // comes back as the CustomID of the submission
	Title string      `json:"title"`
	Rows  []Component `json:"components"`
}

// Component is any control on the wire. discordgo's own types are encoded
// once more for each level of nesting, and a board has up to 25 buttons.
type Component struct {
	Type        discordgo.ComponentType `json:"type"`
	CustomID    string                  `json:"custom_id,omitempty"`
	Style       int                     `json:"style,omitempty"`
	Label       string                  `json:"label,omitempty"`
	Placeholder string                  `json:"placeholder,omitempty"`
	Disabled    bool                    `json:"disabled,omitempty"`
	MaxLength   int                     `json:"max_length,omitempty"`
	Value       string                  `json:"value,omitempty"`
	Options     []MenuItem              `json:"options,omitempty"`
	Components  []Component             `json:"components,omitempty"`
}

// Row returns a line of controls: one to five buttons, a menu or a form's field.
func Row(controls ...Component) Component {
	return Component{Type: discordgo.ActionsRowComponent, Components: controls}
}

// Created returns when Discord made the thing with an id, or the zero time if that is no id.
func Created(id string) time.Time {
	at, err := discordgo.SnowflakeTimestamp(id)
	if err != nil {
		return time.Time{}
	}
	return at
}

// Command is discordgo's, with the fields that it lacks.
type Command struct {
	discordgo.ApplicationCommand
	Contexts         []int `json:"contexts,omitempty"`
	IntegrationTypes []int `json:"integration_types,omitempty"`
	Handler          int   `json:"handler,omitempty"` // of an Activity's entry point

	// GuildOnly keeps the command out of direct messages, and of servers without the app.
	GuildOnly bool `json:"-"`
}
