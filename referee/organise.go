package referee

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nimbot/nimbot/referee/internal/director"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/tournament"
)

// OpenTournament makes a tournament that players can join.
func (r *Referee) OpenTournament(ctx context.Context, host match.Player, place Place, terms TournamentTerms) (*Tournament, error) {
	if err := r.checkTournament(ctx, place, terms); err != nil {
		return nil, err
	}
	person, _, err := r.person(ctx, place.Guild, host)
	if err != nil {
		return nil, err
	}
	card := newCard(TournamentCard, place, wallClock().Add(director.LongestWait))
	err = r.tournaments.Add(ctx, card, tournament.Tournament{
		Guild: place.Guild, Channel: place.Channel, Host: person, Status: director.Open, Next: card.Deadline,
		Format: string(terms.Format), Setup: terms.Setup.String(), Clock: terms.Clock.Milliseconds(), Rated: terms.Rated,
	})
	if err != nil {
		return nil, tournamentError(err)
	}
	return r.Tournament(ctx, card.ID)
}

func (r *Referee) checkTournament(ctx context.Context, place Place, terms TournamentTerms) error {
	_, given := terms.Setup.Position()
	switch {
	case !place.HasRoster():
		return ErrTournamentNeedsBot
	case !slices.Contains([]TournamentFormat{"", RoundRobin, Swiss, Knockout}, terms.Format):
		return fmt.Errorf("no such format of tournament: %q", terms.Format)
	case given:
		return ErrTournamentGame
	case terms.Clock < time.Second:
		return ErrTournamentClock
	}
	set := match.Terms{Setup: terms.Setup, Clock: terms.Clock, Rated: terms.Rated}
	if err := checkRated(set, match.Player{}, place); err != nil {
		return err
	}
	return r.checkTerms(ctx, set)
}

// JoinTournament enters a player, or brings back one who has withdrawn. Either plays from the next round on.
func (r *Referee) JoinTournament(ctx context.Context, id string, player match.Player) (*Tournament, error) {
	card, err := r.store.Card(ctx, id)
	if err != nil {
		return nil, tournamentError(err)
	}
	person, _, err := r.person(ctx, card.Guild, player)
	if err != nil {
		return nil, err
	}
	return r.organise(ctx, id, func(t *tournament.Tournament) error {
		switch i := director.Find(t, player.ID); {
		case i >= 0 && !t.Players[i].Withdrawn:
			return ErrAlreadyJoined
		case !director.Joinable(t):
			return ErrTournamentStarted
		case i >= 0:
			t.Players[i].Withdrawn = false
		case len(t.Players) >= TournamentTerms{Format: TournamentFormat(t.Format)}.MostPlayers():
			return ErrTournamentFull
		default:
			t.Players = append(t.Players, tournament.Player{Person: person})
		}
		return nil
	})
}

// LeaveTournament withdraws a player, who forfeits what is left of their set.
func (r *Referee) LeaveTournament(ctx context.Context, id, player string) (*Tournament, error) {
	return r.organise(ctx, id, func(t *tournament.Tournament) error {
		switch i := director.Find(t, player); {
		case i < 0, t.Players[i].Withdrawn:
			return ErrNotJoined
		case t.Status == director.Open:
			t.Players = slices.Delete(t.Players, i, i+1)
		default:
			t.Players[i].Withdrawn = true
		}
		return nil
	})
}

// An Organiser is someone who asks to start, cancel or resume a tournament. That is for its host and for admins:
// anyone else gets ErrNotOrganiser, and a host who has been excluded ErrExcluded.
type Organiser struct {
	ID    string
	Admin bool // they may manage the server
}

// StartTournament seeds the players. The next sweep pairs the first round.
func (r *Referee) StartTournament(ctx context.Context, id string, by Organiser) (*Tournament, error) {
	return r.asOrganiser(ctx, id, by, func(t *tournament.Tournament) error {
		switch {
		case t.Status != director.Open:
			return ErrTournamentStarted
		case len(t.Players) < 2:
			return ErrTooFewPlayers
		}
		director.Start(t, wallClock())
		return nil
	})
}

// CancelTournament ends a tournament and its live matches. Finished games still count.
func (r *Referee) CancelTournament(ctx context.Context, id string, by Organiser) (*Tournament, error) {
	return r.asOrganiser(ctx, id, by, func(t *tournament.Tournament) error {
		director.End(t, director.Cancelled)
		return nil
	})
}

// ResumeTournament has a paused tournament's boards tried again at once.
func (r *Referee) ResumeTournament(ctx context.Context, id string, by Organiser) (*Tournament, error) {
	return r.asOrganiser(ctx, id, by, func(t *tournament.Tournament) error {
		if now := wallClock().UnixMilli(); t.Paused != "" {
			t.Next, t.PausedAt = now, now
		}
		return nil
	})
}

// PauseTournament pauses the tournament of a held match whose board Discord refuses for good.
// Record the match as shown: it becomes stale again when it is time for another try.
func (r *Referee) PauseTournament(ctx context.Context, m *Match, reason CardFailure) error {
	if !m.Held {
		return nil
	}
	_, err := r.advanceTournament(ctx, m.Tournament, nil, func(t *tournament.Tournament) error {
		director.Pause(t, string(reason), wallClock())
		return nil
	})
	return err
}

// asOrganiser is organise for an admin, or for the host unless they have been excluded.
func (r *Referee) asOrganiser(ctx context.Context, id string, by Organiser, action func(*tournament.Tournament) error) (*Tournament, error) {
	card, err := r.store.Card(ctx, id)
	if err != nil {
		return nil, tournamentError(err)
	}
	excluded, err := r.Excluded(ctx, card.Guild, by.ID)
	if err != nil {
		return nil, err
	}
	return r.organise(ctx, id, func(t *tournament.Tournament) error {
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
func (r *Referee) organise(ctx context.Context, id string, action func(*tournament.Tournament) error) (*Tournament, error) {
	t, err := r.advanceTournament(ctx, id, nil, func(t *tournament.Tournament) error {
		if t.Status != director.Open && t.Status != director.Running {
			return ErrTournamentOver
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

// tournamentError turns the store's refusals about a tournament into the referee's.
func tournamentError(err error) error {
	switch {
	case errors.Is(err, storage.ErrNotFound):
		return ErrUnknownTournament
	case errors.Is(err, storage.ErrExcluded):
		return ErrExcluded
	case errors.Is(err, storage.ErrTooMany):
		return ErrTournamentHere
	}
	return err
}
