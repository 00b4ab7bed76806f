package referee

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime/debug"
	"time"

	"github.com/nimbot/nimbot/storage"
)

// A Shard is the part of all servers that one connection to Discord hears.
type Shard = storage.Shard

const (
	// grace lets a press that was made in time, but is still on its way, beat the clock.
	grace = 3 * time.Second
	// stall is the gap between sweeps that counts as downtime: a paused machine, or a jump of its clock.
	stall = 5 * time.Second
	// beat is how often a shard's presence is stored, at most. A restart gives back all the time since.
	beat = 4 * time.Second
)

// Sweep ends what has run out of time in a shard. Call it every second, from one goroutine, while the
// shard hears its players. Clocks stand still while it is not called: the next call gives that time back.
func (r *Referee) Sweep(ctx context.Context, shard Shard) error {
	now := wallClock()
	var due []storage.Wait
	err := r.attend(ctx, shard, now)
	if err == nil {
		due, err = r.store.Waits(ctx, shard, now.Add(-grace).UnixMilli())
	}
	if err != nil { // the database would fail players' moves too
		r.watch.change(shard, func(p *presence) { p.away = true })
		return err
	}
	var failures []error
	unheard := r.watch.heard(shard, now).Add(-grace).UnixMilli() // the first deadline that must wait
	unsure := len(due) > 0 && due[len(due)-1].Deadline >= unheard
	r.watch.change(shard, func(p *presence) { p.unsure = unsure })
	for _, wait := range due {
		if wait.Deadline >= unheard {
			break // a press made in time may be stuck in a dead connection
		}
		if time.Since(now) > time.Second {
			break // the next sweep goes on, and a long one would pass for a stall
		}
		err := r.lapse(ctx, wait.Match)
		if failed(err) {
			failures = append(failures, err) // one match must not hold up those behind it
		}
	}
	return errors.Join(failures...)
}

// lapse ends a match if it is overdue.
func (r *Referee) lapse(ctx context.Context, id string) (err error) {
	defer func() {
		if p := recover(); p != nil { // else this match would head every sweep, and end it
			err = fmt.Errorf("match %s: panic: %v\n%s", id, p, debug.Stack())
		}
	}()
	_, err = r.update(ctx, id, func(*draft) error { return nil })
	return err
}

// Heard says when a shard's connection last showed that it works. From the first call on, a
// deadline in that shard takes effect only once it has been heard from afterwards.
func (r *Referee) Heard(shard Shard, at time.Time) {
	r.watch.change(shard, func(p *presence) { p.heard = at.Round(0) })
}

// Unsure reports whether the last sweep held back a deadline until the shard is heard from again.
func (r *Referee) Unsure(shard Shard) (unsure bool) {
	r.watch.change(shard, func(p *presence) { unsure = p.unsure })
	return unsure
}

// Away stops a shard's clocks until its next sweep. The shard last heard its players at since.
// It must not be called during a sweep of that shard.
func (r *Referee) Away(shard Shard, since time.Time) {
	var overstated bool
	r.watch.change(shard, func(p *presence) {
		p.away = true
		if since.Before(p.seen) {
			p.seen = since
		}
		if overstated = since.Before(p.stored); overstated {
			p.stored = since
		}
	})
	if !overstated {
		return
	}
	// The process may end before it sweeps again, and the next one knows only what is stored.
	if err := r.store.Seen(context.Background(), storage.Sighting{Shard: shard, At: since.UnixMilli()}, nil); err != nil {
		r.log.Error("cannot store when a shard was cut off", "shard", shard.ID, "err", err)
	}
}

func (r *Referee) overdue(m *Match, now time.Time) bool {
	return !m.Over() && now.After(m.Deadline.Add(grace)) && r.watch.witnessed(m.Place.Guild, m.Deadline.Add(grace), now)
}

// attend notes that a shard is present, and first makes up for any time in which it was not.
func (r *Referee) attend(ctx context.Context, shard Shard, now time.Time) error {
	var was presence
	r.watch.change(shard, func(p *presence) { was = *p })
	absent, present := !was.running(now), was.lastHeard(now)
	if absent || present.Sub(was.stored) >= beat || now.Before(was.stored) {
		var extensions []storage.Extension
		var err error
		if absent {
			present = now
			if extensions, err = r.credit(ctx, shard, was.seen, now); err != nil {
				return err
			}
		}
		if err := r.store.Seen(ctx, storage.Sighting{Shard: shard, At: present.UnixMilli()}, extensions); err != nil {
			return err
		}
		was.stored = present
	}
	r.watch.change(shard, func(p *presence) {
		if absent || !p.away { // else a commit failed just now, and the next sweep makes up for it
			p.seen, p.stored, p.away = now, was.stored, false
		}
	})
	return nil
}

// credit moves each deadline by the time since the shard was seen. If this process never saw it,
// the stored sightings tell, under whatever shard count they were made.
func (r *Referee) credit(ctx context.Context, shard Shard, seen, now time.Time) ([]storage.Extension, error) {
	sightings := []storage.Sighting{{Shard: shard, At: seen.UnixMilli()}}
	if seen.IsZero() {
		var err error
		if sightings, err = r.store.Sightings(ctx); err != nil {
			return nil, err
		}
	}
	waits, err := r.store.Waits(ctx, shard, math.MaxInt64)
	var extensions []storage.Extension
	for _, wait := range waits {
		since := wait.Deadline - wait.Allowance // time before the turn began was not the player's
		for _, s := range sightings {
			if s.Shard.Has(wait.Guild) {
				since = max(since, s.At)
			}
		}
		if lost := now.UnixMilli() - since; lost > 0 {
			// A few seconds more on a long clock are not worth a call to Discord for every board.
			extensions = append(extensions, storage.Extension{Wait: wait, Until: wait.Deadline + lost, Redraw: lost > wait.Allowance/20})
		}
	}
	return extensions, err
}
