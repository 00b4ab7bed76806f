package gateway

import (
	"context"
	"log/slog"
	"strconv"
	"time"

	"golang.org/x/time/rate"

	"github.com/nimbot/nimbot/bot/internal/discord/rest"
	"github.com/nimbot/nimbot/bot/internal/keyed"
	"github.com/nimbot/nimbot/bot/internal/sleep"
)

const (
	// Discord resets the token of a bot that identifies 1,000 times in a day.
	// All its shards together allow themselves about 300. They also stop short of Discord's
	// own count by a reserve, which protects the token even if the processes keep restarting.
	identifyEvery   = 5 * time.Minute
	identifyBurst   = 7 // and identifySpare for each shard
	identifySpare   = 3
	identifyReserve = 50
	identifyGap     = 5 * time.Second // Discord refuses a second login in a bucket within this time
)

// cachedAdvice asks Discord how to connect. Shards that log in together share one answer.
func (c *Client) cachedAdvice(ctx context.Context) (rest.Advice, error) {
	if err := c.asking.Acquire(ctx, 1); err != nil {
		return rest.Advice{}, err
	}
	defer c.asking.Release(1)
	if time.Since(c.asked) < identifyGap {
		return c.advice, nil
	}
	a, err := c.rest.Advice(ctx)
	if err != nil {
		return rest.Advice{}, err
	}
	a.Shards, a.Limit.Concurrency = max(1, a.Shards), max(1, a.Limit.Concurrency)
	c.advice, c.asked = a, time.Now()
	return a, nil
}

// AdvisedShards returns the number of shards that Discord recommends.
func (c *Client) AdvisedShards(ctx context.Context) (int, error) {
	a, err := c.cachedAdvice(ctx)
	return a.Shards, err
}

// logins keeps the identifies of a process's shards within Discord's limits.
type logins struct {
	client  *Client
	shards  []Shard
	start   time.Time
	budget  *rate.Limiter         // their share of the bot's
	buckets keyed.Locks[struct{}] // by shard id modulo the concurrency
}

// A permit is the right to identify once. No other shard of its bucket has one until it is returned.
type permit struct {
	address string
	bucket  *keyed.Lock[struct{}] // nil once returned
	budget  *rate.Limiter
}

// await waits until a shard may identify.
func (l *logins) await(ctx context.Context, shard Shard, log *slog.Logger) (*permit, error) {
	a, err := l.client.cachedAdvice(ctx)
	if err != nil {
		return nil, err
	}
	if err := sleep.For(ctx, time.Until(l.firstTry(shard, a.Limit.Concurrency))); err != nil {
		return nil, err
	}
	bucket, err := l.buckets.Lock(ctx, strconv.Itoa(shard.ID%a.Limit.Concurrency))
	if err != nil {
		return nil, err
	}
	if a, err = l.awaitBudget(ctx, log); err != nil {
		bucket.Unlock()
		return nil, err
	}
	return &permit{address: a.URL, bucket: bucket, budget: l.budget}, nil
}

// firstTry starts the shards in order, as many at once as there are buckets.
func (l *logins) firstTry(shard Shard, concurrency int) time.Time {
	earlier := map[int]bool{}
	for _, other := range l.shards {
		if wave := other.ID / concurrency; wave < shard.ID/concurrency {
			earlier[wave] = true
		}
	}
	return l.start.Add(time.Duration(len(earlier)) * identifyGap)
}

// awaitBudget waits until both this process's budget and Discord's own count allow a login.
func (l *logins) awaitBudget(ctx context.Context, log *slog.Logger) (rest.Advice, error) {
	hold := func(wait time.Duration) error {
		if wait > identifyGap {
			log.Warn("too many gateway logins; waiting so that Discord does not reset the token", "wait", wait.Round(time.Second))
		}
		return sleep.For(ctx, wait)
	}
	// Only a login that reaches Discord is paid for, so the budget may be in debt.
	debt := time.Duration(max(0, -l.budget.Tokens()) / float64(l.budget.Limit()) * float64(time.Second))
	if err := hold(debt); err != nil {
		return rest.Advice{}, err
	}
	a, err := l.client.cachedAdvice(ctx)
	if err == nil && a.Limit.Remaining < min(identifyReserve, a.Limit.Total) {
		err = hold(time.Duration(a.Limit.ResetAfter) * time.Millisecond)
	}
	return a, err
}

// use gives back a permit after a login. The gap counts from here, when Discord has had the
// identify for certain. Like release, it does nothing to a permit that is nil or returned.
func (p *permit) use() {
	if p != nil && p.bucket != nil {
		p.budget.Reserve()
		time.AfterFunc(identifyGap, p.bucket.Unlock)
		p.bucket = nil
	}
}

// release gives back a permit unused.
func (p *permit) release() {
	if p != nil && p.bucket != nil {
		p.bucket.Unlock()
		p.bucket = nil
	}
}
