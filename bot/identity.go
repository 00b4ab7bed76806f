package bot

import (
	"context"
	"errors"

	"github.com/nimbot/nimbot/bot/internal/discord/rest"
	"github.com/nimbot/nimbot/storage/hosting"
)

// An Identity is the application that a token belongs to.
type Identity = rest.Application

// ErrHasEndpoint is what to tell the host of an application whose [Identity] has an endpoint.
var ErrHasEndpoint = errors.New("an Interactions Endpoint URL is set, so Discord sends the bot no commands: " +
	"clear it under General Information in the Developer Portal")

// Identify asks Discord whose token this is, and changes nothing there. If a database that was found
// is not that application's, the error is an [*OwnerError].
func Identify(ctx context.Context, config Config, found hosting.Survey) (Identity, error) {
	b, err := New(config)
	if err != nil {
		return Identity{}, err
	}
	defer b.Close()
	err = b.identify(ctx, found)
	return b.app, err
}

func (b *Bot) identify(ctx context.Context, found hosting.Survey) (err error) {
	if b.app, err = b.discord.Application(ctx); err != nil {
		return err
	}
	return b.checkOwner(ctx, found)
}

// owner is the application as the database knows it.
func (b *Bot) owner() Identity {
	if b.config.Demo {
		return Identity{ID: DemoOwner, Name: b.app.Name}
	}
	return b.app
}
