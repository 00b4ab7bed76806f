package rest

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"github.com/nimbot/nimbot/bot/internal/discord"
)

// Application is what Discord knows of the bot.
type Application struct {
	ID        string
	Name      string
	BotUserID string

	// HasEndpoint means that an interactions endpoint URL is set, and so the
	// gateway will deliver no interactions.
	HasEndpoint bool

	// UserInstall means that people may add the application to their accounts.
	UserInstall bool
}

// Application asks Discord whose token this is.
func (c *Client) Application(ctx context.Context) (Application, error) {
	var app struct {
		ID       string           `json:"id"`
		Name     string           `json:"name"`
		Bot      withID           `json:"bot"`
		Endpoint string           `json:"interactions_endpoint_url"`
		Installs map[int]struct{} `json:"integration_types_config"`
	}
	err := get("read application", "/oauth2/applications/@me").call(ctx, c, &app)
	_, byUsers := app.Installs[userInstall]
	return Application{
		ID: app.ID, Name: app.Name, BotUserID: cmp.Or(app.Bot.ID, app.ID),
		HasEndpoint: app.Endpoint != "", UserInstall: byUsers,
	}, err
}

const authorize = "https://discord.com/oauth2/authorize?client_id="

// Invite is the link that adds the bot to a server. It asks only for what it takes to post and edit a board unprompted, and to attach a picture.
func (a Application) Invite() string {
	return fmt.Sprintf("%s%s&scope=bot+applications.commands&permissions=%d", authorize, a.ID, int64(discordgo.PermissionViewChannel|
		discordgo.PermissionSendMessages|discordgo.PermissionSendMessagesInThreads|discordgo.PermissionAttachFiles))
}

// Install is the link that adds the app to a person's account, if it has UserInstall.
func (a Application) Install() string {
	return authorize + a.ID + "&scope=applications.commands&integration_type=1"
}

// How the app can be installed.
const (
	guildInstall = 0
	userInstall  = 1
)

// Advice is what Discord says about connecting to the gateway.
type Advice struct {
	URL    string `json:"url"`
	Shards int    `json:"shards"`
	Limit  struct {
		Total       int   `json:"total"`
		Remaining   int   `json:"remaining"`
		ResetAfter  int64 `json:"reset_after"`
		Concurrency int   `json:"max_concurrency"`
	} `json:"session_start_limit"`
}

// Advice asks Discord how to connect to the gateway.
func (c *Client) Advice(ctx context.Context) (a Advice, err error) {
	err = get("find gateway", "/gateway/bot").call(ctx, c, &a)
	return a, err
}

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
func (c *Client) Register(ctx context.Context, app Application, guildID string, commands []discord.Command) error {
	path, body := commandsPath(app.ID, guildID), append([]discord.Command{}, commands...)
	if guildID == "" {
		for i := range body {
			app.setReach(&body[i])
		}
		var old []discord.Command
		if err := get("list commands", path+"?with_localizations=true").call(ctx, c, &old); err != nil {
			return err
		}
		for _, command := range old {
			if command.Type == entryPoint { // without what cannot be set, or is deprecated
				command.ApplicationID, command.Version, command.DMPermission, command.DefaultPermission = "", "", nil, nil
				body = append(body, command)
			}
		}
	}
	var registered []discord.Command
	err := request{op: "register commands", method: http.MethodPut, path: path, repeat: true, body: body}.call(ctx, c, &registered)
	c.linkCommands(registered)
	return err
}

// setReach says where a global command is offered.
func (a Application) setReach(command *discord.Command) {
	switch {
	case command.GuildOnly:
		command.IntegrationTypes, command.Contexts = []int{guildInstall}, []int{contextGuild}
	case a.UserInstall:
		command.IntegrationTypes, command.Contexts = []int{guildInstall, userInstall}, []int{contextGuild, contextBotDM, contextFriends}
	default:
		command.IntegrationTypes, command.Contexts = []int{guildInstall}, []int{contextGuild, contextBotDM}
	}
}

// Registered returns the names of the app's commands in one server, or of its global ones if guildID
// is empty. It also says whether the app is installed there, which it can be without its bot user.
func (c *Client) Registered(ctx context.Context, applicationID, guildID string) (names []string, installed bool, err error) {
	var commands []struct{ Name string }
	installed, err = reached(get("list commands", commandsPath(applicationID, guildID)).call(ctx, c, &commands))
	for _, command := range commands {
		names = append(names, command.Name)
	}
	return names, installed, err
}
