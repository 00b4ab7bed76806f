package presence

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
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

// These keep a sweep short, so that the next finds the clocks on time however many cards are due.
const (
	mostCards   = 250
	cardsTime   = 250 * time.Millisecond // after which no further card is begun
	cardTimeout = 2 * time.Second        // for one card; a write that has begun runs to the limit of the database
)

// sweepCards hands over some of the cards that are due. One that fails goes to the back of the line.
func (k *Timekeeper) sweepCards(ctx context.Context, now time.Time) error {
	began, before := time.Now(), k.read().cardFailed
	due, err := k.tracker.store.DueCards(ctx, k.shard, now.UnixMilli(), mostCards+len(before))
	if err != nil {
		return err
	}
	slices.SortStableFunc(due, func(a, b string) int { return before[a].Compare(before[b]) })
	failed := make(map[string]time.Time)
	var failures []error
	for i, id := range due {
		if i > 0 && time.Since(began) > cardsTime || i >= mostCards {
			if at, ok := before[id]; ok {
				failed[id] = at
			}
		} else if err := k.tracker.handOver(ctx, id); err != nil {
			failed[id] = time.Now()
			failures = append(failures, fmt.Errorf("card %s: %w", id, err))
		}
	}
	k.update(func(s *state) { s.cardFailed = failed })
	return errors.Join(failures...)
}

func (t *Tracker) handOver(ctx context.Context, card string) error {
	ctx, cancel := context.WithTimeout(ctx, cardTimeout)
	defer cancel()
	return catchPanic(func() error { return t.CardDue(ctx, card) })
}
