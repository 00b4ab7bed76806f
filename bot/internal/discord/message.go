package discord

import (
	"time"

	"github.com/bwmarrin/discordgo"
)

// Message is the whole state of a message. An edit replaces everything, so
// rows or files that it leaves out disappear.
type Message struct {
	Content string
	Rows    []Row
	Files   []File
	Private bool     // only the user sees it; for Reply and FollowUp, as it is fixed at creation
	Ping    []string // ids of the only users whom a mention may notify; edits never notify
	Nonce   string   // for Send: repeating it within a few minutes returns the first message; up to 25 characters
	Once    bool     // with a Nonce: if the first message has been deleted, Send fails rather than post another
}

// File is an attachment. Discord shows a picture below the text.
type File struct {
	Name        string
	ContentType string
	Data        []byte
	Alt         string
}

// Row is a line of controls: [Buttons] or a [Menu].
type Row interface{ Components() []Component }

// Buttons is a row of one to five buttons.
type Buttons []Button

// Button sends an interaction with its ID when it is pressed.
type Button struct {
	ID       string
	Label    string
	Style    Style
	Disabled bool
}

// Style is the colour of a button.
type Style int

// The button styles.
const (
	Secondary Style = iota // grey
	Primary                // blue
	Success                // green
	Danger                 // red
)

func (s Style) wire() discordgo.ButtonStyle {
	switch s {
	case Primary:
		return discordgo.PrimaryButton
	case Success:
		return discordgo.SuccessButton
	case Danger:
		return discordgo.DangerButton
	default:
		return discordgo.SecondaryButton
	}
}

// Menu is a row in which the user picks one of 1 to 25 items.
type Menu struct {
	ID          string
	Placeholder string
	Items       []MenuItem
	Disabled    bool
}

// MenuItem is one line of a [Menu].
type MenuItem struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
	Selected    bool   `json:"default,omitempty"`
}

// Form is a dialog with one required field of text.
type Form struct {
	ID          string // comes back as the CustomID of the submission
	Title       string
	Label       string
	Placeholder string
	MaxLength   int    // 0 leaves Discord's limit
	Paragraph   bool   // the field takes several lines
	Value       string // what it holds at first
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

// Components implements [Row].
func (row Buttons) Components() []Component {
	controls := make([]Component, len(row))
	for i, b := range row {
		controls[i] = Component{Type: discordgo.ButtonComponent, CustomID: b.ID, Label: b.Label, Style: int(b.Style.wire()), Disabled: b.Disabled}
	}
	return controls
}

// Components implements [Row].
func (m Menu) Components() []Component {
	return []Component{{Type: discordgo.SelectMenuComponent, CustomID: m.ID, Placeholder: m.Placeholder, Options: m.Items, Disabled: m.Disabled}}
}

// Created returns when Discord made the thing with an id, or the zero time if that is no id.
func Created(id string) time.Time {
	at, err := discordgo.SnowflakeTimestamp(id)
	if err != nil {
		return time.Time{}
	}
	return at
}
