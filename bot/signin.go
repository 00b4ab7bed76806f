package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sethvargo/go-retry"

	"github.com/nimbot/nimbot/bot/internal/discord/gateway"
	"github.com/nimbot/nimbot/bot/internal/discord/rest"
	"github.com/nimbot/nimbot/bot/internal/monitor"
	"github.com/nimbot/nimbot/storage/hosting"
)

// Failures to sign in that the host can mend; test for them with [errors.Is].
var (
	ErrBadToken    = rest.ErrBadToken
	ErrBadAddress  = rest.ErrBadAddress
	ErrShardCount  = gateway.ErrShardCount
	ErrUnreachable = rest.ErrTemporary
)

// A GuildError means that Discord refuses to register the commands in [Config.GuildID].
type GuildError struct {
	GuildID string
	Invite  string // the link that adds the bot to a server
	Err     error
}

func (e *GuildError) Error() string {
	return fmt.Sprintf("server %s refuses the bot's commands: %v", e.GuildID, e.Err)
}

// Unwrap returns Discord's refusal.
func (e *GuildError) Unwrap() error { return e.Err }

// whenReachable tries again for as long as Discord is out of reach.
func (b *Bot) whenReachable(ctx context.Context, try func() error) error {
	err := retry.Do(ctx, retry.WithCappedDuration(time.Minute, retry.NewExponential(time.Second)), func(ctx context.Context) error {
		err := try()
		if ctx.Err() != nil || !errors.Is(err, rest.ErrTemporary) {
			return err
		}
		b.log.Warn("cannot reach Discord; will try again", "err", err)
		return retry.RetryableError(err)
	})
	return cmp.Or(ctx.Err(), err)
}

// signIn learns who the bot is and which shards it runs, and refuses a database that is another's.
func (b *Bot) signIn(ctx context.Context, found hosting.Survey) (err error) {
	if err := b.identify(ctx, found); err != nil {
		return err
	}
	count := b.config.ShardCount
	if count == 0 {
		if count, err = b.gateway.AdvisedShards(ctx); err != nil {
			return err
		}
	}
	b.shards = b.config.shards(count)
	b.monitor.Update(func(s *monitor.State) { s.Shards = b.shards })
	var ids []int
	for _, shard := range b.shards {
		ids = append(ids, shard.ID)
	}
	b.log.Info("signed in", "name", b.app.Name, "shard_ids", ids, "shard_count", count, "invite", b.app.Invite())
	if b.app.HasEndpoint {
		b.log.Warn(ErrHasEndpoint.Error())
	}
	return nil
}

func (b *Bot) register(ctx context.Context) error {
	_, _ = b.rememberScope(ctx) // a failure must not keep the bot away: retireCommands tries again, and logs it
	b.commands = b.Server.Registration()
	err := b.discord.Register(ctx, b.app, b.config.GuildID, b.commands)
	if b.config.GuildID != "" && (errors.Is(err, rest.ErrNoAccess) || errors.Is(err, rest.ErrGone)) {
		return &GuildError{GuildID: b.config.GuildID, Invite: b.app.Invite(), Err: err}
	}
	return err
}
