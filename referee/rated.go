package referee

import (
	"cmp"
	"context"
	"time"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
)

const (
	day        = 24 * time.Hour
	setsPerDay = 3 // between two people, so that friends cannot farm a rating
)

// checkRated refuses a rated set on terms that would let a player prepare, or think at leisure.
func checkRated(terms match.Terms, guest match.Player, place Place) error {
	_, isBot := guest.Level()
	switch {
	case !terms.Rated:
		return nil
	case isBot:
		return ErrRatedBot
	case place.WithoutBot:
		return ErrRatedNeedsBot
	case !terms.Setup.Rated():
		return ErrRatedGame
	case terms.Clock <= 0 || terms.Clock > match.QuickClock:
		return ErrRatedClock
	}
	return nil
}

// checkPair refuses a rated set between people who may not play one. The actor is who asked.
func (r *Referee) checkPair(ctx context.Context, d *draft, actor match.Seat) error {
	if !d.Terms.Rated {
		return nil
	}
	if d.Place.WithoutBot { // the bot has left since the challenge
		return ErrRatedNeedsBot
	}
	for i, seat := range []match.Seat{actor, actor.Other()} {
		excluded, err := r.store.Excluded(ctx, storage.Member{Guild: d.Place.TableOwner(), Player: d.Players[seat].ID})
		if err != nil || excluded {
			return cmp.Or[error](err, []Refusal{ErrRatedExcluded, ErrRatedExcludedRival}[i])
		}
	}
	return r.checkQuota(ctx, d)
}

// checkQuota refuses a rated set between two people who have played their share in the last day.
func (r *Referee) checkQuota(ctx context.Context, d *draft) error {
	if !d.Terms.Rated {
		return nil
	}
	begun, err := r.store.Sets(ctx, d.Place.TableOwner(), d.Players[match.Host].ID, d.Players[match.Guest].ID, d.quota().Since)
	if err == nil && len(begun) >= setsPerDay {
		return &WaitError{ErrEnoughSets, time.UnixMilli(begun[len(begun)-setsPerDay]).Add(day)}
	}
	return err
}

func (d *draft) quota() *storage.Quota {
	return &storage.Quota{Since: d.now.Add(-day).UnixMilli(), Sets: setsPerDay}
}
