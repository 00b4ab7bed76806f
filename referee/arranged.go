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
// One who was removed did not choose that, so the set is not rated.
func (r *Referee) EndSet(ctx context.Context, id, leaver string, removed bool) error {
	for range 3 { // a commit ends one game, or the decider
		_, err := r.update(ctx, id, func(d *draft) error {
			switch {
			case d.Over():
				return nil
			case leaver == "":
				return d.do(match.Cancel, match.Nobody, string(match.Ended))
			case removed:
				return d.do(match.Cancel, d.Seat(leaver), string(match.Removed))
			}
			return d.do(match.Resign, d.Seat(leaver), match.Left)
		})
		if failed(err) {
			return err
		}
	}
	return nil
}

// thinkingTime returns how long each clock of an arranged set has run, with the turn that a draft ends.
// It goes by the deadline, which has been moved past any downtime. Resigning costs a whole clock, as running out of time does.
func (d *draft) thinkingTime() [2]int64 {
	events := d.Log[len(d.before.Log):]
	if !d.Terms.Tournament || d.before.Status != match.Live || len(events) == 0 {
		return d.thinking
	}
	var used [2]time.Duration
	if kind := events[0].Kind; !d.Held && (kind == match.Move || kind == match.Resign || kind == match.Timeout) {
		used[d.before.Game().ToMove()] = min(max(d.Terms.Clock-d.before.Deadline.Sub(d.now), 0), d.Terms.Clock)
	}
	if events[0].Kind == match.Resign {
		used[events[0].Seat] = d.Terms.Clock
	}
	return [2]int64{d.thinking[0] + used[0].Milliseconds(), d.thinking[1] + used[1].Milliseconds()}
}
