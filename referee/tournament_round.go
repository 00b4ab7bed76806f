package referee

import (
	"context"
	"errors"
	"time"

	"github.com/nimbot/nimbot/referee/internal/director"
	"github.com/nimbot/nimbot/referee/internal/pairing"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/tournament"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

// tournamentTime is how long a sweep deals games or ends sets for one tournament. The next sweep goes on with the rest.
const tournamentTime = 200 * time.Millisecond

// tournamentDue takes a tournament's next step. The card stays due while there is more to do.
func (r *Referee) tournamentDue(ctx context.Context, card Card) error {
	until := time.Now().Add(tournamentTime)
	t, err := r.advanceTournament(ctx, card.ID, nil, noAction)
	if err == nil {
		t, err = r.endSets(ctx, t, until)
	}
	if err == nil && director.RoundDue(t, wallClock()) {
		err = r.pairRound(ctx, t, card.Place, until)
	}
	if errors.Is(err, storage.ErrConflict) || errors.Is(err, storage.ErrIDTaken) || errors.Is(err, ErrUnknownTournament) {
		return nil // something else got in first
	}
	return err
}

func noAction(*tournament.Tournament) error { return nil }

// advanceTournament commits an action on a tournament, with some new sets and the steps that follow from it.
// The tournament that it returns has the version that the action found.
func (r *Referee) advanceTournament(ctx context.Context, id string, sets []storage.Change, action func(*tournament.Tournament) error) (after *tournament.Tournament, err error) {
	err = r.tournaments.Change(ctx, id, func(t *tournament.Tournament) (tournament.Change, error) {
		wasRunning := t.Status == director.Running
		if err := action(t); err != nil {
			return tournament.Change{}, err
		}
		now := wallClock()
		repost := director.Advance(t, now)
		after = t
		with := tournament.Change{Due: director.Due(t, now), Matches: sets, Repost: repost}
		if wasRunning && t.Status == director.Finished {
			with.Result = storage.Card{ID: id + resultSuffix, Kind: string(TournamentResultCard)}
		}
		return with, nil
	})
	return after, tournamentError(err)
}

// endSets ends the sets that must not go on, until a time, and returns the tournament as that leaves it.
func (r *Referee) endSets(ctx context.Context, t *tournament.Tournament, until time.Time) (*tournament.Tournament, error) {
	endings := director.SetsToEnd(t)
	if len(endings) == 0 {
		return t, nil
	}
	for i, ending := range endings {
		if i > 0 && time.Now().After(until) {
			break
		}
		for range 2 { // a commit ends one game
			_, err := r.update(ctx, ending.Match, func(d *draft) error {
				if ending.Leaver == "" && !d.Over() {
					return d.do(match.Cancel, match.Nobody, string(match.Ended))
				}
				return d.leave(d.Seat(ending.Leaver))
			})
			if failed(err) {
				return nil, err
			}
		}
	}
	return r.advanceTournament(ctx, t.ID, nil, noAction)
}

// pairRound stores a round with all its sets, unless the tournament has changed meanwhile or the deals are not ready.
func (r *Referee) pairRound(ctx context.Context, t *tournament.Tournament, place Place, until time.Time) error {
	setup, err := notation.ParseSetup(t.Setup)
	if err != nil {
		return err
	}
	deals, err := r.dealRound(ctx, t, setup, until)
	if deals == nil {
		return err
	}
	place.Channel = t.Channel // the card may have been moved
	round, now := director.Field(t).Next(), wallClock()
	var sets []storage.Change
	var ids []string
	for _, p := range round {
		if !p.Contested() {
			continue
		}
		d, err := r.newSet(ctx, t, p, place, setup, now)
		if err == nil {
			err = d.do(match.Start, match.Host, deals[len(sets)].String())
		}
		if err != nil {
			return err
		}
		sets, ids = append(sets, d.change()), append(ids, d.ID)
	}
	_, err = r.advanceTournament(ctx, t.ID, sets, func(stored *tournament.Tournament) error {
		if stored.Version != t.Version {
			return storage.ErrConflict
		}
		director.AddRound(stored, round, ids, now)
		return nil
	})
	if err == nil {
		r.deals.Remove(t.ID)
	}
	return err
}

// dealRound returns enough deals for a round. If time runs out first, it keeps what it has for the next call and returns nil.
func (r *Referee) dealRound(ctx context.Context, t *tournament.Tournament, setup notation.Setup, until time.Time) ([]game.Position, error) {
	kept, _ := r.deals.Get(t.ID)
	deals := append([]game.Position{}, kept...)
	for len(deals) < director.Field(t).Remaining()/2 {
		if len(deals) > len(kept) && time.Now().After(until) {
			return nil, nil
		}
		position, err := r.engine.Deal(ctx, setup, newRand())
		if err != nil {
			return nil, err
		}
		deals = append(deals, position)
		r.deals.Add(t.ID, deals)
	}
	return deals, nil
}

// newSet returns the match of a pairing, before its first deal. No limit on seats applies, since a round must not wait.
func (r *Referee) newSet(ctx context.Context, t *tournament.Tournament, p pairing.Pairing, place Place, setup notation.Setup, now time.Time) (*draft, error) {
	host, guest := t.Players[p.Players[0]-1].Player, t.Players[p.Players[1]-1].Player
	terms := match.Terms{Setup: setup, First: match.Host, Clock: time.Duration(t.Clock) * time.Millisecond, Rated: t.Rated, Set: true, Tournament: true}
	d := newDraft(&Match{
		Match: match.New(match.Player(host), match.Player(guest), terms, now),
		ID:    r.freeID(ctx), Place: place, Created: now, Tournament: t.ID, Round: director.Round(t) + 1, Held: true,
	}, now)
	if err := r.checkQuota(ctx, d); errors.Is(err, ErrEnoughSets) {
		d.Terms.Rated, d.OverQuota = false, true
	} else if err != nil {
		return nil, err
	}
	return d, r.nameSeats(ctx, d)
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
