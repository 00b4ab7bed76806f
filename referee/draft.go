package referee

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/nimbot/nimbot/referee/guard"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/strategy/game"
)

// A draft is a match that an action is changing, and that is not stored yet.
type draft struct {
	*Match
	before match.Match // as it is stored
	now    time.Time   // of every event that the action adds
	others []*draft    // matches that change in the same transaction

	people    []storage.Person // whose names are to be stored with it
	ownLocale string           // of the player of a new bot game
}

func newDraft(m *Match, now time.Time) *draft {
	return &draft{Match: m, before: m.Clone(), now: now}
}

func (d *draft) do(kind match.Kind, seat match.Seat, data string) error {
	return d.Apply(match.Event{Kind: kind, Seat: seat, Data: data, At: d.now})
}

// retries bounds the reloads of one action. Each means that another action on the match succeeded.
const retries = 20

// update runs an action on a match and commits it, starting over if the match changed meanwhile.
// If the deadline has passed, that is committed instead, and the action is refused with ErrTooLate.
func (r *Referee) update(ctx context.Context, id string, action func(*draft) error) (*Match, error) {
	return r.updateAt(ctx, id, Now(), action)
}

// updateAt is update for an action that was asked for at a given time.
func (r *Referee) updateAt(ctx context.Context, id string, now time.Time, action func(*draft) error) (*Match, error) {
	for range retries {
		m, err := r.Match(ctx, id)
		if err != nil {
			return nil, err
		}
		d := newDraft(m, now)
		late := !m.Over() && r.presence.Overdue(m.Place.inShard, m.Deadline, now)
		if late {
			err = d.Apply(m.OnDeadline(now))
		} else {
			err = action(d)
		}
		if err == nil && len(d.Log) > len(d.before.Log) {
			err = r.commit(ctx, d)
		}
		switch {
		case errors.Is(err, storage.ErrConflict):
			continue
		case err != nil:
			return nil, err
		case late:
			return nil, ErrTooLate
		}
		return m, nil
	}
	return nil, fmt.Errorf("match %s: %w", id, storage.ErrConflict)
}

// failed reports whether an update went wrong, rather than finding its match out of time or set aside.
func failed(err error) bool {
	return err != nil && !errors.Is(err, ErrTooLate) && !errors.Is(err, ErrUnreadable)
}

// commit stores a draft together with all that follows from it: the bot's reply, the next deal, the tables.
func (r *Referee) commit(ctx context.Context, d *draft) error {
	if err := r.advance(ctx, d); err != nil {
		return err
	}
	return r.save(ctx, d)
}

// save is commit for a draft that has been advanced.
func (r *Referee) save(ctx context.Context, d *draft) error {
	var changes []storage.Change
	for _, each := range append(d.others, d) {
		change := each.change()
		if err := r.addResult(ctx, each, &change); err != nil {
			return err
		}
		changes = append(changes, change)
	}
	own := changes[len(changes)-1]
	err := r.store.Commit(ctx, changes...)
	switch {
	case err == nil:
		d.Version++
		d.thinking, d.Held = own.Header.Thinking, d.Held && !d.Over()
		d.noted(own)
		r.cache(d.Match, own.Header)
		r.onFinished(ctx, d.Match)
	case errors.Is(err, storage.ErrSeatTaken):
		return ErrSeatTaken
	case errors.Is(err, storage.ErrUnwritable):
		r.presence.Pause(d.Place.inShard)
	}
	return err
}

// advance plays the bot's reply, deals the next game or the decider of a set, or ends a set for which a player has not shown up.
func (r *Referee) advance(ctx context.Context, d *draft) error {
	if decider, err := r.goesToDecider(ctx, d); err != nil {
		return err
	} else if decider {
		return r.warn(ctx, d)
	}
	switch absent := d.Forfeit(); {
	case d.BetweenGames() && absent != match.Nobody:
		return d.do(match.Stop, match.Host, "")
	case d.BetweenGames():
		return r.deal(ctx, d, match.Start, d.Game().First.Other())
	case d.Status == match.Live && absent != match.Nobody: // the other has just made their first move
		return d.do(match.Timeout, absent, "")
	}
	level, isBot := d.Players[match.Guest].Level()
	if !isBot || d.Status != match.Live {
		return nil
	}
	if err := r.checkBotGame(ctx, d); err != nil || d.Game().ToMove() != match.Guest {
		return err
	}
	move, err := r.engine.Choose(ctx, d.Game().Position, level, NewRand())
	if err != nil {
		return err
	}
	return d.do(match.Move, match.Guest, d.Game().Position.FormatMove(move))
}

// NewRand returns dice for one deal or move.
func NewRand() *rand.Rand { return rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())) }

// Now returns the time as it is stored. It drops the monotonic reading, which would hide a sleep of the machine.
func Now() time.Time { return time.UnixMilli(time.Now().UnixMilli()) }

// checkBotGame keeps the bot from solving a secret that the player has typed as a game. Where play leads later is not asked for.
func (r *Referee) checkBotGame(ctx context.Context, d *draft) error {
	if occasionOf(d.Match) == guard.Dealt || len(d.before.Games) > 0 {
		return nil
	}
	return r.Guard.Ask(ctx, guard.Question{
		Player: d.Players[match.Host].ID, Venue: d.Place.Venue(), Occasion: guard.Chosen, Positions: []game.Position{d.Game().Position},
		Public: d.Game().ToMove() == match.Guest, // its first move would be on a public board
	})
}
