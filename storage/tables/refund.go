package tables

import (
	"cmp"
	"context"
	"database/sql"
	"slices"
	"time"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/internal/clause"
	"github.com/nimbot/nimbot/storage/internal/database"
	"github.com/nimbot/nimbot/storage/internal/mark"
)

// RefundOpponents gives back the rating points that each set against a member has cost its other player in the present season.
// A set is refunded once. It returns the number of sets that this call refunded.
func (s *Store) RefundOpponents(ctx context.Context, against storage.Member, scores func(Standing) []Score) (refunded int, err error) {
	// The old sets of a partly forgotten opponent would lead to their fresh standing.
	if err := s.core.FinishForgetting(ctx); err != nil {
		return 0, err
	}
	err = s.db.WriteGuild(ctx, against.Guild, func(ctx context.Context, tx *sql.Tx) error {
		refunded = 0
		if begun, err := database.Exists(ctx, tx, `forgettings`); err != nil || begun {
			return cmp.Or(err, storage.ErrConflict)
		}
		owed, err := owedBy(ctx, tx, against)
		for _, c := range owed {
			if err == nil {
				err = refund(ctx, tx, c, scores)
			}
		}
		refunded = len(owed)
		return err
	})
	return refunded, err
}

// owedBy returns what this season's sets against a member have cost others, also under an alias that a mark still leads to.
func owedBy(ctx context.Context, tx *sql.Tx, m storage.Member) (owed []storage.RatingChange, err error) {
	type set struct{ player, match string }
	sets, err := database.List(ctx, tx, func(s *set) []any { return []any{&s.player, &s.match} }, `SELECT player_id, match_id FROM ratings
		WHERE guild_id = $1 AND player_id IN (SELECT player_id FROM members WHERE guild_id = $1 AND (player_id = $2 OR name = '' AND hidden = 1))
		AND season = `+clause.PresentSeason+` ORDER BY rated_at`, m.Guild, m.Player)
	for _, s := range sets {
		wasThem, err := aliasMark(m, s.player).Exists(ctx, tx)
		var changes []storage.RatingChange
		if wasThem || s.player == m.Player {
			changes, err = storage.RatingChanges(ctx, tx, s.match)
		}
		if err != nil {
			return nil, err
		}
		owed = append(owed, slices.DeleteFunc(changes, func(c storage.RatingChange) bool {
			return c.Player == s.player || c.Refund != 0 || c.Cost() < leastRefund
		})...)
	}
	return owed, err
}

// refundTime is how long after a player's erasure their opponents can still be refunded.
const refundTime = 90 * storage.DayMillis

func aliasMark(m storage.Member, alias string) mark.Mark {
	return mark.Of(m.Guild, "rated "+m.Player+" "+alias)
}

// markRefundable keeps erasure from being a way to keep the points of others.
func markRefundable(ctx context.Context, tx *sql.Tx, player, alias string) error {
	guilds, err := database.Values[string](ctx, tx, `SELECT guild_id FROM standings s WHERE player_id = $1 AND sets_won + sets_drawn > 0
		AND season = COALESCE((SELECT season FROM guilds g WHERE g.guild_id = s.guild_id), 1)`, player)
	for _, guild := range guilds {
		if err == nil {
			err = aliasMark(storage.Member{Guild: guild, Player: player}, alias).Save(ctx, tx, time.Now().UnixMilli()+refundTime)
		}
	}
	return err
}

const leastRefund = 1e-6 // less is the rounding of a draw between equals

// refund adds a set's cost to the player's rating as it stands, since later sets were rated from the lower one.
func refund(ctx context.Context, tx *sql.Tx, c storage.RatingChange, scores func(Standing) []Score) error {
	before, err := standing(ctx, tx, c.Entrant)
	if err != nil {
		return err
	}
	after := before
	after.Rating.Value += c.Cost()
	if err := database.Exec(ctx, tx, `UPDATE ratings SET refund = $5, refund_after = $6 WHERE `+clause.IsEntrant+` AND set_number = $4`,
		append(c.Columns(), c.Number, c.Cost(), before.Sets())...); err != nil {
		return err
	}
	if err := saveStanding(ctx, tx, c.Entrant, after); err != nil {
		return err
	}
	return saveScores(ctx, tx, c.Entrant, scores(after), scores(before))
}
