// Package tables decides what counts on which leaderboard, and keeps the seasons.
//
// A [Standing] is one player's figures under one owner of tables, in one season. The commit that ends a game changes
// it, and so does an ability that stores a [Tally]. The counting is pure, so that the audit recounts with the same code.
package tables

import (
	"context"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/storage"
	db "github.com/nimbot/nimbot/storage/tables"
	"github.com/nimbot/nimbot/strategy"
)

// Rules keep the tables of one referee.
type Rules struct {
	referee *referee.Referee
	store   *storage.Store
	db      *db.Store
	engine  *strategy.Engine
}

// A Standing is what a player has achieved in a server in one season.
type Standing = db.Standing

// New returns the rules. Register their [Rules.Ability] with the referee.
func New(ref *referee.Referee, store *storage.Store, engine *strategy.Engine) *Rules {
	return &Rules{ref, store, db.New(store), engine}
}

// Ability returns what the referee must call for the tables.
func (r *Rules) Ability() referee.Ability {
	return referee.Ability{InCommit: tallyGame, OnFinished: r.noteSeason}
}

func (r *Rules) noteSeason(ctx context.Context, m *referee.Match) {
	if m.WasRated() {
		m.PastSeason, _ = r.db.PastSeason(ctx, m.Place.TableOwner(), m.ID) // it only adds a line to the board
	}
}
