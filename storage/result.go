package storage

import (
	"context"
	"database/sql"
	"slices"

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

func results(ctx context.Context, q database.Querier, match string) ([]Result, error) {
	return database.List(ctx, q, (*Result).columns, `SELECT `+resultColumns+` FROM results WHERE match_id = $1 ORDER BY game`, match)
}

// save stores a result, and fills in its season.
func (r *Result) save(ctx context.Context, tx *sql.Tx) (err error) {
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

// An Entrant is a member in one season, counting from 1.
type Entrant struct {
	Member
	Season int
}

// Columns returns the fields in the order of a key: player_id, guild_id, season.
func (e *Entrant) Columns() []any { return []any{&e.Player, &e.Guild, &e.Season} }

// A Rating is a Glicko-2 rating as it stood after a set. It is zero before the first.
type Rating struct {
	Value, Deviation, Volatility float64
	At                           int64
}

// Columns returns the fields in the order of a row.
func (r *Rating) Columns() []any { return []any{&r.Value, &r.Deviation, &r.Volatility, &r.At} }

// A RatingChange is what one set did to one player.
type RatingChange struct {
	Entrant
	Number        int // of the set among the entrant's
	Before, After Rating
	Refund        float64 // the points given back for it, if any
	RefundAfter   int     // the number of the entrant's latest set when they were
}

// RatingChanges returns what a match did to its players' ratings.
func RatingChanges(ctx context.Context, q database.Querier, match string) ([]RatingChange, error) {
	// The history of a player who is partly forgotten lies partly under the alias, so the set before is in b or in c.
	// With one join for both ids, PostgreSQL would read the whole table.
	const otherID = `CASE WHEN a.player_id = f.alias THEN f.player_id ELSE f.alias END`
	const refundsBetween = `(SELECT COALESCE(SUM(r.refund), 0) FROM ratings AS r WHERE r.player_id IN (a.player_id, f.player_id, f.alias)
		AND r.guild_id = a.guild_id AND r.season = a.season AND r.refund_after = a.set_number - 1)`
	return database.List(ctx, q, func(c *RatingChange) []any {
		return slices.Concat(c.Columns(), []any{&c.Number, &c.Refund, &c.RefundAfter}, c.Before.Columns(), c.After.Columns())
	}, `SELECT a.player_id, a.guild_id, a.season, a.set_number, a.refund, a.refund_after,
			COALESCE(COALESCE(b.rating, c.rating) + `+refundsBetween+`, 0), COALESCE(b.deviation, c.deviation, 0),
			COALESCE(b.volatility, c.volatility, 0), COALESCE(b.rated_at, c.rated_at, 0),
			a.rating, a.deviation, a.volatility, a.rated_at
		FROM ratings AS a LEFT JOIN forgettings AS f ON a.player_id IN (f.player_id, f.alias)
		LEFT JOIN ratings AS b ON (b.player_id, b.guild_id, b.season, b.set_number) = (a.player_id, a.guild_id, a.season, a.set_number - 1)
		LEFT JOIN ratings AS c ON (c.player_id, c.guild_id, c.season, c.set_number) = (`+otherID+`, a.guild_id, a.season, a.set_number - 1)
		WHERE a.match_id = $1`, match)
}

// FirstRating is what the zero [Rating] stands for.
const FirstRating = 1500

// Cost returns the rating points that the set took from the player. It is negative if they gained.
func (c RatingChange) Cost() float64 {
	if c.Before == (Rating{}) {
		return FirstRating - c.After.Value
	}
	return c.Before.Value - c.After.Value
}
