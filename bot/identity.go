package bot

import (
	"context"
	"errors"
	"fmt"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/discord/rest"
	"github.com/nimbot/nimbot/storage/hosting"
)

// An Identity is the application that a token belongs to.
type Identity struct {
	ID, Name string
	Invite   string // the link that adds the bot to a server
	// UserInstall is the link that adds the app to a person's account, or "" if the application does not allow that.
	UserInstall string
	// HasEndpoint means that Discord sends every interaction to a URL, and none to the bot.
	HasEndpoint bool
}

// ErrHasEndpoint is what to tell the host of an application whose [Identity] has an endpoint.
var ErrHasEndpoint = errors.New("an Interactions Endpoint URL is set, so Discord sends the bot no commands: " +
	"clear it under General Information in the Developer Portal")

// Identify asks Discord whose token this is, and changes nothing there. If a database that was found
// is not that application's, the error is an [*OwnerError].
func Identify(ctx context.Context, config Config, found hosting.Survey) (Identity, error) {
	client, err := newClient(config)
	if err != nil {
		return Identity{}, err
	}
	defer client.Close()
	app, err := client.Application(ctx)
	if err != nil {
		return Identity{}, err
	}
	identity := identityOf(app)
	return identity, checkOwner(ctx, client, identity, config.GuildID, found)
}

func identityOf(app rest.Application) Identity {
	identity := Identity{ID: app.ID, Name: app.Name, Invite: invite(app), HasEndpoint: app.HasEndpoint}
	if app.UserInstall {
		identity.UserInstall = "https://discord.com/oauth2/authorize?client_id=" + app.ID + "&scope=applications.commands&integration_type=1"
	}
	return identity
}

func newClient(config Config) (*rest.Client, error) {
	client, err := rest.New(rest.Config{Token: config.Token, APIURL: config.APIURL, Log: config.Log})
	if err != nil && !errors.Is(err, ErrBadToken) {
		return nil, fmt.Errorf("%w: %w", ErrBadAddress, err)
	}
	return client, err
}

// invite asks only for what it takes to post and edit a board unprompted, and to attach a picture.
func invite(app rest.Application) string {
	const (
		viewChannel           discord.Permissions = 1 << 10
		sendMessages          discord.Permissions = 1 << 11
		sendMessagesInThreads discord.Permissions = 1 << 38
	)
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d",
		app.ID, viewChannel|sendMessages|sendMessagesInThreads|discord.AttachFiles)
}
