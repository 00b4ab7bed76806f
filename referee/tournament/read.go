package tournament

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/tournament/internal/director"
	"github.com/nimbot/nimbot/storage"
	db "github.com/nimbot/nimbot/storage/tournament"
	"github.com/nimbot/nimbot/strategy/notation"
)

// Tournament returns the tournament with an id.
func (r *Rules) Tournament(ctx context.Context, id string) (*Tournament, error) {
	stored, card, err := r.db.Tournament(ctx, id)
	if err != nil {
		return nil, refusalOf(err)
	}
	setup, err := notation.ParseSetup(stored.Setup)
	if err != nil {
		return nil, fmt.Errorf("tournament %s: %w", id, err)
	}
	t := &Tournament{
		Card: referee.CardOf(card), Host: match.Player(stored.Host.Player), Status: Status(stored.Status),
		Terms: Terms{Format(stored.Format), setup, time.Duration(stored.Clock) * time.Millisecond, stored.Rated},
		Round: director.Round(&stored), Rounds: stored.Rounds, Joinable: director.Joinable(&stored), CancelledBy: stored.CancelledBy,
	}
	if director.Waiting(&stored) {
		t.Paused = referee.CardFailure(stored.Paused)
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
	if err := r.referee.People.TellApart(ctx, stored.Guild, named...); err != nil {
		return nil, err
	}
	t.Standings, t.Pairings = entrantsOf(&stored, bySeed), pairingsOf(&stored, bySeed)
	return t, nil
}

func entrantsOf(t *db.Tournament, bySeed []match.Player) (entrants []Entrant) {
	if t.Rounds == 0 {
		for _, p := range bySeed[1:] {
			entrants = append(entrants, Entrant{Player: p})
		}
		return entrants
	}
	for _, s := range director.Field(t).Standings() {
		p := t.Players[s.Seed-1]
		entrants = append(entrants, Entrant{
			Player: bySeed[s.Seed], Username: p.Username, Seed: int(s.Seed), Rank: s.Place, Points: s.Points,
			Buchholz: s.Buchholz, SonnebornBerger: s.SonnebornBerger,
			Withdrawn: s.Withdrawn, Reason: p.Reason, Winner: p.Winner, Done: t.Status != director.Running || director.Done(t, int(s.Seed)-1),
		})
	}
	return entrants
}

func pairingsOf(t *db.Tournament, bySeed []match.Player) [][]Pairing {
	rounds := make([][]Pairing, director.Round(t))
	for _, p := range t.Pairings {
		rounds[p.Round-1] = append(rounds[p.Round-1], pairingOf(p, [2]match.Player{bySeed[p.Seeds[0]], bySeed[p.Seeds[1]]}))
	}
	return rounds
}

func pairingOf(p db.Pairing, players [2]match.Player) Pairing {
	goesOn := match.Nobody
	if p.Through != 0 {
		goesOn = match.Seat(slices.Index(p.Seeds[:], p.Through))
	}
	return Pairing{
		Players: players, Points: p.Points, Forfeit: director.Forfeit(p) || p.GivenUp,
		Over: p.Settled, Match: p.Match, Board: p.Board,
		TieBreak: referee.TieBreak{GoesOn: goesOn, Thinking: director.Thinking(p)},
	}
}

// breakTie gives a match its TieBreak, if it needs one. That only adds a line to its board, so a failure is not the caller's.
func (r *Rules) breakTie(ctx context.Context, m *referee.Match) {
	if m.Tournament == "" || m.Score() != [2]int{1, 1} {
		return
	}
	t, _, err := r.db.Tournament(ctx, m.Tournament)
	if err != nil {
		r.log.Warn("showing a set without its tie-break", "match", m.ID, "err", err)
		return
	}
	director.Settle(&t) // as the sweep will, if it has not yet
	for _, p := range t.Pairings {
		if p.Match == m.ID && p.Through != 0 && p.Points[0] == p.Points[1] {
			m.TieBreak = new(pairingOf(p, m.Players).TieBreak)
		}
	}
}

// InChannel returns the open or running tournament of a channel, or ErrNone.
func (r *Rules) InChannel(ctx context.Context, place referee.Place) (*Tournament, error) {
	id, err := r.db.InChannel(ctx, place.Guild, place.Channel)
	if err != nil {
		return nil, storage.IfNotFound(err, ErrNone)
	}
	return r.Tournament(ctx, id)
}

// OfPlayer returns a server's open and running tournaments that a player hosts or has joined.
func (r *Rules) OfPlayer(ctx context.Context, player string, place referee.Place) ([]*Tournament, error) {
	ids, err := r.db.OfMember(ctx, storage.Member{Guild: place.Guild, Player: player})
	return r.all(ctx, ids, err)
}

// Entered returns the open and running tournaments, in all servers, that a player is in.
func (r *Rules) Entered(ctx context.Context, player string) ([]*Tournament, error) {
	ids, err := r.db.Entered(ctx, player)
	return r.all(ctx, ids, err)
}

// all reads the tournaments that a search found, and passes its error on.
func (r *Rules) all(ctx context.Context, ids []string, searchErr error) (found []*Tournament, err error) {
	for _, id := range ids {
		t, err := r.Tournament(ctx, id)
		if err != nil {
			return nil, err
		}
		found = append(found, t)
	}
	return found, searchErr
}
