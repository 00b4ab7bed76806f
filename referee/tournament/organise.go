package tournament

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/tournament/internal/director"
	"github.com/nimbot/nimbot/storage"
	db "github.com/nimbot/nimbot/storage/tournament"
)

// Open makes a tournament that players can join.
func (r *Rules) Open(ctx context.Context, host match.Player, place referee.Place, terms Terms) (*Tournament, error) {
	if err := r.checkTerms(ctx, place, terms); err != nil {
		return nil, err
	}
	person, _, err := r.referee.People.LatestNames(ctx, place.Guild, host)
	if err != nil {
		return nil, err
	}
	card := referee.NewCard(CardKind, place, referee.Now().Add(director.LongestWait))
	card.Allowance = director.LongestWait.Milliseconds()
	err = r.db.Add(ctx, card, db.Tournament{
		Guild: place.Guild, Channel: place.Channel, Host: person, Status: director.Open, Next: card.Deadline,
		Format: string(terms.Format), Setup: terms.Setup.String(), Clock: terms.Clock.Milliseconds(), Rated: terms.Rated,
	})
	if err != nil {
		return nil, refusalOf(err)
	}
	return r.Tournament(ctx, card.ID)
}

func (r *Rules) checkTerms(ctx context.Context, place referee.Place, terms Terms) error {
	_, given := terms.Setup.Position()
	switch {
	case !place.HasRoster():
		return ErrNeedsBot
	case !slices.Contains([]Format{"", RoundRobin, Swiss, Knockout}, terms.Format):
		return fmt.Errorf("no such format of tournament: %q", terms.Format)
	case given:
		return ErrGame
	case terms.Clock < time.Second:
		return ErrClock
	}
	return r.referee.CheckTerms(ctx, match.Terms{Setup: terms.Setup, Clock: terms.Clock, Rated: terms.Rated}, place)
}

// An Organiser is someone who asks to start, cancel or resume a tournament, or to remove a player. That is for its host and for admins:
// anyone else gets ErrNotOrganiser, and a host who has been excluded ErrExcluded.
type Organiser struct {
	ID    string
	Admin bool // they may manage the server
}

// Start seeds the players. The next sweep pairs the first round.
func (r *Rules) Start(ctx context.Context, id string, by Organiser) (*Tournament, error) {
	return r.asOrganiser(ctx, id, by, func(t *db.Tournament) error {
		switch {
		case t.Status != director.Open:
			return ErrStarted
		case len(t.Players) < 2:
			return ErrTooFewPlayers
		}
		director.Start(t, referee.Now())
		return nil
	})
}

// Cancel ends a tournament and its live matches. Finished games still count.
func (r *Rules) Cancel(ctx context.Context, id string, by Organiser) (*Tournament, error) {
	return r.asOrganiser(ctx, id, by, func(t *db.Tournament) error {
		if t.CancelledBy = "admin"; by.ID == t.Host.ID {
			t.CancelledBy = "host"
		}
		director.End(t, director.Cancelled)
		return nil
	})
}

// Resume has a paused tournament's boards tried again at once.
func (r *Rules) Resume(ctx context.Context, id string, by Organiser) (*Tournament, error) {
	return r.asOrganiser(ctx, id, by, func(t *db.Tournament) error {
		if now := referee.Now().UnixMilli(); t.Paused != "" {
			t.Next, t.PausedAt = now, now
		}
		return nil
	})
}

// Pause pauses the tournament of a held match whose board Discord refuses for good.
// Record the match as shown: it becomes stale again when it is time for another try.
func (r *Rules) Pause(ctx context.Context, m *referee.Match, reason referee.CardFailure) error {
	if !m.Held {
		return nil
	}
	_, err := r.advance(ctx, m.Tournament, nil, func(t *db.Tournament) error {
		director.Pause(t, string(reason), referee.Now())
		return nil
	})
	return err
}

// asOrganiser is organise for an admin, or for the host unless they have been excluded.
func (r *Rules) asOrganiser(ctx context.Context, id string, by Organiser, action func(*db.Tournament) error) (*Tournament, error) {
	card, err := r.store.Card(ctx, id)
	if err != nil {
		return nil, refusalOf(err)
	}
	excluded, err := r.store.Excluded(ctx, storage.Member{Guild: card.Guild, Player: by.ID})
	if err != nil {
		return nil, err
	}
	return r.organise(ctx, id, func(t *db.Tournament) error {
		switch {
		case by.Admin:
		case by.ID != t.Host.ID:
			return ErrNotOrganiser
		case excluded:
			return ErrExcluded
		}
		return action(t)
	})
}

// organise runs a person's action on a tournament that is under way, and ends the sets that must not go on after it.
func (r *Rules) organise(ctx context.Context, id string, action func(*db.Tournament) error) (*Tournament, error) {
	t, err := r.advance(ctx, id, nil, func(t *db.Tournament) error {
		if director.Over(t) {
			return ErrOver
		}
		return action(t)
	})
	if err != nil {
		return nil, err
	}
	if _, err := r.endSets(ctx, t, time.Now().Add(time.Second)); err != nil { // the action stands
		r.log.Warn("leaving the end of a tournament's set to the sweep", "tournament", id, "err", err)
	}
	return r.Tournament(ctx, id)
}

// refusalOf turns the store's refusals about a tournament into the referee's.
func refusalOf(err error) error {
	switch {
	case errors.Is(err, storage.ErrExcluded):
		return ErrExcluded
	case errors.Is(err, db.ErrBanned):
		return ErrRemoved
	case errors.Is(err, storage.ErrTooMany):
		return ErrOneHere
	}
	return storage.IfNotFound(err, ErrUnknown)
}

// HoldSet makes a tournament's live set [referee.Match.Held] again, because its board is out of reach for good.
// It does nothing if the match has changed since it was read.
func (r *Rules) HoldSet(ctx context.Context, m *referee.Match) error {
	return r.db.HoldSet(ctx, m.ID, m.Version, m.Board)
}
