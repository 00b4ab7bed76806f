package referee

import (
	"context"
	"errors"

	"github.com/nimbot/nimbot/referee/internal/presence"
	"github.com/nimbot/nimbot/referee/match"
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

// RestartTurn restarts the clock of a turn whose board could not be drawn. If the board is gone, a notice to both brings
// another. It does nothing if the match has changed since it was read, or if a hint shows that the board was seen.
func (r *Referee) RestartTurn(ctx context.Context, m *Match, boardGone bool) error {
	hinted := m.LastEvent().Kind == match.Hint || m.LastEvent().Kind == match.Explain
	if m.Status != match.Live || m.Terms.Clock == 0 || m.Held || hinted && !boardGone {
		return nil
	}
	d := newDraft(m, Now())
	change := d.change()
	change.Header.Deadline = d.now.Add(m.Allowance()).UnixMilli()
	if boardGone {
		change.Tell = bothSeats
	}
	if err := r.store.Commit(ctx, change); !errors.Is(err, storage.ErrConflict) {
		return err
	}
	return nil
}
