// Package tournament runs round robins, Swiss tournaments and knockouts.
//
// A tournament is a card that the sweep advances. Each round is stored with all its sets in one transaction, and the
// commit that ends a game scores it. Package director takes the steps, and package pairing says who meets whom.
package tournament

import (
	"context"
	"log/slog"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/guard"
	"github.com/nimbot/nimbot/storage"
	db "github.com/nimbot/nimbot/storage/tournament"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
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
		InCommit: scoreSet, OnFinished: r.breakTie, OnWalkOut: r.walkOut,
		Secrets: guard.Source{Paused: func(ctx context.Context, h storage.Header) (bool, error) { return r.db.Paused(ctx, h.Tournament) }},
	}
}

func scoreSet(m *referee.Match, _ *referee.EndedGame) storage.Step {
	if m.Tournament == "" {
		return nil
	}
	return db.ScoreSet(m.Points())
}
