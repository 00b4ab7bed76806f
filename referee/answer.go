package referee

import (
	"context"
	"errors"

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

// Rematch plays a finished match again on the same terms, with the other player starting.
// Between people, the first to ask makes a challenge, and the second to ask accepts it.
func (r *Referee) Rematch(ctx context.Context, id string, player match.Player, place Place) (*Match, error) {
	old, err := r.Match(ctx, id)
	if err != nil {
		return nil, err
	}
	seat := old.Seat(player.ID)
	switch {
	case seat == match.Nobody:
		return nil, match.ErrNotYourMatch
	case old.Tournament != "":
		return nil, ErrTournamentRematch
	case old.Status != match.Finished:
		return nil, ErrNotOver
	}
	opponent := old.Players[seat.Other()]
	if opponent.IsForgotten() {
		return nil, ErrOpponentGone
	}

	playing, err := r.store.Playing(ctx, player.ID)
	if err != nil {
		return nil, err
	}
	for _, h := range playing {
		if h.RematchOf == id {
			return nil, ErrRematchBegun
		}
	}

	terms := old.Terms
	terms.First = match.Host
	if old.Games[0].First == seat {
		terms.First = match.Guest
	}
	// Offer first and look second: of two who ask at the same moment, only one offer is stored.
	m, err := r.challenge(ctx, player, opponent, place, terms, id)
	if errors.Is(err, ErrChallengedByThem) {
		return r.acceptRematch(ctx, id, player, opponent, place)
	}
	return m, err
}

// acceptRematch accepts the opponent's pending challenge, if it is the rematch of a match.
func (r *Referee) acceptRematch(ctx context.Context, id string, player, opponent match.Player, place Place) (*Match, error) {
	offers, err := r.store.Challenges(ctx, place.TableOwner(), opponent.ID)
	if err != nil {
		return nil, err
	}
	for _, h := range offers {
		if h.RematchOf == id {
			return r.Accept(ctx, h.ID, player)
		}
	}
	return nil, ErrChallengedByThem
}
