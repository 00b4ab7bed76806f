package referee

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
)

// declinePause is how long a player who declined is safe from the same challenger.
const declinePause = 10 * time.Minute

// checkInvitation checks that a challenge between people may be made.
func (r *Referee) checkInvitation(ctx context.Context, d *draft) error {
	host, guest := d.Players[match.Host].ID, d.Players[match.Guest].ID
	switch {
	case !d.Place.HasCompany():
		return ErrNeedsServer
	case host == guest:
		return ErrYourself
	}
	if _, err := r.checkSeat(ctx, d, host, ErrTooManyMatches); err != nil {
		return err
	}
	if err := r.checkPair(ctx, d, match.Host); err != nil {
		return err
	}
	if err := r.checkNotChallenged(ctx, d, match.Host); err != nil || guest == "" {
		return err
	}
	return r.checkPause(ctx, d)
}

// checkNotChallenged refuses a second pending challenge between a draft's players, either way round. The actor is who asked.
func (r *Referee) checkNotChallenged(ctx context.Context, d *draft, actor match.Seat) error {
	from, to := d.Players[actor].ID, d.Players[actor.Other()].ID
	for _, refusal := range []Refusal{ErrChallengePending, ErrChallengedByThem} {
		pending, err := r.store.Challenges(ctx, d.Place.TableOwner(), from)
		if err != nil || slices.ContainsFunc(pending, func(h storage.Header) bool { return h.Guest.ID == to }) {
			return cmp.Or[error](err, refusal)
		}
		from, to = to, from
	}
	return nil
}

// checkPause refuses a challenge to someone who has just declined one from the same player.
func (r *Referee) checkPause(ctx context.Context, d *draft) error {
	since := d.now.Add(-14 * day) // longer than any challenge waits
	earlier, err := r.store.ChallengesSince(ctx, d.Place.TableOwner(), d.Players[match.Host].ID, d.Players[match.Guest].ID, since.UnixMilli())
	if err != nil || len(earlier) == 0 || earlier[0].Status != string(match.Cancelled) {
		return err
	}
	last, err := r.Match(ctx, earlier[0].ID)
	if errors.Is(err, ErrUnreadable) {
		return nil
	}
	if err != nil || last.Cause != match.Declined {
		return err
	}
	if until := last.LastEvent().At.Add(declinePause); d.now.Before(until) {
		return &WaitError{ErrJustDeclined, until}
	}
	return nil
}
