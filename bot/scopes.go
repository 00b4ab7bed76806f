package bot

import (
	"context"
	"slices"
	"time"

	"github.com/sethvargo/go-retry"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/storage/hosting"
)

// A scope is where commands are registered: a server's id, or globalScope. The database remembers each until it is cleared.
const (
	globalScope = ""
	noScope     = "*" // stored by Version 2, for commands whose place it did not know
)

// rememberScope notes where the commands are about to go, so that a later start can find them. It returns the scopes known before.
func (b *Bot) rememberScope(ctx context.Context) ([]string, error) {
	known, err := hosting.New(b.Store).CommandScopes(ctx, b.app.ID)
	if err != nil || slices.Contains(known, b.config.GuildID) {
		return known, err
	}
	return known, hosting.New(b.Store).SetCommandScope(ctx, b.app.ID, b.config.GuildID, true)
}

// retireCommands removes the commands from the scopes that they had before, and tries until it has.
// It calls tried after each attempt.
func (b *Bot) retireCommands(ctx context.Context, tried func()) {
	_ = retry.Do(ctx, retry.WithCappedDuration(time.Hour, retry.NewExponential(time.Second)), func(ctx context.Context) error {
		defer tried()
		err := b.clearOldScopes(ctx)
		if err != nil && ctx.Err() == nil {
			b.log.Warn("cannot remove the commands of an earlier DISCORD_GUILD_ID; will try again", "err", err)
		}
		return retry.RetryableError(err)
	})
}

func (b *Bot) clearOldScopes(ctx context.Context) error {
	if err := b.clearScope(ctx, globalScope); err != nil { // one call, so it need not rely on the database
		return err
	}
	scopes, err := b.rememberScope(ctx)
	for _, scope := range scopes {
		if err == nil && scope != globalScope && scope != noScope {
			err = b.clearScope(ctx, scope)
		}
		if err == nil && scope != b.config.GuildID {
			err = hosting.New(b.Store).SetCommandScope(ctx, b.app.ID, scope, false)
		}
	}
	return err
}

// clearScope never touches the present scope: registering anew would use up Discord's
// daily allowance, and lose the permissions that admins have set.
func (b *Bot) clearScope(ctx context.Context, scope string) error {
	if scope == b.config.GuildID {
		return nil
	}
	names, _, err := b.discord.Registered(ctx, b.app.ID, scope)
	if err != nil || !slices.ContainsFunc(b.commands, func(c discord.Command) bool { return slices.Contains(names, c.Name) }) {
		return err
	}
	b.log.Info("removing the commands of an earlier DISCORD_GUILD_ID", "server", scope)
	return b.discord.Register(ctx, b.app, scope, nil)
}
