// Package bot connects the referee to Discord. It turns interactions into referee calls and their
// results into messages, and keeps every board showing its stored state.
package bot

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/strategy"
)

// Config says who the bot is and where it runs.
type Config struct {
	Token   string
	APIURL  string // the scheme and host to call; empty means Discord itself
	GuildID string // if set, commands are registered in this server only
	Log     *slog.Logger
}

// A Bot is one process's connection between Discord and a referee.
type Bot struct {
	config  Config
	log     *slog.Logger
	discord *discord.Client
	referee *referee.Referee
	engine  *strategy.Engine
	app     discord.Application
	boards  *boards
	gate    *gate

	commands map[string]command // by name, such as "nim play"
}

// New returns a bot that has not contacted Discord yet.
func New(config Config, ref *referee.Referee, engine *strategy.Engine) (*Bot, error) {
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	client, err := newClient(config)
	if err != nil {
		return nil, err
	}
	b := &Bot{
		config: config, log: config.Log, discord: client, referee: ref, engine: engine,
		boards: newBoards(client, ref, config.Log), gate: newGate(),
		commands: make(map[string]command),
	}
	for _, c := range b.allCommands() {
		b.commands[c.group+" "+c.name] = c
	}
	return b, nil
}

// Run registers the commands and serves until ctx ends, then finishes the work in flight and
// returns nil. It returns an error only if waiting cannot help, as with a wrong token. Call it once.
func (b *Bot) Run(ctx context.Context) error {
	defer b.discord.Close()
	if err := b.signIn(ctx); err != nil || ctx.Err() != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	shard := referee.Shard{ID: 0, Count: 1}
	clock := newTimekeeper(b.referee, shard, b.log)
	group.Go(func() error { clock.run(ctx); return nil })
	group.Go(func() error { b.boards.repair(ctx, shard); return nil })
	// The gateway outlasts the work in flight, so that presses meanwhile are told of the restart.
	listening, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	defer hangUp()
	group.Go(func() error { <-ctx.Done(); b.gate.drain(); hangUp(); return nil })
	group.Go(func() error {
		return b.discord.Listen(listening, discord.Shard(shard), discord.Handlers{
			Interaction: func(in *discord.Interaction) { b.admit(ctx, in) },
			Status:      clock.report,
			Heard:       clock.heard,
			Probe:       clock.probe,
		})
	})
	err := group.Wait()
	b.gate.running.Wait()
	b.boards.flush(context.WithoutCancel(ctx))
	return err
}

// signIn learns who the bot is and registers its commands, waiting while Discord is out of reach.
func (b *Bot) signIn(ctx context.Context) error {
	for pause := time.Second; ; pause = min(2*pause, time.Minute) {
		err := b.register(ctx)
		if ctx.Err() != nil {
			return nil //nolint:nilerr // being stopped is no failure
		}
		if !errors.Is(err, discord.ErrTemporary) {
			return err
		}
		b.log.Warn("cannot reach Discord", "err", err, "retry_in", pause)
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
}

func (b *Bot) register(ctx context.Context) (err error) {
	if b.app, err = b.discord.Application(ctx); err != nil {
		return err
	}
	err = b.discord.Register(ctx, b.app.ID, b.config.GuildID, b.registration())
	if b.config.GuildID != "" && (errors.Is(err, discord.ErrNoAccess) || errors.Is(err, discord.ErrGone)) {
		return &GuildError{GuildID: b.config.GuildID, Invite: invite(b.app), Err: err}
	}
	if err != nil {
		return err
	}
	b.log.Info("signed in", "name", b.app.Name, "invite", invite(b.app))
	if b.app.HasEndpoint {
		b.log.Warn(EndpointAdvice)
	}
	return nil
}
