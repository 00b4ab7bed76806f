package presence

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/nimbot/nimbot/storage"
)

// Sweep makes up for any gap since the shard's last sweep, and then ends its matches that have run out of time.
// Last, it sees to some of the cards that are due.
func (k *Timekeeper) Sweep(ctx context.Context) error {
	t, now, steady := k.tracker, k.tracker.now(), time.Now()
	var due []storage.Wait
	err := k.markPresent(ctx, now, steady)
	if err == nil {
		due, err = t.store.Waits(ctx, k.shard, now.Add(-grace).UnixMilli())
	}
	if err != nil { // the database would fail players' moves too
		k.update(func(s *state) { s.paused = true })
		return err
	}
	var unheard int64 // the first deadline that must wait: a press made in time may be stuck in a dead connection
	k.update(func(s *state) {
		unheard = s.lastHeard(now).Add(-grace).UnixMilli()
		s.Unsure = len(due) > 0 && due[len(due)-1].Deadline >= unheard
	})
	var failures []error // one match must not hold up those behind it
	for _, wait := range due {
		if wait.Deadline >= unheard || time.Since(steady) > time.Second { // a long sweep would pass for downtime
			break
		}
		if err := catchPanic(func() error { return t.expire(ctx, wait.ID) }); err != nil {
			failures = append(failures, fmt.Errorf("match %s: %w", wait.ID, err))
		}
	}
	if t.CardDue != nil {
		failures = append(failures, k.sweepCards(ctx, now))
	}
	return errors.Join(failures...)
}

// catchPanic turns a panic into an error, so that the other clocks run on.
func catchPanic(work func() error) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
		}
	}()
	return work()
}

// markPresent notes that the shard hears its players, and first makes up for any time in which it did not.
func (k *Timekeeper) markPresent(ctx context.Context, now, steady time.Time) (err error) {
	was := k.read()
	g := gap{now: now.UnixMilli(), absent: !was.running(now)}
	if !was.swept.IsZero() {
		passed := steady.Sub(was.steady)
		if back := passed - now.Sub(was.swept); back > leastJump {
			g.setBack, g.absent = back.Milliseconds(), was.paused || passed >= longestGap
		}
	}
	absent, present := g.absent, was.lastHeard(now)
	var extensions []storage.Extension
	if absent {
		present = now
	}
	if absent || g.setBack > 0 {
		if extensions, err = k.extensions(ctx, was.swept, g); err != nil {
			return err
		}
	}
	if absent || g.setBack > 0 || present.Sub(was.stored) >= storePeriod || now.Before(was.stored) {
		if err := k.tracker.store.Seen(ctx, storage.Sighting{Shard: k.shard, At: present.UnixMilli()}, extensions); err != nil {
			return err
		}
		was.stored = present
	}
	k.update(func(s *state) {
		switch {
		case absent || !s.paused:
			s.swept, s.steady, s.stored, s.paused = now, steady, was.stored, false
		case g.setBack > 0: // a commit failed just now, and the next sweep makes up for that, but not again for the jump
			s.swept, s.steady, s.stored = now, steady, was.stored
		}
	})
	return nil
}
