package referee

import (
	"context"
	"errors"
	"time"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/strategy/game"
)

// This file is for sets that an ability arranges, and that nobody offers or accepts.

// A TieBreak says who goes on from a level set.
type TieBreak struct {
	GoesOn   match.Seat       // or Nobody
	Thinking [2]time.Duration // by seat, while their clock ran
}

// CheckTerms refuses terms on which people could not play in a place.
func (r *Referee) CheckTerms(ctx context.Context, terms match.Terms, place Place) error {
	if err := checkRated(terms, match.Player{}, place); err != nil {
		return err
	}
	return r.checkTerms(ctx, terms)
}

// Arrange gives a new match an id and starts it, held, from a position. It returns the change for the caller to store.
// No limit on seats applies, since a round must not wait. Two who have had their rated sets for the day play unrated.
func (r *Referee) Arrange(ctx context.Context, m *Match, start game.Position) (storage.Change, error) {
	m.ID, m.Held = r.freeID(ctx), true
	d := newDraft(m, m.Created)
	if err := r.checkQuota(ctx, d); errors.Is(err, ErrEnoughSets) {
		d.Terms.Rated, d.OverQuota = false, true
	} else if err != nil {
		return storage.Change{}, err
	}
	if err := r.nameSeats(ctx, d); err != nil {
		return storage.Change{}, err
	}
	err := d.do(match.Start, m.Terms.First, start.String())
	return d.change(), err
}

// EndSet has a player forfeit what is left of a set or, without a player, calls it off.
func (r *Referee) EndSet(ctx context.Context, id, leaver string) error {
	for range 2 { // a commit ends one game
		_, err := r.update(ctx, id, func(d *draft) error {
			if leaver == "" && !d.Over() {
				return d.do(match.Cancel, match.Nobody, string(match.Ended))
			}
			return d.leave(d.Seat(leaver))
		})
		if failed(err) {
			return err
		}
	}
	return nil
}

// thinkingTime returns how long each clock of a tournament's set has run, with the turn that a draft ends.
// It goes by the deadline, which has been moved past any downtime.
func (d *draft) thinkingTime() [2]int64 {
	total := d.thinking
	if d.Tournament == "" || d.Held || !d.Over() && d.Turn() == d.before.Turn() {
		return total
	}
	used := d.Terms.Clock - d.before.Deadline.Sub(d.now)
	total[d.before.Game().ToMove()] += min(max(used, 0), d.Terms.Clock).Milliseconds()
	return total
}
