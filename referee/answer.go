package referee

import (
	"context"

	"github.com/nimbot/nimbot/referee/match"
)

// Accept starts the match that a challenge offers. If it is rated and the challenger may have looked away, it waits for [Referee.Ready].
func (r *Referee) Accept(ctx context.Context, id string, player match.Player) (*Match, error) {
	return r.update(ctx, id, func(d *draft) error {
		if err := d.checkPending(); err != nil {
			return err
		}
		switch seat := d.Seat(player.ID); {
		case seat == match.Host:
			return ErrYourself
		case seat == match.Nobody && d.Players[match.Guest].ID != "":
			return ErrNotInvited
		}
		if err := d.Apply(match.Event{Kind: match.Accept, Seat: match.Guest, Player: player, At: d.now}); err != nil {
			return err
		}
		if err := r.nameSeats(ctx, d); err != nil {
			return err
		}
		if err := r.checkPair(ctx, d, match.Guest); err != nil {
			return err
		}
		if !d.Terms.Rated || d.now.Sub(d.Created).Abs() <= stillWatching {
			return r.start(ctx, d, match.Guest)
		}
		if d.before.Players[match.Guest].ID == "" { // it stays pending, and two people can have only one that is
			if err := r.checkNotChallenged(ctx, d, match.Guest); err != nil {
				return err
			}
		}
		return d.do(match.Await, match.Guest, "")
	})
}

// Ready deals a set that waits for its challenger.
func (r *Referee) Ready(ctx context.Context, id, player string) (*Match, error) {
	return r.update(ctx, id, func(d *draft) error {
		if err := d.checkPending(); err != nil {
			return err
		}
		if !d.AwaitsHost() || d.Seat(player) != match.Host {
			return ErrNotAwaited
		}
		if err := r.checkPair(ctx, d, match.Host); err != nil {
			return err
		}
		return r.start(ctx, d, match.Host)
	})
}

// Decline turns down a challenge made to the player.
func (r *Referee) Decline(ctx context.Context, id, player string) (*Match, error) {
	return r.callOff(ctx, id, player, match.Guest, match.Declined, ErrNotInvited)
}

// Withdraw takes back a challenge that the player made.
func (r *Referee) Withdraw(ctx context.Context, id, player string) (*Match, error) {
	return r.callOff(ctx, id, player, match.Host, match.Withdrawn, ErrNotHost)
}

func (r *Referee) callOff(ctx context.Context, id, player string, seat match.Seat, cause match.Cause, otherwise Refusal) (*Match, error) {
	return r.update(ctx, id, func(d *draft) error {
		if err := d.checkPending(); err != nil {
			return err
		}
		if d.Seat(player) != seat {
			return otherwise
		}
		return d.do(match.Cancel, seat, string(cause))
	})
}

func (d *draft) checkPending() error {
	switch d.Status {
	case match.Pending:
		return nil
	case match.Live:
		return match.ErrStarted
	}
	return match.ErrOver
}
