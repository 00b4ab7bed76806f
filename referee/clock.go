package referee

import (
	"context"
	"time"

	"github.com/nimbot/nimbot/referee/internal/presence"
	"github.com/nimbot/nimbot/storage"
)

type (
	// A Shard is the part of all servers that one connection to Discord hears.
	Shard = storage.Shard
	// A Timekeeper runs a shard's clocks while it is connected: call Run, and tell it of the connection with
	// SetConnected and Alive. Probe yields when it needs a sign of life, and Health says how it is doing.
	Timekeeper = presence.Timekeeper
	// Health says whether a shard is Connected, how many Connections it has made, and whether the database is Unwritable.
	Health = presence.Health
)

// Timekeeper returns a shard's timekeeper. While it runs, it calls Sweep, Heard and Away itself.
func (r *Referee) Timekeeper(shard Shard) *Timekeeper { return r.presence.Timekeeper(shard) }

// Sweep ends what has run out of time in a shard. Call it every second, from one goroutine, while the
// shard hears its players. Clocks stand still while it is not called: the next call gives that time back.
func (r *Referee) Sweep(ctx context.Context, shard Shard) error { return r.presence.Sweep(ctx, shard) }

// Heard says when a shard's connection last showed that it works. From the first call on, a
// deadline in that shard takes effect only once it has been heard from afterwards.
func (r *Referee) Heard(shard Shard, at time.Time) { r.presence.Heard(shard, at) }

// Unsure reports whether the last sweep held back a deadline until the shard is heard from again.
func (r *Referee) Unsure(shard Shard) bool { return r.presence.Unsure(shard) }

// Away stops a shard's clocks until its next sweep. The shard last heard its players at since.
// It must not be called during a sweep of that shard.
func (r *Referee) Away(shard Shard, since time.Time) { r.presence.Away(shard, since) }

// expire ends a match if it is overdue, as every update does before its action.
func (r *Referee) expire(ctx context.Context, id string) error {
	if _, err := r.update(ctx, id, func(*draft) error { return nil }); failed(err) {
		return err
	}
	return nil
}
