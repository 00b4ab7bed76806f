package referee

import (
	"context"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
)

// replays holds the live matches that were changed lately, to spare the next move reading and replaying the log.
// One is used only while the stored header is the one that it was committed with, so nothing needs to evict it.
type replays struct {
	cache *lru.Cache[string, replayed]
}

type replayed struct {
	header storage.Header
	match  match.Match
}

func newReplays() replays {
	cache, _ := lru.New[string, replayed](1024) // fails only if the size is not positive
	return replays{cache}
}

// keep notes a match as it was just committed, with the header of its change.
func (rs replays) keep(m *match.Match, h storage.Header) {
	if m.Status != match.Live {
		rs.cache.Remove(h.ID)
		return
	}
	h.Version++
	rs.cache.Add(h.ID, replayed{h, m.Clone()})
}

// recall returns a match as it is stored now, or nil if it must be replayed.
func (rs replays) recall(ctx context.Context, store *storage.Store, id string) *Match {
	kept, ok := rs.cache.Get(id)
	if !ok {
		return nil
	}
	h, err := store.Header(ctx, id)
	kept.header.Shown, kept.header.Board = h.Shown, h.Board // these change apart from the match
	if err != nil || h != kept.header {
		return nil
	}
	return stored(h, kept.match.Clone())
}
