package discord

import (
	"cmp"
	"context"
	"net/http"

	"github.com/bwmarrin/discordgo"
)

// Application is what Discord knows of the bot.
type Application struct {
	ID        string
	Name      string
	BotUserID string

	// HasEndpoint means that an interactions endpoint URL is set, and so the
	// gateway will deliver no interactions.
	HasEndpoint bool
}

// Application asks Discord whose token this is.
func (c *Client) Application(ctx context.Context) (Application, error) {
	var app struct {
		ID       string     `json:"id"`
		Name     string     `json:"name"`
		Bot      identified `json:"bot"`
		Endpoint string     `json:"interactions_endpoint_url"`
	}
	err := request[noBody]{op: "read application", method: http.MethodGet, path: "/oauth2/applications/@me"}.call(ctx, c, &app)
	return Application{ID: app.ID, Name: app.Name, BotUserID: cmp.Or(app.Bot.ID, app.ID), HasEndpoint: app.Endpoint != ""}, err
}

// Translations holds a text by locale, such as "pl" or "cs".
type Translations map[string]string

// Command is a slash command.
type Command struct {
	Name         string       `json:"name"`
	Names        Translations `json:"name_localizations,omitempty"`
	Description  string       `json:"description"`
	Descriptions Translations `json:"description_localizations,omitempty"`
	Options      []Option     `json:"options,omitempty"`

	// Permissions hides the command from members who lack them. A server can
	// override that, so the bot must check as well.
	Permissions Permissions `json:"default_member_permissions,omitempty,string"`

	// GuildOnly keeps the command out of direct messages with the bot.
	GuildOnly bool `json:"-"`
}

// OptionType is what an [Option] takes.
type OptionType = discordgo.ApplicationCommandOptionType

// The option types.
const (
	Subcommand   = discordgo.ApplicationCommandOptionSubCommand
	StringOption = discordgo.ApplicationCommandOptionString
	BoolOption   = discordgo.ApplicationCommandOptionBoolean
	UserOption   = discordgo.ApplicationCommandOptionUser
)

// Option is an argument of a command, or a subcommand with options of its own.
type Option struct {
	Type         OptionType   `json:"type"`
	Name         string       `json:"name"`
	Names        Translations `json:"name_localizations,omitempty"`
	Description  string       `json:"description"`
	Descriptions Translations `json:"description_localizations,omitempty"`
	Required     bool         `json:"required,omitempty"`
	Autocomplete bool         `json:"autocomplete,omitempty"`
	MaxLength    int          `json:"max_length,omitempty"`
	Choices      []Choice     `json:"choices,omitempty"`
	Options      []Option     `json:"options,omitempty"`
}

// Choice is a fixed or suggested value of a string option.
type Choice struct {
	Name  string       `json:"name"`
	Names Translations `json:"name_localizations,omitempty"`
	Value string       `json:"value"`
}

// Where a command can be used, and how the bot can be installed.
const (
	contextGuild = 0
	contextBotDM = 1
	guildInstall = 0
)

type commandBody struct {
	Command
	Type             discordgo.ApplicationCommandType `json:"type"`
	Contexts         []int                            `json:"contexts,omitempty"`
	IntegrationTypes []int                            `json:"integration_types,omitempty"`
}

// Register replaces the bot's commands in one server, or its global ones if
// guildID is empty. They are offered only where the bot itself is present.
func (c *Client) Register(ctx context.Context, applicationID, guildID string, commands []Command) error {
	path := "/applications/" + applicationID
	if guildID != "" {
		path += "/guilds/" + guildID
	}
	body := make([]commandBody, len(commands))
	for i, command := range commands {
		body[i] = commandBody{Command: command, Type: discordgo.ChatApplicationCommand}
		if guildID == "" {
			body[i].IntegrationTypes = []int{guildInstall}
			body[i].Contexts = []int{contextGuild}
			if !command.GuildOnly {
				body[i].Contexts = append(body[i].Contexts, contextBotDM)
			}
		}
	}
	return request[[]commandBody]{op: "register commands", method: http.MethodPut, path: path + "/commands", body: &body}.call(ctx, c, nil)
}
