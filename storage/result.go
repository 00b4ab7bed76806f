package storage

import (
	"context"
	"database/sql"

	"github.com/nimbot/nimbot/storage/internal/clause"
	"github.com/nimbot/nimbot/storage/internal/database"
)

// A Result is a finished game.
type Result struct {
	Match         string
	Game          int // from 1
	Guild         string
	Season        int // set by the store
	Winner, Loser string
	At            int64
	Ruling        string // "counts", or why it does not; a result without one counts
}

const resultColumns = `match_id, game, guild_id, season, winner_id, loser_id, ended_at, ruling`

func (r *Result) columns() []any {
	return []any{&r.Match, &r.Game, &r.Guild, &r.Season, &r.Winner, &r.Loser, &r.At, &r.Ruling}
}

// fixSeason makes all of a match's games count in the present season, whenever they end.
func fixSeason(ctx context.Context, tx *sql.Tx, h Header) error {
	return database.Exec(ctx, tx, `UPDATE matches SET season = `+clause.PresentSeason+` WHERE id = $2`, h.Guild, h.ID)
}

func results(ctx context.Context, q database.Querier, match string) ([]Result, error) {
	return database.List(ctx, q, (*Result).columns, `SELECT `+resultColumns+` FROM results WHERE match_id = $1 ORDER BY game`, match)
}

// saveResult stores a result, and fills in its season.
func saveResult(ctx context.Context, tx *sql.Tx, r *Result) (err error) {
	r.Season, err = database.Value[int](ctx, tx, `SELECT COALESCE(NULLIF(season, 0), `+clause.PresentSeason+`) FROM matches WHERE id = $2`, r.Guild, r.Match)
	if err != nil {
		return err
	}
	return database.Insert(ctx, tx, "results", resultColumns, r.columns())
}

// HasBeatenBot reports whether a player has ever won a game against the bot, anywhere and at any level.
func (s *Store) HasBeatenBot(ctx context.Context, player string) (bool, error) {
	return database.Value[bool](ctx, s.db.Reader(), `SELECT EXISTS (SELECT 1 FROM results
		WHERE winner_id = $1 AND loser_id LIKE 'bot:%' AND `+clause.NotForgetting(`$1`)+`)`, player)
}
