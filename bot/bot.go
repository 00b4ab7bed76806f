// Package bot connects the referee to Discord: make a [Bot] with [New], call [Bot.Start] and [Bot.Run], and [Bot.Close] it.
//
// This package only wires the parts together. Each ability is a feature under internal/feature, which lists
// its own commands and controls. Package internal/serve takes interactions to them, and internal/live
// keeps every board and card showing its stored state.
package bot

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/discord/gateway"
	"github.com/nimbot/nimbot/bot/internal/discord/rest"
	"github.com/nimbot/nimbot/bot/internal/feature/account"
	"github.com/nimbot/nimbot/bot/internal/feature/admin"
	"github.com/nimbot/nimbot/bot/internal/feature/class"
	"github.com/nimbot/nimbot/bot/internal/feature/compete"
	"github.com/nimbot/nimbot/bot/internal/feature/contest"
	"github.com/nimbot/nimbot/bot/internal/feature/course"
	"github.com/nimbot/nimbot/bot/internal/feature/daily"
	"github.com/nimbot/nimbot/bot/internal/feature/help"
	"github.com/nimbot/nimbot/bot/internal/feature/learn"
	"github.com/nimbot/nimbot/bot/internal/feature/play"
	"github.com/nimbot/nimbot/bot/internal/feature/tournament"
	"github.com/nimbot/nimbot/bot/internal/lease"
	"github.com/nimbot/nimbot/bot/internal/monitor"
	"github.com/nimbot/nimbot/bot/internal/removal"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/club"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/hosting"
	"github.com/nimbot/nimbot/strategy"
)

// Config says who the bot is and where it runs.
type Config struct {
	Token   string       // with or without "Bot "
	APIURL  string       // the scheme and host to call; empty means Discord itself
	GuildID string       // if set, commands are registered in this server only
	Log     *slog.Logger // nil discards the log

	Database string // a SQLite file or a postgres:// URL
	Demo     bool   // the database belongs to the demo, and not to the token's application

	PrivacyURL string // if set, /nim help links it as the privacy policy

	ShardCount int   // in all processes together; 0 takes Discord's advice
	ShardIDs   []int // those below ShardCount that this process runs; none means all
}

// A Bot is one process's connection between Discord and a referee.
type Bot struct {
	config  Config
	log     *slog.Logger
	discord *rest.Client
	gateway *gateway.Client
	monitor *monitor.Monitor

	// These are set by Start.
	app    rest.Application
	shards []referee.Shard
	Store  *storage.Store
	club.Club
	Server *serve.Server

	commands []discord.Command // nil unless this process has registered them
}

// features lists all that the bot can do, in the order in which Discord shows the commands.
func features(c club.Club, store *storage.Store, engine *strategy.Engine, privacyURL string) []serve.Routes {
	ref := c.Referee
	return []serve.Routes{
		play.Routes(ref, c.Tournaments, c.Tables),
		course.Routes(ref, c.Course, engine),
		learn.Routes(ref, engine),
		class.Routes(ref, c.Classes),
		compete.Routes(ref, c.Tables, c.Puzzles, engine),
		contest.Routes(ref, c.Contests, engine),
		tournament.Routes(ref, c.Tournaments, c.Tables),
		help.Routes(privacyURL),
		account.Routes(ref, store),
		admin.Routes(ref, c.Tables, c.Tournaments, c.Archive),
		daily.Routes(ref, c.Puzzles),
	}
}

// New returns a bot that has not contacted Discord yet. An error is [ErrBadToken] or [ErrBadAddress].
func New(config Config) (*Bot, error) {
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	client, err := rest.New(rest.Config{Token: config.Token, APIURL: config.APIURL, Log: config.Log})
	if err != nil {
		return nil, err
	}
	b := &Bot{config: config, log: config.Log, discord: client, gateway: gateway.New(client, config.Log)}
	b.monitor = monitor.New(config.shards(cmp.Or(config.ShardCount, 1)))
	return b, nil
}

