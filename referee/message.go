package referee

import (
	"context"
	"errors"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
)

// RestartTurn restarts the clock of a turn whose board could not be drawn. If the board is gone, a notice to both brings
// another. It does nothing if the match has changed since it was read, or if a hint shows that the board was seen.
func (r *Referee) RestartTurn(ctx context.Context, m *Match, boardGone bool) error {
	hinted := m.LastEvent().Kind == match.Hint || m.LastEvent().Kind == match.Explain
	if m.Status != match.Live || m.Terms.Clock == 0 || m.Held || hinted && !boardGone {
		return nil
	}
	d := newDraft(m, Now())
	change := d.change()
	change.Header.Deadline = d.now.Add(m.Terms.Clock).UnixMilli()
	if boardGone {
		change.Tell = bothSeats
	}
	if err := r.store.Commit(ctx, change); !errors.Is(err, storage.ErrConflict) {
		return err
	}
	return nil
}
