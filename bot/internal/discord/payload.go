package discord

import (
	"slices"

	"github.com/bwmarrin/discordgo"
)

// messageBody is a message on the wire. Its lists are never null or left out,
// because Discord would then keep what the message had before.
type messageBody struct {
	Content         string                 `json:"content"`
	Components      []component            `json:"components"`
	Attachments     []attachment           `json:"attachments"`
	AllowedMentions allowedMentions        `json:"allowed_mentions"`
	Flags           discordgo.MessageFlags `json:"flags,omitempty"`
	Nonce           string                 `json:"nonce,omitempty"`
	EnforceNonce    bool                   `json:"enforce_nonce,omitempty"`
}

type attachment struct {
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
}

type allowedMentions struct {
	Parse [0]string `json:"parse"`
	Users []string  `json:"users,omitempty"`
}

// body is m as an edit or a channel message, neither of which can be private.
func (m Message) body() *messageBody {
	b := &messageBody{
		Content:         m.Content,
		Components:      make([]component, 0, len(m.Rows)),
		Attachments:     []attachment{},
		AllowedMentions: allowedMentions{Users: slices.Compact(slices.Sorted(slices.Values(m.Ping)))},
	}
	for _, row := range m.Rows {
		if controls := row.components(); len(controls) > 0 {
			b.Components = append(b.Components, actionRow(controls...))
		}
	}
	if m.File != nil {
		b.Attachments = []attachment{{ID: "0", Filename: m.File.Name, Description: m.File.Alt}}
	}
	return b
}

// answerBody is m as a new message in answer to an interaction.
func (m Message) answerBody() *messageBody {
	b := m.body()
	b.Flags = visibility(m.Private)
	return b
}

func visibility(private bool) discordgo.MessageFlags {
	if private {
		return discordgo.MessageFlagsEphemeral
	}
	return 0
}

// callbackBody is the first answer to an interaction.
type callbackBody[D any] struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data *D                                `json:"data,omitempty"`
}

type deferBody struct {
	Flags discordgo.MessageFlags `json:"flags,omitempty"`
}

type formBody struct {
	CustomID   string      `json:"custom_id"`
	Title      string      `json:"title"`
	Components []component `json:"components"`
}

func (f Form) body() *formBody {
	return &formBody{CustomID: f.ID, Title: f.Title, Components: []component{actionRow(component{
		Type:        discordgo.TextInputComponent,
		CustomID:    "text",
		Style:       int(discordgo.TextInputShort),
		Label:       f.Label,
		Placeholder: f.Placeholder,
		MaxLength:   f.MaxLength,
	})}}
}

type suggestBody struct {
	Choices []Choice `json:"choices"`
}

// noBody is the body type of a request that has none.
type noBody struct{}

// identified is any object of Discord's of which only the id matters.
type identified struct {
	ID string `json:"id"`
}
