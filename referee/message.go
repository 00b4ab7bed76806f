package referee

import (
	"context"
	"errors"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
)

type (
	// A Message locates the Discord message that shows a match. Players call it the board.
	Message = storage.Message
	// A Drawing says that a message shows a version of a match.
	Drawing = storage.Drawing
)

// Stale returns the ids of a shard's matches whose message shows an old version.
func (r *Referee) Stale(ctx context.Context, shard Shard) ([]string, error) {
	return r.store.Stale(ctx, shard)
}

// Posted makes a message the board of its match. If the match is Held, that starts its clock and raises its version.
func (r *Referee) Posted(ctx context.Context, drawing Drawing) error {
	return r.store.Posted(ctx, drawing)
}

// RestartTurn restarts the clock of a turn whose board could not be drawn for now. It does nothing if the
// match has changed since it was read, or if someone has taken a hint, and so has seen the turn.
func (r *Referee) RestartTurn(ctx context.Context, m *Match) error {
	if m.Status != match.Live || m.Terms.Clock == 0 || m.Held {
		return nil
	}
	if last := m.Log[len(m.Log)-1].Kind; last != match.Move && last != match.Start {
		return nil
	}
	d := newDraft(m, Now())
	change := d.change()
	change.Header.Deadline = d.now.Add(m.Terms.Clock).UnixMilli()
	if err := r.store.Commit(ctx, change); !errors.Is(err, storage.ErrConflict) {
		return err
	}
	return nil
}

// Shown records that boards were redrawn.
func (r *Referee) Shown(ctx context.Context, drawings []Drawing) error {
	return r.store.Shown(ctx, drawings)
}
