package tables

import (
	"cmp"
	"context"
	"database/sql"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/internal/clause"
	"github.com/nimbot/nimbot/storage/internal/database"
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
		matches, err := database.Values[string](ctx, tx, `SELECT match_id FROM ratings
			WHERE guild_id = $1 AND player_id = $2 AND season = `+clause.PresentSeason+` ORDER BY set_number`, against.Guild, against.Player)
		if err != nil {
			return err
		}
		for _, match := range matches {
			changes, err := storage.RatingChanges(ctx, tx, match)
			if err != nil {
				return err
			}
			for _, c := range changes {
				if c.Player == against.Player || c.Refund != 0 || c.Cost() < leastRefund {
					continue
				}
				if err := refund(ctx, tx, c, scores); err != nil {
					return err
				}
				refunded++
			}
		}
		return nil
	})
	return refunded, err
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
