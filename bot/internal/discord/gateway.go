package discord

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"github.com/gorilla/websocket"
	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"
)

const (
	firstBackoff = time.Second
	lastBackoff  = time.Minute
	lasting      = time.Minute // a connection this old resets the backoff

	// Discord resets the token of a bot that identifies 1,000 times in a day.
	// A shard stays under 300, and leaves the last few of the bot's allowance
	// alone, which also holds when the process keeps restarting.
	identifyEvery   = 5 * time.Minute
	identifyBurst   = 10
	identifyReserve = 50
	identifyGap     = 5 * time.Second // Discord refuses a second login within this time

	rememberedInteractions = 8192
)

// Shard is one of Count gateway connections, numbered from 0.
type Shard struct{ ID, Count int }

// Status is a change in a shard's connection.
type Status struct {
	Shard     int
	Connected bool
	LastGood  time.Time // when the connection last showed that it worked
}

// Handlers receive what a shard delivers. They are called in order on the
// goroutine of [Client.Listen], and must return at once.
type Handlers struct {
	// Interaction gets each interaction once. Those missed during a short
	// break arrive just before the Status that ends the break.
	Interaction func(*Interaction)

	// Status alternates between connected and not, starting with connected.
	// A connection that ends because Listen does is reported too.
	Status func(Status)

	// Heard, if set, gets the time of each sign of life, after what came with it.
	Heard func(time.Time)

	// Probe, if set, asks for a sign of life with each value. That costs a
	// heartbeat, and a connection that does not answer it is replaced.
	Probe <-chan struct{}
}

// Listen keeps a shard connected until ctx ends, and then returns nil. It gives
// up only with a [*FatalError] or [ErrBadToken].
//
// discordgo sleeps for a second whenever a session closes. Listen does not wait
// for that: the sleeping goroutine holds no socket and ends by itself.
func (c *Client) Listen(ctx context.Context, shard Shard, h Handlers) error {
	if shard.ID < 0 || shard.ID >= shard.Count {
		return fmt.Errorf("discord: there is no shard %d of %d", shard.ID, shard.Count)
	}
	seen, err := lru.New[string, struct{}](rememberedInteractions)
	if err != nil {
		return err
	}
	g := &gateway{
		client:     c,
		log:        c.log.With("shard", shard.ID),
		shard:      shard,
		handlers:   h,
		seen:       seen,
		identifies: rate.NewLimiter(rate.Every(identifyEvery), identifyBurst),
	}
	return g.supervise(ctx)
}

// gateway is what a shard keeps from one connection to the next.
type gateway struct {
	client   *Client
	log      *slog.Logger
	shard    Shard
	handlers Handlers
	seen     *lru.Cache[string, struct{}]

	session      *session // nil unless there is one to resume
	identifies   *rate.Limiter
	nextIdentify time.Time
}

func (g *gateway) supervise(ctx context.Context) error {
	for backoff := firstBackoff; ; backoff = min(2*backoff, lastBackoff) {
		uptime, err := g.connect(ctx)
		if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
			if fatal := fatalClose(closed.Code); fatal != nil {
				return fatal
			}
		}
		if errors.Is(err, ErrBadToken) {
			return err
		}
		if uptime >= lasting {
			backoff = firstBackoff
		}
		if ctx.Err() == nil {
			g.log.Warn("gateway connection ended", "reason", err, "retry_in", backoff, "resume", g.session != nil)
		}
		select {
		case <-time.After(backoff):
		case <-ctx.Done():
			return nil
		}
	}
}

// connect runs one connection, and says how long it worked and why it ended.
func (g *gateway) connect(ctx context.Context) (uptime time.Duration, err error) {
	// The session is put back only if it gets through, so that a resume which
	// fails is not tried for ever.
	s := g.session
	g.session = nil
	resuming := s != nil
	if !resuming {
		if s, err = g.newSession(ctx); err != nil {
			return 0, err
		}
	}
	if err := s.awaitClosed(ctx); err != nil {
		return 0, err
	}
	remote, err := g.client.dial(ctx, s.address)
	if err != nil {
		return 0, err
	}
	if !resuming {
		g.nextIdentify = time.Now().Add(max(identifyGap, g.identifies.Reserve().Delay()))
	}

	conn := &connection{gateway: g, session: s, remote: remote}
	err = conn.run(ctx)
	if conn.since.IsZero() {
		return 0, err
	}
	g.handlers.Status(Status{Shard: g.shard.ID, LastGood: conn.lastGood})
	if resumable(err) {
		g.session = s
	}
	return conn.lastGood.Sub(conn.since), err
}

// newSession waits until the shard may identify, and prepares a session that will.
func (g *gateway) newSession(ctx context.Context) (*session, error) {
	if err := g.holdIdentify(ctx, time.Until(g.nextIdentify)); err != nil {
		return nil, err
	}
	var advice struct {
		URL   string `json:"url"`
		Limit struct {
			Total      int   `json:"total"`
			Remaining  int   `json:"remaining"`
			ResetAfter int64 `json:"reset_after"`
		} `json:"session_start_limit"`
	}
	if err := (request[noBody]{op: "find gateway", method: http.MethodGet, path: "/gateway/bot"}).call(ctx, g.client, &advice); err != nil {
		return nil, err
	}
	if limit := advice.Limit; limit.Remaining < min(identifyReserve, limit.Total) {
		if err := g.holdIdentify(ctx, time.Duration(limit.ResetAfter)*time.Millisecond); err != nil {
			return nil, err
		}
	}
	return newGatewaySession(g.client.token, g.shard, advice.URL)
}

func (g *gateway) holdIdentify(ctx context.Context, wait time.Duration) error {
	if wait > identifyGap {
		g.log.Warn("too many gateway logins; waiting so that Discord does not reset the token", "wait", wait.Round(time.Second))
	}
	return sleep(ctx, wait)
}

func (g *gateway) deliver(data []byte, received time.Time) {
	in, err := decodeInteraction(data, received)
	if err != nil {
		g.log.Warn("dropped an unreadable interaction", "error", err)
		return
	}
	if repeated, _ := g.seen.ContainsOrAdd(in.ID, struct{}{}); !repeated {
		g.handlers.Interaction(in)
	}
}
