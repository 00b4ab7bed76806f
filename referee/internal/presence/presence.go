// Package presence decides whose clocks may run, so that nobody loses on time while their moves could not arrive.
//
// Each shard has a [Timekeeper]. Its clocks run while it is swept every second and the database takes writes.
// After any gap, the next sweep moves the shard's deadlines by the length of the gap. A deadline takes effect
// only once the connection has shown a sign of life after it, since a dead connection may hold a move made in time.
//
// If the system clock is set back, the next sweep moves the deadlines back with it.
//
// The same sweep finds the cards that are due. A gap moves the deadlines only of those that have an allowance.
//
// A process has one [Tracker]. Tell each timekeeper what its connection does, and call [Timekeeper.Run].
package presence

import (
	"context"
	"errors"
	"log/slog"
	"math"
	"sync"
	"time"

	"github.com/nimbot/nimbot/storage"
)

const (
	grace       = 3 * time.Second        // lets a press that was made in time, but is still on its way, beat the clock
	longestGap  = 5 * time.Second        // between sweeps; more is downtime, such as a paused machine or a jump of its clock
	leastJump   = 100 * time.Millisecond // of the system clock, that is told from noise
	storePeriod = 4 * time.Second        // between stored sightings; a restart gives back all the time since the last
)

// A Tracker holds the timekeepers of one process. It is safe for concurrent use.
type Tracker struct {
	// CardDue, if set before the first sweep, is called for each card whose deadline has come.
	CardDue func(ctx context.Context, card string) error

	store  *storage.Store
	log    *slog.Logger
	expire func(ctx context.Context, match string) error

	started     time.Time
	systemClock func() time.Time // a test sets it back

	mu     sync.Mutex // guards the map, and the state of each timekeeper
	shards map[storage.Shard]*Timekeeper
}

// New returns a tracker whose sweeps call expire for each match that is overdue.
func New(store *storage.Store, log *slog.Logger, expire func(ctx context.Context, match string) error) *Tracker {
	return &Tracker{
		store: store, log: log, expire: expire, shards: make(map[storage.Shard]*Timekeeper),
		started: time.Now(), systemClock: time.Now,
	}
}

// now returns the time as it is stored. It drops the monotonic reading, which would hide a sleep of the machine.
func (t *Tracker) now() time.Time { return time.UnixMilli(t.systemClock().UnixMilli()) }

// state is all that is known of a shard.
type state struct {
	Health
	lastSign time.Time // the connection's latest sign of life
	heard    time.Time // the sign of life that deadlines are judged by; zero if the caller reports none
	lostAt   time.Time // the start of a break in the connection that no sweep has dealt with
	swept    time.Time // the last sweep
	steady   time.Time // the same moment on the monotonic clock, which nobody can set
	stored   time.Time // the sighting that was last written to the database
	paused   bool      // until the next sweep

	cardFailed map[string]time.Time // when each card that is still due last failed; replaced whole, never changed
}

func (s *state) running(now time.Time) bool { return !s.paused && now.Sub(s.swept) < longestGap }

func (s *state) lastHeard(now time.Time) time.Time {
	if s.heard.IsZero() || s.heard.After(now) {
		return now
	}
	return s.heard
}

// Timekeeper returns a shard's timekeeper, the same one each time.
func (t *Tracker) Timekeeper(shard storage.Shard) *Timekeeper {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.shards[shard] == nil {
		t.shards[shard] = &Timekeeper{tracker: t, shard: shard, changed: make(chan struct{}, 1), probe: make(chan struct{}, 1)}
	}
	return t.shards[shard]
}

