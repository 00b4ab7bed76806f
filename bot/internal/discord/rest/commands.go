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

func commandsPath(applicationID, guildID string) string {
	if guildID == "" {
		return "/applications/" + applicationID + "/commands"
	}
	return "/applications/" + applicationID + "/guilds/" + guildID + "/commands"
}

// Register replaces the bot's commands in one server, or its global ones if guildID is empty. Only global ones
// can be offered through user installs. An entry point stays as it is, since Discord refuses a list without it.
func (c *Client) Register(ctx context.Context, applicationID, guildID string, commands []discord.Command) error {
	path, body := commandsPath(applicationID, guildID), append([]discord.Command{}, commands...)
	if guildID == "" {
		for i := range body {
			setReach(&body[i])
		}
		var old []discord.Command
		if err := listCommands(path+"?with_localizations=true").call(ctx, c, &old); err != nil {
			return err
		}
		for _, command := range old {
			if command.Type == entryPoint { // without what cannot be set, or is deprecated
				command.ApplicationID, command.Version, command.DMPermission, command.DefaultPermission = "", "", nil, nil
				body = append(body, command)
			}
		}
	}
	return request[[]discord.Command]{op: "register commands", method: http.MethodPut, path: path, body: &body}.call(ctx, c, nil)
}

// setReach says where a global command is offered.
func setReach(command *discord.Command) {
	command.IntegrationTypes, command.Contexts = []int{guildInstall}, []int{contextGuild}
	if !command.GuildOnly {
		command.Contexts = append(command.Contexts, contextBotDM)
	}
	if command.UserInstall {
		command.IntegrationTypes = append(command.IntegrationTypes, userInstall)
		command.Contexts = append(command.Contexts, contextFriends)
	}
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
