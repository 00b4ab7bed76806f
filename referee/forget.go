package referee

import (
	"context"
	"crypto/rand"
	"errors"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
)

// BeginForgetting resigns a player's games, calls off their challenges, and erases their id and names in every server,
// but for their past matches, which [storage.Store.FinishForgetting] leaves to a random alias. So their opponents lose
// nothing, and they may play afresh. An exclusion and the day's limits still hold if they return.
func (r *Referee) BeginForgetting(ctx context.Context, player string) error {
	for range retries {
		unfinished, err := r.store.Unfinished(ctx, player)
		if err != nil {
			return err
		}
		for _, id := range unfinished {
			if err := r.walkOut(ctx, id, player); failed(err) {
				return err
			}
		}
		// A conflict is a match that is still unfinished, such as the second game of a set.
		if err := r.store.BeginForgetting(ctx, player, match.Forgotten(rand.Text()).ID); !errors.Is(err, storage.ErrConflict) {
			return err
		}
	}
	return storage.ErrConflict
}

// walkOut ends a player's part in a match.
func (r *Referee) walkOut(ctx context.Context, id, player string) error {
	m, err := r.Match(ctx, id)
	for _, a := range r.abilities {
		if err == nil && a.OnWalkOut != nil {
			err = a.OnWalkOut(ctx, m, player)
		}
	}
	if err != nil && !IsRefusal(err) {
		return err
	}
	_, err = r.update(ctx, id, func(d *draft) error { return d.leave(d.Seat(player)) })
	return err
}

func (d *draft) leave(seat match.Seat) error {
	switch {
	case d.Status == match.Live:
		return d.do(match.Resign, seat, "")
	case d.Over():
		return nil
	case seat == match.Host:
		return d.do(match.Cancel, seat, string(match.Withdrawn))
	}
	return d.do(match.Cancel, seat, string(match.Declined))
}
