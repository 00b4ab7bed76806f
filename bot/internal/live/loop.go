package live

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/sethvargo/go-retry"

	"github.com/nimbot/nimbot/bot/internal/contain"
	"github.com/nimbot/nimbot/bot/internal/discord/rest"
	"github.com/nimbot/nimbot/referee"
)

const (
	// tick is how often stale messages are looked for.
	tick = time.Second
	// panicPause keeps a message that cannot be drawn from filling the log.
	panicPause = 10 * time.Minute
)

// A loop repairs whatever is stale. It reads that from the database, and keeps in memory
// only which repairs are running, and how long each that has failed must wait.
type loop struct {
	stale func(context.Context) (ids []string, err error) // the most pressing first
	// After an error of fix, the next try waits longer. Once it has called stepAside, it no longer counts towards atOnce.
	fix          func(ctx context.Context, id string, stepAside func()) error
	atOnce       int
	longestPause time.Duration
}

// A repair is the work on one stale message.
type repair struct {
	running bool
	pauses  retry.Backoff // nil until it has failed
	next    time.Time
}

// run repairs until ctx ends, and then waits for the repairs under way.
func (l loop) run(ctx context.Context, log *slog.Logger) {
	var workers sync.WaitGroup
	defer workers.Wait()
	type result struct {
		id  string
		err error
	}
	busy, finished := make(chan struct{}, l.atOnce), make(chan result)
	repairs := make(map[string]*repair)
	var due []string
	ticker := time.NewTicker(tick)
	defer ticker.Stop()

	for ctx.Err() == nil {
		var start chan<- struct{} // blocks unless something is due
		if len(due) > 0 {
			start = busy
		}
		select {
		case <-ctx.Done():
		case <-ticker.C:
			_ = contain.Panics(log, func() error { // the sweep of clocks reports a broken database
				stale, err := l.stale(ctx)
				if err == nil {
					due, repairs = plan(stale, repairs)
				}
				return err
			})
		case done := <-finished:
			repairs[done.id].finish(done.err, l.longestPause)
		case start <- struct{}{}:
			id := due[0]
			due, repairs[id].running = due[1:], true
			workers.Go(func() {
				stepAside := sync.OnceFunc(func() { <-busy })
				defer stepAside()
				select {
				case finished <- result{id, contain.Panics(log, func() error { return l.fix(ctx, id, stepAside) })}:
				case <-ctx.Done():
				}
			})
		}
	}
}

// plan returns the stale messages that are due an attempt, and the repairs that are still of interest.
func plan(stale []string, before map[string]*repair) (due []string, repairs map[string]*repair) {
	repairs = make(map[string]*repair)
	for id, r := range before {
		if r.running {
			repairs[id] = r
		}
	}
	for _, id := range stale {
		r := before[id]
		if r == nil {
			r = new(repair)
		}
		repairs[id] = r
		if !r.running && time.Now().After(r.next) {
			due = append(due, id)
		}
	}
	return due, repairs
}

func (r *repair) finish(err error, longestPause time.Duration) {
	if err == nil {
		*r = repair{}
		return
	}
	if r.pauses == nil {
		r.pauses = retry.WithCappedDuration(longestPause, retry.NewExponential(tick/2))
	}
	pause, _ := r.pauses.Next()
	r.running, r.next = false, time.Now().Add(pause)
	if failure, ok := errors.AsType[*rest.Error](err); ok {
		r.next = r.next.Add(failure.RetryAfter)
	} else if errors.Is(err, contain.ErrPanic) {
		r.next = r.next.Add(panicPause)
	}
}

// inShards joins the ids that each of some shards has.
func inShards(shards []referee.Shard, list func(referee.Shard) ([]string, error)) (all []string, err error) {
	for _, shard := range shards {
		ids, err := list(shard)
		if err != nil {
			return nil, err
		}
		all = append(all, ids...)
	}
	return all, nil
}
