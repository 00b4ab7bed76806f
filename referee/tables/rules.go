// Package tables decides what counts on which leaderboard, and keeps the seasons.
//
// A [Standing] is one player's figures under one owner of tables, in one season. The commit that ends a game changes
// it, and so does an ability that stores a [Tally]. The counting is pure, so that the audit recounts with the same code.
package tables

import (
	"context"
	"errors"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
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

// The rest are a server admin's actions. The caller checks that an admin asks.

// Exclude hides a player on a server's leaderboards, or restores them. It also withdraws them from its tournaments.
func (r *Rules) Exclude(ctx context.Context, guild string, player match.Player, excluded bool) error {
	return r.store.Hide(ctx, guild, storage.Player(player), excluded)
}

// Excluded reports whether a player is excluded in a server. Being forgotten does not change that.
func (r *Rules) Excluded(ctx context.Context, guild, player string) (bool, error) {
	return r.store.Excluded(ctx, storage.Member{Guild: guild, Player: player})
}

// RefundOpponents gives a player's opponents back the rating points that sets against them have cost in the present season.
// It returns the number of sets refunded. None is refunded twice, and no refund is ever taken back.
func (r *Rules) RefundOpponents(ctx context.Context, guild, player string) (sets int, err error) {
	return r.db.RefundOpponents(ctx, storage.Member{Guild: guild, Player: player}, scores)
}

// Season returns the number of a server's present season, from 1.
func (r *Rules) Season(ctx context.Context, guild string) (int, error) {
	settings, err := r.store.Guild(ctx, guild)
	return settings.Season, err
}

// ErrSeasonOver is the refusal to end a season that has ended.
const ErrSeasonOver referee.Refusal = "season_over"

// EndSeason archives a server's tables and starts empty ones. Naming the season keeps a repeated request from ending two.
func (r *Rules) EndSeason(ctx context.Context, guild string, season int) error {
	present, err := r.Season(ctx, guild)
	if err != nil {
		return err
	}
	if season != present {
		return ErrSeasonOver
	}
	for _, table := range All() {
		if err := r.db.ExpireScores(ctx, db.Table{Guild: guild, Season: season, Ranking: string(table)}, time.Now().UnixMilli()); err != nil {
			return err
		}
	}
	if err = r.store.EndSeason(ctx, guild, season); errors.Is(err, storage.ErrConflict) {
		return ErrSeasonOver
	}
	return err
}
