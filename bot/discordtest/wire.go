package discordtest

import (
	"time"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const (
	flagSuppressEmbeds = 1 << 2
	flagEphemeral      = 1 << 6
	flagLoading        = 1 << 7
	flagSilent         = 1 << 12
)

// An object is a JSON object that is written rarely and never read.
type object map[string]any

// encode marshals a value that the server built, which cannot fail.
func encode(v any) []byte {
	data, err := jsonv2.Marshal(v, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		panic(err)
	}
	return data
}

func valueOr[T any](p *T, fallback T) T {
	if p == nil {
		return fallback
	}
	return *p
}

func nullIfEmpty(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}

type wireUser struct {
	ID            string  `json:"id"`
	Username      string  `json:"username"`
	GlobalName    *string `json:"global_name"`
	Discriminator string  `json:"discriminator"`
	Bot           bool    `json:"bot,omitzero"`
}

func (u User) wire() wireUser {
	return wireUser{u.ID, u.Name, nullIfEmpty(u.GlobalName), "0", u.Bot}
}

type wireMember struct {
	User        wireUser    `json:"user,omitzero"`
	Nick        *string     `json:"nick"`
	Roles       [0]string   `json:"roles"`
	Permissions Permissions `json:"permissions,string"`
}

func (u User) member() wireMember {
	return wireMember{User: u.wire(), Nick: nullIfEmpty(u.Nick), Permissions: u.Permissions}
}

type wireRow struct {
	Type       ComponentType `json:"type"`
	Components []Component   `json:"components"`
}

type wireMessage struct {
	ID          string      `json:"id"`
	ChannelID   string      `json:"channel_id"`
	Author      wireUser    `json:"author"`
	Timestamp   time.Time   `json:"timestamp"`
	Flags       int         `json:"flags"`
	Content     string      `json:"content"`
	Embeds      [0]struct{} `json:"embeds"`
	Components  []wireRow   `json:"components"`
	Attachments []object    `json:"attachments"`
}

func (m Message) wire() *wireMessage {
	w := &wireMessage{
		ID: m.ID, ChannelID: m.ChannelID, Author: m.Author.wire(), Timestamp: m.Sent, Content: m.Content,
		Components: []wireRow{}, Attachments: []object{},
	}
	if m.EphemeralFor != "" {
		w.Flags |= flagEphemeral
	}
	if m.Loading {
		w.Flags |= flagLoading
	}
	for _, row := range m.Rows {
		w.Components = append(w.Components, wireRow{actionRow, row})
	}
	for _, f := range m.Files {
		w.Attachments = append(w.Attachments, object{"id": f.ID, "filename": f.Name, "description": f.Alt, "content_type": f.ContentType, "size": len(f.Data)})
	}
	return w
}

type wireInteraction struct {
	ID             string            `json:"id"`
	ApplicationID  string            `json:"application_id"`
	Type           InteractionType   `json:"type"`
	Token          string            `json:"token"`
	Version        int               `json:"version"`
	Data           any               `json:"data"`
	Context        int               `json:"context"`
	Owners         map[string]string `json:"authorizing_integration_owners"`
	GuildID        string            `json:"guild_id,omitempty"`
	ChannelID      string            `json:"channel_id"`
	Channel        wireChannel       `json:"channel"`
	Member         wireMember        `json:"member,omitzero"`
	User           wireUser          `json:"user,omitzero"`
	Message        *wireMessage      `json:"message,omitempty"`
	AppPermissions Permissions       `json:"app_permissions,string"`
	Locale         string            `json:"locale"`
	GuildLocale    string            `json:"guild_locale,omitempty"`
	SizeLimit      int               `json:"attachment_size_limit"`
}

const textChannel, directChannel, publicThread, privateThread = 0, 1, 11, 12

type wireChannel struct {
	ID     string `json:"id"`
	Type   int    `json:"type"`
	Parent string `json:"parent_id,omitempty"`
}

func (c Channel) wire() wireChannel {
	switch {
	case c.GuildID == "":
		return wireChannel{c.ID, directChannel, ""}
	case c.Private:
		return wireChannel{c.ID, privateThread, c.ParentID}
	case c.Thread:
		return wireChannel{c.ID, publicThread, c.ParentID}
	}
	return wireChannel{c.ID, textChannel, ""}
}

// context is the entry of Command.Contexts that covers the channel.
func (c Channel) context() int {
	const guild, botDM, otherDM = 0, 1, 2
	switch {
	case c.Friends:
		return otherDM
	case c.GuildID == "":
		return botDM
	}
	return guild
}
