// Package lease lets one process at a time serve a shard. Discord sends an interaction to every
// connection of its shard, so two processes would both play a typed move.
//
// Each process checks in with the database. One that finds another serving any of its servers waits,
// until that one checks out or falls silent.
package lease

import (
	"context"
	"crypto/rand"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/nimbot/nimbot/bot/internal/sleep"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/hosting"
)

const (
	servingPeriod = 2 * time.Second // between check-ins
	waitingPeriod = time.Second / 2
	silence       = 3 * servingPeriod // after which a process counts as dead
	// The gateway waits for a read, and Discord for 3 s. A process that wakes may have to connect first.
	firstRead, laterRead = 1500 * time.Millisecond, 100 * time.Millisecond
)

// errLost ends a process that was silent for so long that another has taken its place.
var errLost = errors.New("another process has taken over while this one stood still")

// A Lease is one process's claim to its shards. Call Await, then Keep, and Release last.
type Lease struct {
	store   *hosting.Store
	log     *slog.Logger
	process string
	shards  []storage.Shard

	// When each check-in of another process was first seen. Only this clock times them, since theirs may differ.
	noticed map[hosting.Runner]time.Time

	mu      sync.Mutex
	rivals  []hosting.Runner
	trusted time.Time // until when no other process can have taken over
	unread  bool      // the database did not answer when Held last asked
}

// New returns a lease that is not held yet.
func New(store *storage.Store, shards []storage.Shard, log *slog.Logger) *Lease {
	return &Lease{store: hosting.New(store), log: log, process: rand.Text(), shards: shards}
}

// Await returns once this process may serve its shards. The only error is ctx's.
func (l *Lease) Await(ctx context.Context) error {
	for waited, failed := false, false; ; {
		serving, err := l.checkIn(ctx)
		switch {
		case serving:
			if waited {
				l.log.Info("the other process has ended, so this one takes over")
			}
			return nil
		case ctx.Err() != nil:
		case err != nil:
			if opposed, errRead := l.opposed(ctx, firstRead); errRead == nil && !opposed {
				return nil // a bot that cannot write must still say so to its players
			}
			if !failed {
				l.log.Warn("cannot tell whether another process still runs", "err", err)
			}
		case !waited:
			waited = true
			l.log.Warn("another process runs this one's servers, so this one waits until that has ended. " +
				"To share the work, give all processes the same SHARD_COUNT and each its own SHARD_IDS")
		}
		failed = err != nil
		if err := sleep.For(ctx, waitingPeriod); err != nil {
			return err
		}
	}
}

// Keep renews the lease until ctx ends, or fails because another process has taken over. The sweep of the clocks meets and reports any other error.
func (l *Lease) Keep(ctx context.Context) error {
	for sleep.For(ctx, servingPeriod) == nil {
		if serving, err := l.checkIn(ctx); err == nil && !serving {
			return errLost
		}
	}
	return nil
}

// Release lets a waiting process take over at once.
func (l *Lease) Release(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	_ = l.store.CheckOut(ctx, l.process) // else the silence tells
}

// Held reports whether an interaction is this process's to serve. One that wakes from a pause
// finds those that its successor has served meanwhile, and must not wait for Keep to notice.
func (l *Lease) Held(ctx context.Context) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if wallClock().Before(l.trusted) {
		return true
	}
	patience := firstRead
	if l.unread {
		patience = laterRead
	}
	// While the database is lost no move can be played twice, and the players should be told why not.
	opposed, err := l.opposed(ctx, patience)
	if l.unread = err != nil; !opposed {
		l.trusted = wallClock().Add(time.Second)
	}
	return !opposed
}

// Doubled reports whether another process serves, or waits for, any server of a shard.
func (l *Lease) Doubled(shard storage.Shard) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.ContainsFunc(l.rivals, func(r hosting.Runner) bool { return r.Shard.Overlaps(shard) })
}

func (l *Lease) checkIn(ctx context.Context) (serving bool, err error) {
	began := wallClock()
	c := hosting.CheckIn{Process: l.process, Shards: l.shards, At: began.UnixMilli()}
	for runner, since := range l.noticed {
		if time.Since(since) > silence {
			c.Dead = append(c.Dead, runner)
		}
	}
	serving, others, err := l.store.CheckIn(ctx, c)
	if err != nil {
		l.noticed = nil // the others may be unable to check in too
		return false, err
	}
	noticed := make(map[hosting.Runner]time.Time)
	for _, runner := range others {
		if noticed[runner] = l.noticed[runner]; noticed[runner].IsZero() {
			noticed[runner] = time.Now()
		}
	}
	l.noticed = noticed

	l.mu.Lock()
	defer l.mu.Unlock()
	if l.rivals, l.trusted, l.unread = others, (time.Time{}), false; serving {
		l.trusted = began.Add(silence)
	}
	return serving, nil
}

// opposed reports whether another process is recorded as serving any of these shards.
func (l *Lease) opposed(ctx context.Context, patience time.Duration) (bool, error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	others, err := l.store.OtherRunners(ctx, l.process)
	return slices.ContainsFunc(others, func(r hosting.Runner) bool { return r.Blocks(l.shards) }), err
}

// wallClock drops the monotonic reading, which would hide a sleep of the machine.
func wallClock() time.Time { return time.Now().Round(0) }
