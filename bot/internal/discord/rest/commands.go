package rest

import (
	"context"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"github.com/nimbot/nimbot/bot/internal/discord"
)

// Where a command can be used.
const (
	contextGuild   = 0
	contextBotDM   = 1
	contextFriends = 2
)

// entryPoint is the type of the global command that Discord makes when Activities are switched on.
const entryPoint discordgo.ApplicationCommandType = 4

type commandBody struct {
	discord.Command
	Type             discordgo.ApplicationCommandType `json:"type"`
	Contexts         []int                            `json:"contexts,omitempty"`
	IntegrationTypes []int                            `json:"integration_types,omitempty"`
}

// entryPointBody is all that can be set on an entry point.
type entryPointBody struct {
	ID               string                           `json:"id"`
	Type             discordgo.ApplicationCommandType `json:"type"`
	Name             string                           `json:"name"`
	Names            discord.Translations             `json:"name_localizations,omitempty"`
	Description      string                           `json:"description"`
	Descriptions     discord.Translations             `json:"description_localizations,omitempty"`
	Permissions      string                           `json:"default_member_permissions,omitempty"`
	Contexts         []int                            `json:"contexts,omitempty"`
	IntegrationTypes []int                            `json:"integration_types,omitempty"`
	Handler          int                              `json:"handler,omitempty"`
	NSFW             bool                             `json:"nsfw,omitempty"`
}

// A listedCommand is a [commandBody] or an [entryPointBody].
type listedCommand interface{ listed() }

func (commandBody) listed()    {}
func (entryPointBody) listed() {}

func commandsPath(applicationID, guildID string) string {
	if guildID == "" {
		return "/applications/" + applicationID + "/commands"
	}
	return "/applications/" + applicationID + "/guilds/" + guildID + "/commands"
}

// Register replaces the bot's commands in one server, or its global ones if guildID is empty. Only global ones
// can be offered through user installs. An entry point stays as it is, since Discord refuses a list without it.
func (c *Client) Register(ctx context.Context, applicationID, guildID string, commands []discord.Command) error {
	path, body := commandsPath(applicationID, guildID), []listedCommand{}
	for _, command := range commands {
		body = append(body, newCommandBody(command, guildID == ""))
	}
	if guildID == "" {
		var old []entryPointBody
		if err := listCommands(path+"?with_localizations=true").call(ctx, c, &old); err != nil {
			return err
		}
		for _, command := range old {
			if command.Type == entryPoint {
				body = append(body, command)
			}
		}
	}
	return request[[]listedCommand]{op: "register commands", method: http.MethodPut, path: path, body: &body}.call(ctx, c, nil)
}

func newCommandBody(command discord.Command, global bool) commandBody {
	body := commandBody{Command: command, Type: discordgo.ChatApplicationCommand}
	if !global {
		return body
	}
	body.IntegrationTypes, body.Contexts = []int{guildInstall}, []int{contextGuild}
	if !command.GuildOnly {
		body.Contexts = append(body.Contexts, contextBotDM)
	}
	if command.UserInstall {
		body.IntegrationTypes = append(body.IntegrationTypes, userInstall)
		body.Contexts = append(body.Contexts, contextFriends)
	}
	return body
}

func listCommands(path string) request[noBody] {
	return request[noBody]{op: "list commands", method: http.MethodGet, path: path}
}

// Registered returns the names of the app's commands in one server, or of its global ones if guildID
// is empty. It also says whether the app is installed there, which it can be without its bot user.
func (c *Client) Registered(ctx context.Context, applicationID, guildID string) (names []string, installed bool, err error) {
	var commands []struct{ Name string }
	installed, err = reached(listCommands(commandsPath(applicationID, guildID)).call(ctx, c, &commands))
	for _, command := range commands {
		names = append(names, command.Name)
	}
	return names, installed, err
}
