package bot

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/referee"
)

// tick is how often clocks and boards are looked at.
const tick = time.Second

// A timekeeper runs a shard's clocks for as long as the shard is connected.
type timekeeper struct {
	referee *referee.Referee
	shard   referee.Shard
	log     *slog.Logger
	changed chan struct{}

	mu        sync.Mutex
	connected bool
	lostAt    time.Time // the start of a break that the referee has not heard of yet
}

func newTimekeeper(ref *referee.Referee, shard referee.Shard, log *slog.Logger) *timekeeper {
	return &timekeeper{referee: ref, shard: shard, log: log, changed: make(chan struct{}, 1)}
}

// report takes a change of the connection. It never waits, because the gateway calls it.
func (k *timekeeper) report(status discord.Status) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.connected = status.Connected
	if !status.Connected && k.lostAt.IsZero() {
		k.lostAt = status.LastGood
	}
	select {
	case k.changed <- struct{}{}:
	default:
	}
}

func (k *timekeeper) run(ctx context.Context) {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	for failing := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		case <-k.changed:
		}
		k.mu.Lock()
		connected, lostAt := k.connected, k.lostAt
		k.lostAt = time.Time{}
		k.mu.Unlock()

		if !lostAt.IsZero() {
			k.referee.Away(k.shard, lostAt)
		}
		if !connected {
			continue
		}
		err := k.referee.Sweep(ctx, k.shard)
		if err != nil && !failing && ctx.Err() == nil {
			k.log.Error("clocks are stopped until the database works again", "shard", k.shard.ID, "err", err)
		}
		failing = err != nil
	}
}
