// Package bot connects the referee to Discord. It turns interactions into referee calls and their
// results into messages, and keeps every board showing its stored state.
package bot

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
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

	ShardCount int   // in all processes together; 0 takes Discord's advice
	ShardIDs   []int // those below ShardCount that this process runs; none means all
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
	metrics metrics
	fleet   atomic.Pointer[fleet] // nil until signed in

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
		boards: newBoards(client, ref, config.Log), gate: newGate(), metrics: newMetrics(),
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
	shards := b.running()
	for _, clock := range shards {
		group.Go(func() error { clock.run(ctx); return nil })
	}
	group.Go(func() error { b.boards.repair(ctx, shards.territory()); return nil })
	// The gateway outlasts the work in flight, so that presses meanwhile are told of the restart.
	listening, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	defer hangUp()
	group.Go(func() error { <-ctx.Done(); b.gate.drain(); hangUp(); return nil })
	group.Go(func() error {
		return b.discord.Listen(listening, shards.listeners(func(in *discord.Interaction) { b.admit(ctx, in) }))
	})
	err := group.Wait()
	b.gate.running.Wait()
	b.boards.flush(context.WithoutCancel(ctx))
	return err
}

// signIn learns who the bot is and which shards it runs, waiting while Discord is out of reach.
func (b *Bot) signIn(ctx context.Context) error {
	for pause := time.Second; ; pause = min(2*pause, time.Minute) {
		err := b.introduce(ctx)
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

func (b *Bot) introduce(ctx context.Context) (err error) {
	if b.app, err = b.discord.Application(ctx); err != nil {
		return err
	}
	shards, err := b.muster(ctx)
	if err != nil {
		return err
	}
	if b.config.runs(0) { // the commands belong to the whole bot, so one process is enough
		if err := b.register(ctx); err != nil {
			return err
		}
	}
	b.fleet.Store(&shards)
	b.log.Info("signed in", "name", b.app.Name, "shards", len(shards), "invite", invite(b.app))
	if b.app.HasEndpoint {
		b.log.Warn(EndpointAdvice)
	}
	return nil
}

func (b *Bot) register(ctx context.Context) error {
	err := b.discord.Register(ctx, b.app.ID, b.config.GuildID, b.registration())
	if b.config.GuildID != "" && (errors.Is(err, discord.ErrNoAccess) || errors.Is(err, discord.ErrGone)) {
		return &GuildError{GuildID: b.config.GuildID, Invite: invite(b.app), Err: err}
	}
	return err
}