// Start signs in, and only then opens the database, so that a wrong token changes nothing there. It waits while
// Discord is out of reach, or another process keeps the database from being upgraded.
func (b *Bot) Start(ctx context.Context) error {
	var found hosting.Survey
	err := b.whenVacant(ctx, func() (err error) {
		found, err = hosting.Look(ctx, b.config.Database)
		return err
	})
	if err != nil {
		return err
	}
	if err := b.whenReachable(ctx, func() error { return b.signIn(ctx, found) }); err != nil {
		return err
	}
	if err := b.openDatabase(ctx); err != nil {
		return err
	}
	engine := strategy.New()
	b.Club = club.New(b.Store, engine, b.log)
	for _, language := range words.Languages() {
		b.Referee.People.Reserve(words.In(language).FullName(match.Forgotten("")))
	}
	b.Server = serve.New(b.discord, b.Referee, b.Store, play.Screens(), b.monitor.Metrics, b.log, features(b.Club, b.Store, engine, b.config.PrivacyURL)...)
	b.Server.BotUserID, b.Tournaments.RollCall = b.app.BotUserID, b.Server.Roster.CallRoll
	return nil
}

// Close lets go of Discord and the database.
func (b *Bot) Close() error {
	b.discord.Close()
	if b.Store == nil {
		return nil
	}
	return b.Store.Close()
}

// Run waits until no other process serves its shards, and serves them until ctx ends. Then it finishes
// the work in flight. If it runs shard 0, it first registers the commands. Call it once.
func (b *Bot) Run(ctx context.Context) error {
	claim := lease.New(b.Store, b.shards, b.log)
	defer claim.Release(ctx)
	b.monitor.Update(func(s *monitor.State) { s.Referee, s.Store, s.Lease, s.Standby = b.Referee, b.Store, claim, true })
	if err := claim.Await(ctx); err != nil {
		return err
	}
	b.monitor.Update(func(s *monitor.State) { s.Standby = false })

	// The lease outlasts the work in flight, so that no other process begins before that is stored.
	keeping, release := context.WithCancel(context.WithoutCancel(ctx))
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return claim.Keep(keeping) })
	group.Go(func() error { defer release(); return b.serve(ctx, claim) })
	return group.Wait()
}

func (b *Bot) serve(ctx context.Context, claim *lease.Lease) error {
	if b.shards[0].ID == 0 { // the commands belong to the whole bot, so one process is enough
		if err := b.whenReachable(ctx, func() error { return b.register(ctx) }); err != nil {
			return err
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	if b.commands != nil {
		trying, tried := context.WithTimeout(ctx, 2*time.Second) // a slow attempt goes on while the bot serves
		defer tried()
		group.Go(func() error { b.retireCommands(ctx, tried); return nil })
		<-trying.Done()
	}
	watch, parts := removal.New(b.discord, b.Store, b.log), merged(b.shards)
	b.Server.HasBot = watch.HasBot
	group.Go(func() error { watch.Run(ctx, b.app.ID); return nil })
	var keepers []*referee.Timekeeper
	for _, shard := range b.shards {
		keeper := b.Referee.Timekeeper(shard)
		keepers = append(keepers, keeper)
		group.Go(func() error { keeper.Run(ctx); return nil })
	}
	b.monitor.Update(func(s *monitor.State) { s.Boards, s.Merged = b.Server.Boards, parts })
	group.Go(func() error { b.Server.Boards.Repair(ctx, parts); return nil })
	group.Go(func() error { b.Server.Cards.Repair(ctx, parts); return nil })
	group.Go(func() error { b.finishForgetting(ctx); return nil })
	group.Go(func() error { b.Server.Roster.Run(ctx); return nil })
	channelGone := func(id string) {
		group.Go(func() error { b.Server.Boards.ChannelGone(ctx, id); return nil }) // the gateway must not wait for the database
	}
	// The gateway outlasts the work in flight, so that presses meanwhile are told of the restart.
	listening, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	defer hangUp()
	group.Go(func() error { <-ctx.Done(); b.Server.Gate.Drain(); hangUp(); return nil })
	group.Go(func() error {
		return b.gateway.Listen(listening, listeners(keepers, watch, channelGone, func(in *discord.Interaction) {
			if claim.Held(ctx) {
				b.Server.Admit(ctx, in)
			}
		}))
	})
	err := group.Wait()
	b.Server.Gate.Wait()
	watch.Flush(context.WithoutCancel(ctx))
	b.Server.Boards.Flush(context.WithoutCancel(ctx))
	return err
}

// Monitor returns the handler of /healthz and /metrics. It may serve from before [Bot.Start] until [Bot.Close].
func (b *Bot) Monitor() http.Handler { return b.monitor.Handler() }
