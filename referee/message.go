package referee

import (
	"context"
	"errors"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
)

// A Message locates the Discord message that shows a match or a card.
type Message = storage.Message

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
