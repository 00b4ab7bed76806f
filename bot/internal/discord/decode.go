package discord

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// interactionEvent is the part of an INTERACTION_CREATE that the bot reads.
// The pressed message's components are skipped, so new kinds do no harm.
type interactionEvent struct {
	ID             string                    `json:"id"`
	ApplicationID  string                    `json:"application_id"`
	Token          string                    `json:"token"`
	Type           discordgo.InteractionType `json:"type"`
	GuildID        string                    `json:"guild_id"`
	ChannelID      string                    `json:"channel_id"`
	Channel        wireChannel               `json:"channel"`
	Member         Member                    `json:"member"`
	User           wireUser                  `json:"user"`
	AppPermissions Permissions               `json:"app_permissions,string"`
	Locale         string                    `json:"locale"`
	GuildLocale    string                    `json:"guild_locale"`
	Context        int                       `json:"context"`
	Owners         struct {
		Server string `json:"0"`
		User   string `json:"1"`
	} `json:"authorizing_integration_owners"`
	Message struct {
		ID    string                 `json:"id"`
		Flags discordgo.MessageFlags `json:"flags"`
	} `json:"message"`
	Data struct {
		Name     string       `json:"name"`
		Options  []wireOption `json:"options"`
		TargetID scalar       `json:"target_id"`
		Resolved struct {
			Users   map[string]wireUser `json:"users"`
			Members map[string]Member   `json:"members"`
		} `json:"resolved"`
		CustomID   string      `json:"custom_id"`
		Values     []string    `json:"values"`
		Components []wireField `json:"components"`
	} `json:"data"`
}

type wireChannel struct {
	ID     string                `json:"id"`
	Type   discordgo.ChannelType `json:"type"`
	Parent string                `json:"parent_id"` // a thread's channel, or a channel's category
}

func (c wireChannel) isThread() bool { return (&discordgo.Channel{Type: c.Type}).IsThread() }

type wireUser struct {
	ID         string `json:"id"`
	Username   string `json:"username"`
	GlobalName string `json:"global_name"`
	Bot        bool   `json:"bot"`
}

// named never gives a blank name, which would replace a stored one.
func (u wireUser) named(nick string) User {
	return User{ID: u.ID, Name: cmp.Or(nick, u.GlobalName, u.Username, u.ID), Username: u.Username, Bot: u.Bot}
}

// Member is a user in a server, as Discord sends them.
type Member struct {
	User        wireUser    `json:"user"`
	Nick        string      `json:"nick"`
	Permissions Permissions `json:"permissions,string"`
}

// Named returns the user under the name that they have in the server.
func (m Member) Named() User { return m.User.named(m.Nick) }

type wireOption struct {
	Name    string                                 `json:"name"`
	Type    discordgo.ApplicationCommandOptionType `json:"type"`
	Value   scalar                                 `json:"value"`
	Focused bool                                   `json:"focused"`
	Options []wireOption                           `json:"options"`
}

// wireField is a form's text input, or the row or label around it.
type wireField struct {
	Value      scalar      `json:"value"`
	Component  *wireField  `json:"component"`
	Components []wireField `json:"components"`
}

func (f wireField) text() string {
	switch {
	case f.Component != nil:
		return f.Component.text()
	case len(f.Components) > 0:
		return f.Components[0].text()
	}
	return string(f.Value)
}

// scalar is a JSON value as text. What a user is still typing need not have
// the type of its option.
type scalar string

func (s *scalar) UnmarshalJSON(data []byte) error {
	if Unmarshal(data, (*string)(s)) != nil {
		*s = scalar(data)
	}
	return nil
}

// Unmarshal reads JSON from the gateway, which is mostly fields that the bot skips: the second version of
// encoding/json does that several times faster. Half a surrogate pair in a user's text becomes U+FFFD.
func Unmarshal(data []byte, into any) error {
	return json.Unmarshal(data, into, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

// DecodeInteraction reads the data of an INTERACTION_CREATE event.
func DecodeInteraction(data []byte, received time.Time) (*Interaction, error) {
	var e interactionEvent
	if err := Unmarshal(data, &e); err != nil {
		return nil, err
	}
	in := &Interaction{
		ID:             e.ID,
		Kind:           e.Type,
		Received:       received,
		Where:          e.where(),
		GuildID:        e.GuildID,
		ChannelID:      cmp.Or(e.ChannelID, e.Channel.ID),
		InThread:       e.Channel.isThread(),
		User:           cmp.Or(e.Member.User, e.User).named(e.Member.Nick),
		Permissions:    e.Member.Permissions,
		AppPermissions: e.AppPermissions,
		Locale:         e.Locale,
		GuildLocale:    e.GuildLocale,
		Command:        e.Data.Name,
		CustomID:       e.Data.CustomID,
		Values:         e.Data.Values,
		FormValue:      wireField{Components: e.Data.Components}.text(),
		MessageID:      e.Message.ID,
		MessagePrivate: e.Message.Flags&discordgo.MessageFlagsEphemeral != 0,
		ApplicationID:  e.ApplicationID,
		token:          e.Token,
	}
	if in.ID == "" || in.token == "" || in.User.ID == "" {
		return nil, errors.New("no id, token or user")
	}
	if in.InThread {
		in.ParentID = e.Channel.Parent
	}
	// An app on a member's account answers in public only if they may use it, and write there.
	in.ForcedPrivate = in.Where == InServerWithoutBot && !in.Permissions.Has(useExternalApps|in.sendPermission())
	switch in.Kind {
	case discordgo.InteractionApplicationCommand, discordgo.InteractionApplicationCommandAutocomplete:
		e.readOptions(in)
	case discordgo.InteractionMessageComponent, discordgo.InteractionModalSubmit:
	default:
		return nil, fmt.Errorf("unknown interaction type %d", in.Kind)
	}
	return in, nil
}

func (e *interactionEvent) where() Where {
	const contextFriends = 2
	switch {
	case e.Context == contextFriends:
		return InFriendsChat
	case e.GuildID == "":
		return InBotDM
	case e.Owners.Server == "" && e.Owners.User != "":
		return InServerWithoutBot
	}
	return InServer
}

func (e *interactionEvent) readOptions(in *Interaction) {
	options := e.Data.Options
	if len(options) == 1 && options[0].Type == discordgo.ApplicationCommandOptionSubCommand {
		in.Subcommand, options = options[0].Name, options[0].Options
	}
	if e.Data.TargetID != "" {
		options = []wireOption{{Name: Target, Type: discordgo.ApplicationCommandOptionUser, Value: e.Data.TargetID}}
	}
	in.Options = Options{values: map[string]string{}, users: map[string]User{}}
	for _, o := range options {
		in.Options.values[o.Name] = string(o.Value)
		if o.Focused {
			in.Focused = o.Name
		}
		if id := string(o.Value); o.Type == discordgo.ApplicationCommandOptionUser {
			u := e.Data.Resolved.Users[id]
			in.Options.unresolved = in.Options.unresolved || u.Username == "" && u.GlobalName == ""
			u.ID = id
			in.Options.users[o.Name] = u.named(e.Data.Resolved.Members[id].Nick)
		}
	}
}
