package referee

import (
	"sync"
	"time"
)

// A watch knows which shards this process hears.
type watch struct {
	mu     sync.Mutex
	shards map[Shard]*presence
}

type presence struct {
	seen   time.Time // the last sweep
	stored time.Time // the sighting that was last written down
	heard  time.Time // the connection's last sign of life; zero if the caller does not tell
	away   bool
	unsure bool // a deadline waits for a sign of life
}

func (p *presence) lastHeard(now time.Time) time.Time {
	if p.heard.IsZero() || p.heard.After(now) {
		return now
	}
	return p.heard
}

func (p *presence) running(now time.Time) bool { return !p.away && now.Sub(p.seen) < stall }

func (w *watch) change(shard Shard, change func(*presence)) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.shards == nil {
		w.shards = make(map[Shard]*presence)
	}
	if w.shards[shard] == nil {
		w.shards[shard] = &presence{}
	}
	change(w.shards[shard])
}

func (w *watch) heard(shard Shard, now time.Time) (at time.Time) {
	w.change(shard, func(p *presence) { at = p.lastHeard(now) })
	return at
}

// witnessed reports whether a server's clocks run, and its players could be heard after a moment.
func (w *watch) witnessed(guild string, moment, now time.Time) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	for shard, p := range w.shards {
		if shard.Has(guild) && p.running(now) && p.lastHeard(now).After(moment) {
			return true
		}
	}
	return false
}

// stumble stops a server's clocks because a player's action could not be stored.
func (w *watch) stumble(guild string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for shard, p := range w.shards {
		p.away = p.away || shard.Has(guild)
	}
}
