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
	"github.com/nimbot/nimbot/strategy/notation"
)

// Tournament returns the tournament with an id.
func (r *Referee) Tournament(ctx context.Context, id string) (*Tournament, error) {
	stored, card, err := r.tournaments.Tournament(ctx, id)
	if err != nil {
		return nil, tournamentError(err)
	}
	setup, err := notation.ParseSetup(stored.Setup)
	if err != nil {
		return nil, fmt.Errorf("tournament %s: %w", id, err)
	}
	t := &Tournament{
		Card: cardOf(card), Host: match.Player(stored.Host.Player), Status: TournamentStatus(stored.Status),
		Terms: TournamentTerms{TournamentFormat(stored.Format), setup, time.Duration(stored.Clock) * time.Millisecond, stored.Rated},
		Round: director.Round(&stored), Rounds: stored.Rounds, Joinable: director.Joinable(&stored),
	}
	if director.Waiting(&stored) {
		t.Paused = CardFailure(stored.Paused)
	}
	if stored.Next != 0 && string(t.Paused) == stored.Paused {
		t.Next = time.UnixMilli(stored.Next)
	}
	bySeed := make([]match.Player, 1+len(stored.Players)) // seed 0 is nobody
	named := []*match.Player{&t.Host}
	for i, p := range stored.Players {
		bySeed[i+1] = match.Player(p.Player)
		named = append(named, &bySeed[i+1])
	}
	if err := r.TellApart(ctx, stored.Guild, named...); err != nil {
		return nil, err
	}
	t.Standings, t.Pairings = entrantsOf(&stored, bySeed), pairingsOf(&stored, bySeed)
	return t, nil
}

func entrantsOf(t *tournament.Tournament, bySeed []match.Player) (entrants []Entrant) {
	if t.Rounds == 0 {
		for _, p := range bySeed[1:] {
			entrants = append(entrants, Entrant{Player: p})
		}
		return entrants
	}
	for _, s := range director.Field(t).Standings() {
		entrants = append(entrants, Entrant{
			Player: bySeed[s.Seed], Seed: int(s.Seed), Rank: s.Place, Points: s.Points,
			Buchholz: s.Buchholz, SonnebornBerger: s.SonnebornBerger,
			Withdrawn: s.Withdrawn, Winner: t.Players[s.Seed-1].Winner,
		})
	}
	return entrants
}

func pairingsOf(t *tournament.Tournament, bySeed []match.Player) [][]Pairing {
	rounds := make([][]Pairing, director.Round(t))
	for _, p := range t.Pairings {
		rounds[p.Round-1] = append(rounds[p.Round-1], pairingOf(p, [2]match.Player{bySeed[p.Seeds[0]], bySeed[p.Seeds[1]]}))
	}
	return rounds
}

func pairingOf(p tournament.Pairing, players [2]match.Player) Pairing {
	goesOn := match.Nobody
	if p.Through != 0 {
		goesOn = match.Seat(slices.Index(p.Seeds[:], p.Through))
	}
	return Pairing{
		Players: players, Points: p.Points, Forfeit: director.Forfeit(p),
		Thinking: director.Thinking(p), Over: p.Settled, GoesOn: goesOn, Match: p.Match, Board: p.Board,
	}
}

// breakTie gives a match its TieBreak, if it needs one. That only adds a line to its board, so a failure is not the caller's.
func (r *Referee) breakTie(ctx context.Context, m *Match) {
	if m.Tournament == "" || m.Status != match.Finished || m.Score() != [2]int{1, 1} {
		return
	}
	t, _, err := r.tournaments.Tournament(ctx, m.Tournament)
	if err != nil {
		r.log.Warn("showing a set without its tie-break", "match", m.ID, "err", err)
		return
	}
	director.Settle(&t) // as the sweep will, if it has not yet
	for _, p := range t.Pairings {
		if p.Match == m.ID && p.Through != 0 && p.Points[0] == p.Points[1] {
			m.TieBreak = new(pairingOf(p, m.Players))
		}
	}
}

// TournamentIn returns the open or running tournament of a channel, or ErrNoTournament.
func (r *Referee) TournamentIn(ctx context.Context, place Place) (*Tournament, error) {
	id, err := r.tournaments.InChannel(ctx, place.Guild, place.Channel)
	if errors.Is(err, storage.ErrNotFound) {
		return nil, ErrNoTournament
	}
	if err != nil {
		return nil, err
	}
	return r.Tournament(ctx, id)
}

// TournamentsOf returns a server's open and running tournaments that a player hosts or has joined.
func (r *Referee) TournamentsOf(ctx context.Context, player string, place Place) (found []*Tournament, err error) {
	ids, err := r.tournaments.OfMember(ctx, storage.Member{Guild: place.Guild, Player: player})
	for _, id := range ids {
		t, err := r.Tournament(ctx, id)
		if err != nil {
			return nil, err
		}
		found = append(found, t)
	}
	return found, err
}
