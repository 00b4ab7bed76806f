package bot

import (
	"context"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/sleep"
	"github.com/nimbot/nimbot/storage/hosting"
)

// A scope is where commands are registered: a server's id, or one of these.
const (
	globalScope = ""
	anyServer   = "*" // the database does not know where they were
)

// rememberScope notes where the commands are about to go, so that a later start can find them.
func (b *Bot) rememberScope(ctx context.Context) error {
	known, err := hosting.New(b.Store).CommandScopes(ctx, b.app.ID)
	if err == nil && len(known) == 0 {
		err = hosting.New(b.Store).SetCommandScope(ctx, b.app.ID, anyServer, true)
	}
	if err != nil || slices.Contains(known, b.config.GuildID) {
		return err
	}
	return hosting.New(b.Store).SetCommandScope(ctx, b.app.ID, b.config.GuildID, true)
}

// retireCommands removes the commands from every scope but the present one, and tries until it has.
// It closes tried after the first attempt.
func (b *Bot) retireCommands(ctx context.Context, tried chan<- struct{}) {
	err := b.clearOldScopes(ctx)
	close(tried)
	for pause := time.Second; err != nil && ctx.Err() == nil; pause = min(2*pause, time.Hour) {
		b.log.Warn("cannot remove the commands of an earlier DISCORD_GUILD_ID", "err", err, "retry_in", pause)
		if sleep.For(ctx, pause) == nil {
			err = b.clearOldScopes(ctx)
		}
	}
}

func (b *Bot) clearOldScopes(ctx context.Context) error {
	if err := b.rememberScope(ctx); err != nil {
		return err
	}
	if err := b.clearScope(ctx, globalScope); err != nil { // one call, so it need not rely on the database
		return err
	}
	scopes, err := hosting.New(b.Store).CommandScopes(ctx, b.app.ID)
	if err != nil {
		return err
	}
	for _, scope := range slices.Backward(scopes) { // the long search comes after the known servers
		switch scope {
		case b.config.GuildID:
			continue
		case globalScope:
		case anyServer:
			err = b.clearServers(ctx)
		default:
			err = b.clearScope(ctx, scope)
		}
		if err == nil {
			err = hosting.New(b.Store).SetCommandScope(ctx, b.app.ID, scope, false)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// clearServers looks in every server that the bot is in and, for those without its user, in all that have data.
func (b *Bot) clearServers(ctx context.Context) error {
	joined, err := b.discord.Guilds(ctx)
	if err != nil {
		return err
	}
	stored, err := b.Store.Guilds(ctx)
	if err != nil {
		return err
	}
	pace := rate.NewLimiter(10, 20) // leaves most of Discord's 50 calls a second to the boards
	for _, guild := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(joined, stored)))) {
		if err := pace.Wait(ctx); err != nil {
			return err
		}
		if err := b.clearScope(ctx, guild); err != nil {
			return err
		}
	}
	return nil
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
	return b.discord.Register(ctx, b.app.ID, scope, nil)
}
