package presence

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/nimbot/nimbot/storage"
)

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
