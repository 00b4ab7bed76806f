package puzzle

import (
	"context"
	"database/sql"
	"fmt"
	"time"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/internal/database"
	"github.com/nimbot/nimbot/storage/internal/mark"
)

// Opened reports whether anybody has opened the puzzle of a day.
func (s *Store) Opened(ctx context.Context, day int64) (bool, error) {
	return database.Exists(ctx, s.db.Reader(), `opened_puzzles WHERE day = $1`, day)
}

// MarkOpened notes that a day's puzzle has been opened. The first time, it drops who chose help over a week before.
// The days between stay, in case the clock is ahead.
func (s *Store) MarkOpened(ctx context.Context, day int64) error {
	if opened, err := s.Opened(ctx, day); opened || err != nil {
		return err
	}
	return s.db.WriteRows(ctx, func(ctx context.Context, tx *sql.Tx) error {
		return database.ExecAll(ctx, tx, []string{
			`DELETE FROM puzzle_help WHERE day + 7 < $1`,
			`DELETE FROM opened_puzzles WHERE day + 7 < $1`,
			`INSERT INTO opened_puzzles (day) VALUES ($1) ON CONFLICT DO NOTHING`,
		}, day)
	})
}

// MarkHelped notes that a player chose help with a round, from 1, of a day's puzzle. An answer already given stays as it is.
func (s *Store) MarkHelped(ctx context.Context, player string, day int64, round int) error {
	return s.db.Exec(ctx, `INSERT INTO puzzle_help (player_id, day, round) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, player, day, round)
}

// Helped reports whether a player chose help with a round of a day's puzzle.
func (s *Store) Helped(ctx context.Context, player string, day int64, round int) (bool, error) {
	return helped(ctx, s.db.Reader(), player, day, round)
}

func helped(ctx context.Context, q database.Querier, player string, day int64, round int) (bool, error) {
	chose, err := database.Exists(ctx, q, `puzzle_help WHERE player_id = $1 AND day = $2 AND round = $3`, player, day, round)
	if chose || err != nil {
		return chose, err
	}
	return helpMark(player, day, round).Exists(ctx, q)
}

func helpMark(player string, day int64, round int) mark.Mark {
	return mark.Of("", fmt.Sprint("helped ", player, " ", day, " ", round))
}

func attemptMark(player string, day int64) mark.Mark {
	return mark.Of("", fmt.Sprint("puzzle ", player, " ", day))
}

// leaveMarks keeps that a player has answered today or chosen help, or being forgotten would bring a second attempt and free help.
func leaveMarks(ctx context.Context, tx *sql.Tx, player, _ string) error {
	today := time.Now().UnixMilli() / storage.DayMillis
	answered, err := database.Exists(ctx, tx, `answers WHERE player_id = $1 AND day = $2`, player, today)
	if answered {
		err = attemptMark(player, today).Save(ctx, tx, (today+1)*storage.DayMillis)
	}
	if err != nil {
		return err
	}
	rounds, err := database.Values[int](ctx, tx, `SELECT round FROM puzzle_help WHERE player_id = $1 AND day = $2`, player, today)
	for _, round := range rounds {
		if err == nil {
			err = helpMark(player, today, round).Save(ctx, tx, (today+1)*storage.DayMillis)
		}
	}
	return err
}
