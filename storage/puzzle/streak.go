package puzzle

import (
	"context"
	"database/sql"
	"errors"
	"slices"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/internal/clause"
	"github.com/nimbot/nimbot/storage/internal/database"
)

// carryStreak makes the run of solved days before a day count for an entrant, wherever they were answered.
// It returns those that did not count yet, oldest first.
func carryStreak(ctx context.Context, tx *sql.Tx, e storage.Entrant, day int64) ([]Answer, error) {
	counted, err := database.Value[int64](ctx, tx, `SELECT COALESCE(MAX(day), -1) FROM entries WHERE `+clause.IsEntrant+` AND day <> $4`, append(e.Columns(), day)...)
	var run []Answer
	for day--; day > counted && err == nil; day-- {
		var a Answer
		kept := true
		if a, err = answer(ctx, tx, e.Player, day, 1); errors.Is(err, storage.ErrNotFound) {
			a = Answer{Player: e.Player, Day: day}
			kept, err = database.Exists(ctx, tx, `days_served WHERE day < $1 AND NOT EXISTS (SELECT 1 FROM days_served WHERE day = $1)`, day)
		}
		if !kept || a.Position != "" && (!a.Correct || a.Helped) {
			break
		}
		run = append(run, a)
	}
	for day > counted && len(run) > 0 && run[len(run)-1].Position == "" { // downtime alone is no streak
		run = run[:len(run)-1]
	}
	slices.Reverse(run)
	for _, a := range run {
		if err == nil {
			err = database.Insert(ctx, tx, "entries", `player_id, guild_id, season, day`, append(e.Columns(), a.Day))
		}
	}
	return run, err
}
