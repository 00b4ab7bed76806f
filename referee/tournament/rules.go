// Package tournament runs round robins, Swiss tournaments and knockouts.
//
// A tournament is a card that the sweep advances. Each round is stored with all its sets in one transaction, and the
// commit that ends a game scores it. Package director takes the steps, and package pairing says who meets whom.
package tournament

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/guard"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/tournament/internal/director"
	"github.com/nimbot/nimbot/storage"
	db "github.com/nimbot/nimbot/storage/tournament"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

// Rules run the tournaments of one referee.
type Rules struct {
	// RollCall, if set before the first sweep, is asked again and again before a round is paired. It has the directory
	// learn who has left the server, and reports without waiting long whether that is done.
	RollCall func(round, guild string, players []string) bool

	referee *referee.Referee
	store   *storage.Store
	db      *db.Store
	engine  *strategy.Engine
	log     *slog.Logger
	deals   *lru.Cache[string, []game.Position] // by tournament, for its next round
}

// New returns the rules. Register their [Rules.Ability] with the referee.
func New(ref *referee.Referee, store *storage.Store, engine *strategy.Engine, log *slog.Logger) *Rules {
	deals, _ := lru.New[string, []game.Position](256) // fails only if the size is not positive
	return &Rules{referee: ref, store: store, db: db.New(store), engine: engine, log: log, deals: deals}
}

// Ability returns what the referee must call for tournaments.
func (r *Rules) Ability() referee.Ability {
	return referee.Ability{
		Cards:    map[referee.CardKind]func(context.Context, referee.Card) error{CardKind: r.due},
		InCommit: scoreSet, OnFinished: r.breakTie, OnWalkOut: r.walkOut, NeedsWinner: r.isKnockout,
		Secrets: guard.Source{Paused: func(ctx context.Context, h storage.Header) (bool, error) { return r.db.Paused(ctx, h.Tournament) }},
	}
}

func (r *Rules) isKnockout(ctx context.Context, m *referee.Match) (bool, error) {
	t, _, err := r.db.Tournament(ctx, m.Tournament)
	return Format(t.Format) == Knockout, storage.IfNotFound(err, nil)
}

func scoreSet(m *referee.Match, _ *referee.EndedGame) storage.Step {
	if m.Tournament == "" {
		return nil
	}
	return db.ScoreSet(m.Points())
}

// sweepTime is how long a sweep deals games or ends sets for one tournament. The next sweep goes on with the rest.
const sweepTime = 200 * time.Millisecond

// due takes a tournament's next step. The card stays due while there is more to do.
func (r *Rules) due(ctx context.Context, card referee.Card) error {
	until := time.Now().Add(sweepTime)
	t, err := r.advance(ctx, card.ID, nil, noAction)
	if err == nil {
		t, err = r.endSets(ctx, t, until)
	}
	if err == nil && director.RoundDue(t, referee.Now()) && r.calledRoll(t) {
		err = r.pairRound(ctx, t, card.Place, until)
	}
	if errors.Is(err, storage.ErrConflict) || errors.Is(err, storage.ErrIDTaken) || errors.Is(err, ErrUnknown) {
		return nil // something else got in first
	}
	return err
}

func (r *Rules) calledRoll(t *db.Tournament) bool {
	var players []string
	for _, p := range t.Players {
		if !p.Withdrawn {
			players = append(players, p.ID)
		}
	}
	return r.RollCall == nil || r.RollCall(fmt.Sprint(t.ID, director.Round(t)), t.Guild, players)
}

func noAction(*db.Tournament) error { return nil }

// advance commits an action on a tournament, with some new sets and the steps that follow from it.
// The tournament that it returns has the version that the action found.
func (r *Rules) advance(ctx context.Context, id string, sets []storage.Change, action func(*db.Tournament) error) (after *db.Tournament, err error) {
	err = r.db.Change(ctx, id, "", func(t *db.Tournament, _ []db.Tournament) (db.Change, error) {
		after = t
		return step(t, sets, action)
	})
	return after, refusalOf(err)
}

// step runs an action on a tournament that is locked, and takes the steps that follow from it.
func step(t *db.Tournament, sets []storage.Change, action func(*db.Tournament) error) (db.Change, error) {
	wasRunning := t.Status == director.Running
	if err := action(t); err != nil {
		return db.Change{}, err
	}
	now := referee.Now()
	repost := director.Advance(t, now)
	with := db.Change{Due: director.Due(t, now), Matches: sets, Repost: repost}
	if wasRunning && t.Status == director.Finished {
		with.Result = storage.Card{ID: t.ID + resultSuffix, Kind: string(ResultCardKind)}
	}
	return with, nil
}

// endSets ends the sets that must not go on, until a time, and returns the tournament as that leaves it.
func (r *Rules) endSets(ctx context.Context, t *db.Tournament, until time.Time) (*db.Tournament, error) {
	endings := director.SetsToEnd(t)
	if len(endings) == 0 {
		return t, nil
	}
	for i, ending := range endings {
		if i > 0 && time.Now().After(until) {
			break
		}
		if err := r.referee.EndSet(ctx, ending.Match, ending.Leaver, ending.Removed); err != nil {
			return nil, err
		}
	}
	return r.advance(ctx, t.ID, nil, noAction)
}

// pairRound stores a round with all its sets, unless the tournament has changed meanwhile or the deals are not ready.
func (r *Rules) pairRound(ctx context.Context, t *db.Tournament, place referee.Place, until time.Time) error {
	setup, err := notation.ParseSetup(t.Setup)
	if err != nil {
		return err
	}
	deals, err := r.dealRound(ctx, t, setup, until)
	if deals == nil {
		return err
	}
	place.Channel = t.Channel // the card may have been moved
	round, now := director.Field(t).Next(), referee.Now()
	terms := match.Terms{Setup: setup, First: match.Host, Clock: time.Duration(t.Clock) * time.Millisecond, Rated: t.Rated, Set: true, Tournament: true}
	var sets []storage.Change
	var ids []string
	for _, p := range round {
		if !p.Contested() {
			continue
		}
		host, guest := t.Players[p.Players[0]-1].Player, t.Players[p.Players[1]-1].Player
		set, err := r.referee.Arrange(ctx, &referee.Match{
			Match: match.New(match.Player(host), match.Player(guest), terms, now),
			Place: place, Created: now, Tournament: t.ID, Round: director.Round(t) + 1,
		}, deals[len(sets)])
		if err != nil {
			return err
		}
		sets, ids = append(sets, set), append(ids, set.Header.ID)
	}
	_, err = r.advance(ctx, t.ID, sets, func(stored *db.Tournament) error {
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
func (r *Rules) dealRound(ctx context.Context, t *db.Tournament, setup notation.Setup, until time.Time) ([]game.Position, error) {
	kept, _ := r.deals.Get(t.ID)
	deals := append([]game.Position{}, kept...)
	for len(deals) < director.Field(t).Remaining()/2 {
		if len(deals) > len(kept) && time.Now().After(until) {
			return nil, nil
		}
		if len(deals) > 0 { // a round has one surprise
			setup = setup.Revealed(deals[0])
		}
		position, err := r.engine.Deal(ctx, setup, referee.NewRand())
		if err != nil {
			return nil, err
		}
		deals = append(deals, position)
		r.deals.Add(t.ID, deals)
	}
	return deals, nil
}
