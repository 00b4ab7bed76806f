// Package gateway keeps the bot connected to Discord's gateway, the WebSocket on
// which interactions arrive.
//
// Make a [Client] with [New], and call [Client.Listen] with [Handlers] for each shard.
// It resumes after a break, drops repeated interactions, and rations logins, because
// Discord resets the token of a bot that logs in too often.
//
// discordgo speaks the protocol, but reconnecting is this package's work:
// discordgo would log in again without pause.
package gateway

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/sethvargo/go-retry"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/discord/rest"
	"github.com/nimbot/nimbot/bot/internal/sleep"
)

const (
	firstBackoff = time.Second
	lastBackoff  = time.Minute
	stableUptime = time.Minute // a connection this old resets the backoff

	rememberedInteractions = 4096
)

// Shard is one of Count gateway connections, numbered from 0.
type Shard struct{ ID, Count int }

// Status is a change in a shard's connection.
type Status struct {
	Connected bool
	LastGood  time.Time // when the connection last showed that it worked
}

// Handlers receive what a shard delivers. They are called in order on one
// goroutine for each shard, and must return at once.
type Handlers struct {
	// Interaction gets each interaction once. Those missed during a short
	// break arrive just before the Status that ends the break.
	Interaction func(*discord.Interaction)

	// Status alternates between connected and not, starting with connected.
	// A connection that ends because Listen does is reported too.
	Status func(Status)

	// Guilds, if set, gets all the shard's servers that the bot is in, whenever a session begins.
	// Joined and Removed, if set, get the changes. Joined may repeat a server; an outage is no removal.
	Guilds          func(ids []string)
	Joined, Removed func(id string)
	// ChannelGone, if set, gets each channel or thread that is deleted.
	ChannelGone func(id string)

	// Heard, if set, gets the time of each sign of life, after what came with it.
	Heard func(time.Time)

	// Probe, if set, asks for a sign of life with each value. That costs a
	// heartbeat, and a connection that does not answer it is replaced.
	Probe <-chan struct{}
}

// Client connects one bot to the gateway.
type Client struct {
	rest *rest.Client
	log  *slog.Logger

	asking *semaphore.Weighted // guards the rest, with a wait that can be given up
	advice rest.Advice
	asked  time.Time
}

// New returns a client that reaches Discord the way api does. It makes no call.
func New(api *rest.Client, log *slog.Logger) *Client {
	return &Client{rest: api, log: log, asking: semaphore.NewWeighted(1)}
}

// Listen keeps one or more shards of one count connected until ctx ends, and then returns nil.
// It gives up only on a close code that forbids reconnecting, or with [rest.ErrBadToken]. Given some of the shards,
// the client keeps to their share of the limits that hold for the whole bot.
//
// discordgo sleeps for a second whenever a session closes. Listen does not wait
// for that: the sleeping goroutine holds no socket and ends by itself.
func (c *Client) Listen(ctx context.Context, listeners map[Shard]Handlers) error {
	shards := slices.Collect(maps.Keys(listeners))
	seen, _ := lru.New[string, struct{}](rememberedInteractions) // fails only if the size is not positive
	share := rate.Limit(len(shards)) / rate.Limit(shards[0].Count)
	c.rest.KeepTo(share)
	budget := rate.NewLimiter(share*rate.Every(identifyEvery), identifyBurst+identifySpare*len(shards))
	logins := &logins{client: c, shards: shards, start: time.Now(), budget: budget}
	group, ctx := errgroup.WithContext(ctx)
	for shard, h := range listeners {
		g := &shardState{client: c, log: c.log.With("shard", shard.ID), shard: shard, handlers: h, seen: seen, logins: logins}
		group.Go(func() error { return g.supervise(ctx) })
	}
	return group.Wait()
}

// shardState is what a shard keeps from one connection to the next.
type shardState struct {
	client   *Client
	log      *slog.Logger
	shard    Shard
	handlers Handlers
	seen     *lru.Cache[string, struct{}] // shared by all shards, as is logins
	logins   *logins
	session  *session // nil unless there is one to resume
}

func newBackoff() retry.Backoff {
	return retry.WithCappedDuration(lastBackoff, retry.NewExponential(firstBackoff))
}

func (g *shardState) supervise(ctx context.Context) error {
	for backoff := newBackoff(); ; {
		uptime, err := g.connect(ctx)
		if err := fatal(err); err != nil {
			return err
		}
		if uptime >= stableUptime {
			backoff = newBackoff()
		}
		pause, _ := backoff.Next()
		if ctx.Err() == nil {
			g.log.Warn("gateway connection ended", "reason", err, "retry_in", pause, "resume", g.session != nil)
		}
		if sleep.For(ctx, pause) != nil {
			return nil //nolint:nilerr // being stopped is no failure
		}
	}
}

// connect runs one connection, and says how long it worked and why it ended.
func (g *shardState) connect(ctx context.Context) (uptime time.Duration, err error) {
	// The session is put back only if it gets through, so that a resume which
	// fails is not tried for ever.
	s := g.session
	g.session = nil
	var login *permit // nil when resuming
	if s == nil {
		if login, err = g.logins.await(ctx, g.shard, g.log); err != nil {
			return 0, err
		}
		defer login.release()
		s = newSession(g.client.rest.Token(), g.shard, login.address)
	}
	if err := s.awaitClosed(ctx); err != nil {
		return 0, err
	}
	remote, err := g.client.dial(ctx, s.address)
	if err != nil {
		return 0, err
	}

	conn := &connection{shard: g, session: s, login: login, remote: remote}
	err = conn.run(ctx)
	login.use()
	if conn.since.IsZero() {
		return 0, err
	}
	g.handlers.Status(Status{LastGood: conn.lastGood})
	if resumable(err) {
		g.session = s
	}
	return conn.lastGood.Sub(conn.since), err
}

func (g *shardState) deliver(data []byte, received time.Time) {
	in, err := discord.DecodeInteraction(data, received)
	if err != nil {
		g.log.Warn("dropped an unreadable interaction", "error", err)
		return
	}
	if repeated, _ := g.seen.ContainsOrAdd(in.ID, struct{}{}); !repeated {
		g.handlers.Interaction(in)
	}
}
