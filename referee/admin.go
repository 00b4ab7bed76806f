package referee

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/nimbot/nimbot/referee/internal/standings"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/tables"
)

// These are a server admin's actions. The caller checks that an admin asks.

// End cancels a pending or live match of a server. A game of it that had finished still counts, but no set is rated.
func (r *Referee) End(ctx context.Context, guild, id string) (*Match, error) {
	return r.update(ctx, typedID(id), func(d *draft) error {
		if !d.Place.InServer() || d.Place.TableOwner() != guild {
			return ErrUnknownMatch
		}
		return d.do(match.Cancel, match.Nobody, string(match.Ended))
	})
}

// Exclude hides a player on a server's leaderboards, or restores them. It also withdraws them from its tournaments.
func (r *Referee) Exclude(ctx context.Context, guild string, player match.Player, excluded bool) error {
	return r.store.Hide(ctx, guild, storage.Player(player), excluded)
}

// Excluded reports whether a player is excluded in a server. Being forgotten does not change that.
func (r *Referee) Excluded(ctx context.Context, guild, player string) (bool, error) {
	return r.store.Excluded(ctx, storage.Member{Guild: guild, Player: player})
}

// RefundOpponents gives a player's opponents back the rating points that sets against them have cost in the present season.
// It returns the number of sets refunded. None is refunded twice, and no refund is ever taken back.
func (r *Referee) RefundOpponents(ctx context.Context, guild, player string) (sets int, err error) {
	return r.tables.RefundOpponents(ctx, storage.Member{Guild: guild, Player: player}, standings.Scores)
}

// Season returns the number of a server's present season, from 1.
func (r *Referee) Season(ctx context.Context, guild string) (int, error) {
	settings, err := r.store.Guild(ctx, guild)
	return settings.Season, err
}

// EndSeason archives a server's tables and starts empty ones. Naming the season keeps a repeated request from ending two.
func (r *Referee) EndSeason(ctx context.Context, guild string, season int) error {
	present, err := r.Season(ctx, guild)
	if err != nil {
		return err
	}
	if season != present {
		return ErrSeasonOver
	}
	for _, table := range AllTables() {
		if err := r.tables.ExpireScores(ctx, tables.Table{Guild: guild, Season: season, Ranking: string(table)}, time.Now().UnixMilli()); err != nil {
			return err
		}
	}
	if err = r.store.EndSeason(ctx, guild, season); errors.Is(err, storage.ErrConflict) {
		return ErrSeasonOver
	}
	return err
}

// SetLanguage fixes the language of a server's shared messages. With "" they follow the place's locale again.
func (r *Referee) SetLanguage(ctx context.Context, place Place, language string) error {
	return r.store.SetLanguage(ctx, place.TableOwner(), language, cmp.Or(language, place.Locale))
}

// Locale returns the locale of a place's shared messages: the server's fixed language, else the place's own.
func (r *Referee) Locale(ctx context.Context, place Place) (string, error) {
	settings, err := r.store.Guild(ctx, place.TableOwner())
	return cmp.Or(settings.Language, place.Locale), err
}

// A Result is a finished game.
type Result struct {
	Match  *Match
	Game   int // its index in Match.Games
	Season int
}

// Results returns a server's last n finished games, of all seasons, newest first. It leaves out any that cannot be read.
func (r *Referee) Results(ctx context.Context, guild string, n int) ([]Result, error) {
	records, err := r.store.Results(ctx, guild, n)
	var results []Result
	for _, record := range records {
		m, err := r.Match(ctx, record.Match)
		if errors.Is(err, ErrUnreadable) || err == nil && record.Game > len(m.Games) {
			continue
		}
		if err != nil {
			return nil, err
		}
		results = append(results, Result{m, record.Game - 1, record.Season})
	}
	return results, err
}
