package rest

import (
	"context"
	"net/http"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/nimbot/nimbot/bot/internal/keyed"
	"github.com/nimbot/nimbot/bot/internal/sleep"
)

// Discord allows a bot 50 requests in any second, interactions aside.
const (
	globalRate  = 40
	globalBurst = 10
)

// spareRate is the part of globalRate for calls that can wait.
const spareRate = globalRate / 4

// Discord bans an address that draws 10,000 answers of 401, 403 or 429 in ten
// minutes. Channel calls are held to 7,000 of them, in all the bot's processes
// together, since those may share an address.
const (
	invalidRate  = 10
	invalidBurst = 1000
)

// limits keeps calls within Discord's rate limits. Calls on one route take
// turns, so that each knows what the one before it learned; routes share
// nothing but the global limit.
type limits struct {
	global, spare, invalid *rate.Limiter

	routes keyed.Locks[allowance] // of each route that is in use or nearly used up

	mu          sync.Mutex
	globalUntil time.Time
}

// An allowance is what is known of a route's limit.
type allowance struct {
	until      time.Time // it takes no call before this
	tightUntil time.Time // it has at most one call left before this
}

// learn reads the limit from an answer's headers.
func (a *allowance) learn(h http.Header) {
	reset := time.Now().Add(headerSeconds(h, "X-RateLimit-Reset-After"))
	switch h.Get("X-RateLimit-Remaining") {
	case "0":
		a.until = reset
	case "1":
		a.tightUntil = reset
	}
}

// tightFor is how long the route has no call to spare.
func (a *allowance) tightFor() time.Duration {
	return max(time.Until(a.until), time.Until(a.tightUntil))
}

// KeepTo leaves all but a share, from 0 to 1, of the limits on all calls and on refused ones to the bot's other processes.
func (c *Client) KeepTo(share rate.Limit) {
	c.limits.global.SetLimit(share * globalRate)
	c.limits.global.SetBurst(max(1, int(share*globalBurst)))
	c.limits.spare.SetLimit(share * spareRate)
	c.limits.invalid.SetLimit(share * invalidRate)
	c.limits.invalid.SetBurst(max(1, int(share*invalidBurst)))
}

// AwaitSpare waits for the turn of a call that is in no hurry. Together such calls take a quarter of the global limit.
func (c *Client) AwaitSpare(ctx context.Context) error { return c.limits.spare.Wait(ctx) }

// AwaitRoom waits until a post in a channel would go at once, and still leave room for another.
// Whoever has many to make calls it before each, so that nobody else's post waits behind them.
func (c *Client) AwaitRoom(ctx context.Context, channelID string) error {
	for {
		route, err := c.limits.routes.Lock(ctx, http.MethodPost+messagesPath(channelID))
		if err != nil {
			return err
		}
		wait := c.limits.delay(time.Now().Add(route.State.tightFor()), false)
		route.Unlock()
		if err := sleep.For(ctx, wait); err != nil || wait <= 0 {
			return err
		}
	}
}

// pauseAll holds back every route that the global limit covers.
func (l *limits) pauseAll(until time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if until.After(l.globalUntil) {
		l.globalUntil = until
	}
}

// count notes an answer's status, and slows down if too many count towards a ban.
func (l *limits) count(status int, h http.Header) {
	if h.Get("X-RateLimit-Scope") == "shared" { // others used that limit up, and Discord holds it against nobody
		return
	}
	switch status {
	case http.StatusUnauthorized, http.StatusForbidden, http.StatusTooManyRequests:
		l.pauseAll(time.Now().Add(l.invalid.Reserve().Delay()))
	}
}

// delay is how long a call must wait on a route that is used up until a time.
func (l *limits) delay(until time.Time, interaction bool) time.Duration {
	if interaction {
		return time.Until(until)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return max(time.Until(until), time.Until(l.globalUntil))
}