// Overdue reports whether a deadline has taken effect in a place. The function in says which shards hear the place.
func (t *Tracker) Overdue(in func(storage.Shard) bool, deadline, now time.Time) bool {
	if deadline = deadline.Add(grace); !now.After(deadline) {
		return false
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for shard, k := range t.shards {
		if in(shard) && k.state.running(now) && k.state.lastHeard(now).After(deadline) {
			return true
		}
	}
	return false
}

// Pause stops the clocks of a place's shards until their next sweep, because a player's action could not be stored.
func (t *Tracker) Pause(in func(storage.Shard) bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for shard, k := range t.shards {
		k.state.paused = k.state.paused || in(shard)
	}
}

// Heard sets the sign of life by which the shard's deadlines are judged.
func (k *Timekeeper) Heard(at time.Time) {
	heard := at.Round(0)
	if since := k.tracker.systemClock().Round(0).Add(-time.Since(at)); heard.Sub(since) > leastJump { // the clock was set back
		heard = since
	}
	k.update(func(s *state) { s.heard = heard })
}

// Away stops the shard's clocks as of a time, until its next sweep. It must not be called during one.
func (k *Timekeeper) Away(since time.Time) {
	var stored time.Time
	was := k.update(func(s *state) {
		s.paused = true
		if since.Before(s.steady) {
			s.swept, s.steady = s.swept.Add(since.Sub(s.steady)), since
		}
		if s.swept.Before(s.stored) {
			s.stored = s.swept
		}
		stored = s.stored
	})
	if stored.Before(was.stored) { // the process may end before it sweeps again, and the next knows only what is stored
		if err := k.tracker.store.Seen(context.Background(), storage.Sighting{Shard: k.shard, At: stored.UnixMilli()}, nil); err != nil {
			k.tracker.log.Error("cannot store when a shard was cut off", "shard", k.shard.ID, "err", err)
		}
	}
}

// A gap is what a sweep must make up for: downtime, a system clock that was set back, or both. Times are as stored.
type gap struct {
	now     int64
	absent  bool  // the shard did not hear its players
	setBack int64 // by how much, if this process saw it happen

	// A turn that began between these two may have been timed by the clock as it is set now.
	doubtFrom, doubtTo int64
}

// extensions moves each deadline, so that its player has the time left that they had when the shard was last seen.
// If this process never saw it, the stored sightings tell, under whatever shard count they were made.
func (k *Timekeeper) extensions(ctx context.Context, seen time.Time, g gap) ([]storage.Extension, error) {
	t := k.tracker
	sightings := []storage.Sighting{{Shard: k.shard, At: seen.UnixMilli()}}
	g.doubtFrom = seen.UnixMilli() - g.setBack
	if seen.IsZero() {
		var err error
		if sightings, err = t.store.Sightings(ctx); err != nil {
			return nil, err
		}
		g.doubtFrom = g.now - time.Since(t.started).Milliseconds()
	}
	waits, err := t.store.Waits(ctx, k.shard, math.MaxInt64)
	cards, cardsErr := t.store.CardWaits(ctx, k.shard)
	g.doubtTo = t.now().UnixMilli()
	var extensions []storage.Extension
	for _, wait := range append(waits, cards...) {
		var last int64
		for _, s := range sightings {
			if s.Shard.Has(wait.Guild) {
				last = s.At
			}
		}
		if shift := g.shift(wait, last); shift != 0 {
			// A few seconds on a long clock are not worth a call to Discord for every board.
			extensions = append(extensions, storage.Extension{Wait: wait, Until: wait.Deadline + shift, Redraw: max(shift, -shift) > wait.Allowance/20})
		}
	}
	return extensions, errors.Join(err, cardsErr)
}

// shift returns how far a deadline moves. In doubt the player gains, but never has more than a full clock.
func (g gap) shift(wait storage.Wait, seen int64) int64 {
	began := wait.Deadline - wait.Allowance
	if g.now <= began && began <= g.doubtTo { // during this sweep
		return 0
	}
	fullClock := g.now - began
	jumped := g.setBack > 0 || seen > g.now
	inDoubt := jumped && g.doubtFrom <= began && began <= g.doubtTo
	switch {
	case !g.absent && inDoubt:
		return min(0, fullClock)
	case !g.absent:
		return min(-g.setBack, fullClock)
	case inDoubt, jumped && wait.Deadline+grace.Milliseconds() < seen: // the last was timed between a jump and a crash
		return fullClock
	}
	return min(g.now-seen, fullClock)
}
