package tournament

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/tournament/internal/director"
	"github.com/nimbot/nimbot/storage"
	db "github.com/nimbot/nimbot/storage/tournament"
)

// Join enters a player, or brings back one who has withdrawn. Either plays from the next round on.
func (r *Rules) Join(ctx context.Context, id string, player match.Player) (*Tournament, error) {
	card, err := r.store.Card(ctx, id)
	if err != nil {
		return nil, refusalOf(err)
	}
	person, _, err := r.referee.People.LatestNames(ctx, card.Guild, player)
	if err != nil {
		return nil, err
	}
	err = r.db.Change(ctx, id, player.ID, func(t *db.Tournament, theirs []db.Tournament) (db.Change, error) {
		return step(t, nil, func(t *db.Tournament) error { return enter(t, person, theirs) })
	})
	if clash, ok := errors.AsType[*ClashError](err); ok {
		clash.Other, err = r.Tournament(ctx, clash.id) // nothing can be read while a tournament is locked
		return nil, cmp.Or[error](err, clash)
	}
	if err != nil {
		return nil, refusalOf(err)
	}
	return r.Tournament(ctx, id)
}

func enter(t *db.Tournament, p storage.Person, theirs []db.Tournament) error {
	quick := match.QuickClock.Milliseconds()
	clash := slices.IndexFunc(theirs, func(other db.Tournament) bool {
		i := director.Find(&other, p.ID)
		return t.Clock <= quick && other.Clock <= quick && i >= 0 && !director.Done(&other, i)
	})
	switch i := director.Find(t, p.ID); {
	case director.Over(t):
		return ErrOver
	case i >= 0 && !t.Players[i].Withdrawn:
		return ErrAlreadyJoined
	case !director.Joinable(t):
		return ErrStarted
	case clash >= 0:
		return &ClashError{id: theirs[clash].ID}
	case i >= 0:
		t.Players[i].Withdrawn, t.Players[i].Reason = false, ""
	case len(t.Players) >= Terms{Format: Format(t.Format)}.MostPlayers():
		return ErrFull
	default:
		t.Players = append(t.Players, db.Player{Person: p})
	}
	return nil
}

// Leave withdraws a player, who forfeits what is left of their set. It returns ErrDone if they have none left.
func (r *Rules) Leave(ctx context.Context, id, player string) (*Tournament, error) {
	return r.organise(ctx, id, func(t *db.Tournament) error { return withdraw(t, player, db.Left) })
}

// Remove is [Rules.Leave] by an organiser's wish, and for good.
func (r *Rules) Remove(ctx context.Context, id, player string, by Organiser) (*Tournament, error) {
	return r.asOrganiser(ctx, id, by, func(t *db.Tournament) error {
		host := director.Find(t, by.ID)
		plays := host >= 0 && (!t.Players[host].Withdrawn || director.Joinable(t)) // or can come back
		if plays && !by.Admin && t.Status == director.Running {
			return ErrRival
		}
		t.Ban = player
		return withdraw(t, player, db.Removed)
	})
}

func withdraw(t *db.Tournament, player string, why db.Reason) error {
	director.Settle(t) // as the sweep will, if it has not yet
	switch i := director.Find(t, player); {
	case i < 0, t.Players[i].Withdrawn:
		return ErrNotJoined
	case t.Status == director.Open:
		t.Players = slices.Delete(t.Players, i, i+1)
	case why == db.Left && director.Done(t, i):
		return ErrDone
	default:
		t.Players[i].Withdrawn, t.Players[i].Reason = true, why
	}
	return nil
}

// walkOut takes a player who is to be forgotten out of a set's tournament first, or a drawn set might still take them to the next round.
func (r *Rules) walkOut(ctx context.Context, m *referee.Match, player string) (err error) {
	if m.Tournament != "" {
		_, err = r.Leave(ctx, m.Tournament, player)
	}
	if referee.IsRefusal(err) { // they have left it already
		return nil
	}
	return err
}
