package live

import (
	"context"
	"slices"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

// Discord tells of a deleted channel, but not of a deleted message. So a board is drawn once more
// just before its clock runs out, and nobody loses on time for want of one.

const lastLookTime = 3 * time.Second

// runningOut returns the matches, other than the given ones, that are due their last look.
func (bs *Boards) runningOut(ctx context.Context, shards []referee.Shard, others []string) (ids []string) {
	now := time.Now()
	for _, shard := range shards {
		waits, _ := bs.store.Waits(ctx, shard, now.Add(lastLookTime).UnixMilli()) // the sweep reports a broken database
		for _, w := range waits {
			if looked, _ := bs.looked.Get(w.ID); looked != w.Deadline && w.Deadline > now.Add(-lastLookTime).UnixMilli() && !slices.Contains(others, w.ID) {
				ids = append(ids, w.ID)
			}
		}
	}
	return ids
}

// takesLastLook reports whether it is time for that, once for each deadline.
func (bs *Boards) takesLastLook(m *referee.Match) bool {
	if looked, _ := bs.looked.Get(m.ID); m.Over() || time.Until(m.Deadline) > lastLookTime || looked == m.Deadline.UnixMilli() {
		return false
	}
	bs.looked.Add(m.ID, m.Deadline.UnixMilli())
	return m.Status == match.Live && m.Terms.Clock > 0 && !m.Place.TokensOnly()
}

// ChannelGone has the boards of a deleted channel or thread drawn again, which finds them lost.
func (bs *Boards) ChannelGone(ctx context.Context, channel string) {
	if err := bs.store.RedrawIn(ctx, channel); err != nil && ctx.Err() == nil {
		bs.log.Warn("cannot look for the boards of a deleted channel", "err", err)
	}
}
