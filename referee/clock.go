package referee

import (
	"context"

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

// Timekeeper returns a shard's timekeeper.
func (r *Referee) Timekeeper(shard Shard) *Timekeeper { return r.presence.Timekeeper(shard) }

// expire ends a match if it is overdue, as every update does before its action.
func (r *Referee) expire(ctx context.Context, id string) error {
	if _, err := r.update(ctx, id, func(*draft) error { return nil }); failed(err) {
		return err
	}
	return nil
}
