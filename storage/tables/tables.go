// Package tables stores standings and leaderboards. Games, puzzles and lessons reach them through a [Tally].
// The ratings that a tally records belong to their match, and are erased and forgotten with it.
package tables

import (
	"context"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/internal/clause"
	"github.com/nimbot/nimbot/storage/internal/database"
)

// A Store is the part of a database that this package keeps.
type Store struct {
	db   database.Handle
	core *storage.Store
}

// New returns that part of a store.
func New(s *storage.Store) *Store { return &Store{s.SQL(), s} }

// Ability returns what package storage must do for these tables.
func Ability() storage.Ability {
	return storage.Ability{
		Aliased:   []string{"standings"},
		Others:    []string{"scores", "census"},
		Forget:    forgetScores,
		Erasures:  []storage.Erasure{storage.EraseBy("player_id", "scores", "standings"), storage.EraseBy("board", "census")},
		OnListing: relist,
	}
}

// A Standing is what an entrant has achieved.
type Standing struct {
	Wins, Losses, UnaidedWins    int // against people
	BotWins, BotLosses           int
	BestLevel, BestLevelWins     int
	Found, Choices               int // winning moves, and the turns on which one had to be found
	SetsWon, SetsDrawn, SetsLost int
	Rating                       storage.Rating
	Puzzles, Solved              int
	Streak, BestStreak           int // Streak is as it stood on PuzzleDay
	PuzzleDay                    int64
	Lessons                      int    // of the course, passed
	Stars                        string // the highest level beaten in each game, as ",chomp=2,nim=4" in order of name
	Rush                         int    // the best of RushWeek
	RushWeek                     int64
}

// Sets returns the number of rated sets played.
func (s Standing) Sets() int { return s.SetsWon + s.SetsDrawn + s.SetsLost }

const (
	ratingColumns   = `rating, deviation, volatility, rated_at`
	standingColumns = `wins, losses, unaided_wins, bot_wins, bot_losses, best_level, best_level_wins, found, choices,
		sets_won, sets_drawn, sets_lost, ` + ratingColumns + `, puzzles, solved, streak, best_streak, puzzle_day, lessons, stars, rush, rush_week`
)

func (s *Standing) columns() []any {
	return []any{&s.Wins, &s.Losses, &s.UnaidedWins, &s.BotWins, &s.BotLosses, &s.BestLevel, &s.BestLevelWins,
		&s.Found, &s.Choices, &s.SetsWon, &s.SetsDrawn, &s.SetsLost,
		&s.Rating.Value, &s.Rating.Deviation, &s.Rating.Volatility, &s.Rating.At,
		&s.Puzzles, &s.Solved, &s.Streak, &s.BestStreak, &s.PuzzleDay, &s.Lessons, &s.Stars, &s.Rush, &s.RushWeek}
}

// Standing returns what an entrant has achieved, which is zero before their first result.
func (s *Store) Standing(ctx context.Context, e storage.Entrant) (Standing, error) {
	return standing(ctx, s.db.Reader(), e)
}

func standing(ctx context.Context, q database.Querier, e storage.Entrant) (Standing, error) {
	return database.OrZero(database.One(ctx, q, (*Standing).columns, `SELECT `+standingColumns+` FROM standings WHERE `+clause.IsEntrant, e.Columns()...))
}

// History returns an entrant's ratings after their last n sets, each with the refunds that followed it, oldest first.
func (s *Store) History(ctx context.Context, e storage.Entrant, n int) ([]storage.Rating, error) {
	// The refunds are summed once: a subquery would read all of the player's sets for each of the n.
	return database.List(ctx, s.db.Reader(), (*storage.Rating).Columns, `SELECT rating + COALESCE(refunded, 0), deviation, volatility, rated_at FROM (
		SELECT set_number, `+ratingColumns+` FROM ratings WHERE `+clause.IsEntrant+` AND `+clause.NotForgetting(`$1`)+` ORDER BY set_number DESC LIMIT $4) AS b
		LEFT JOIN (SELECT refund_after, SUM(refund) AS refunded FROM ratings WHERE `+clause.IsEntrant+` AND refund <> 0 GROUP BY refund_after) AS r
			ON r.refund_after = b.set_number
		ORDER BY set_number`, append(e.Columns(), n)...)
}

// Beaten counts the games that an entrant has won against an opponent, and that count.
func (s *Store) Beaten(ctx context.Context, e storage.Entrant, opponent string) (int, error) {
	// Each count reads only an index, where a test of the ruling would fetch every row.
	const games = `SELECT COUNT(*) FROM results WHERE winner_id = $1 AND guild_id = $2 AND season = $3 AND loser_id = $4`
	return database.Value[int](ctx, s.db.Reader(), `SELECT CASE WHEN `+clause.NotForgetting(`$1, $4`)+`
		THEN (`+games+`) - (`+games+` AND ruling NOT IN ('', 'counts')) ELSE 0 END`, append(e.Columns(), opponent)...)
}

// Standings returns the standings of all servers and seasons.
func Standings(ctx context.Context, db storage.Snapshot) (map[storage.Entrant]Standing, error) {
	type row struct {
		who      storage.Entrant
		standing Standing
	}
	rows, err := database.List(ctx, db.Tx, func(r *row) []any { return append(r.who.Columns(), r.standing.columns()...) },
		`SELECT player_id, guild_id, season, `+standingColumns+` FROM standings`)
	standings := make(map[storage.Entrant]Standing, len(rows))
	for _, r := range rows {
		standings[r.who] = r.standing
	}
	return standings, err
}

// Scores returns the scores of all servers and seasons. It leaves out any whose hidden flag
// differs from its member's, so that a check finds it missing.
func Scores(ctx context.Context, db storage.Snapshot) (map[storage.Entrant][]Score, error) {
	type row struct {
		who storage.Entrant
		Score
	}
	rows, err := database.List(ctx, db.Tx, func(r *row) []any { return append(r.who.Columns(), &r.Ranking, &r.Value, &r.LapsesAt, &r.Lapsed) },
		`SELECT player_id, guild_id, season, board, score, COALESCE(lapses_at, 0), lapsed_score
		FROM scores JOIN members USING (player_id, guild_id) WHERE scores.hidden = `+clause.OffTables)
	scores := make(map[storage.Entrant][]Score)
	for _, r := range rows {
		scores[r.who] = append(scores[r.who], r.Score)
	}
	return scores, err
}

// PastSeason returns the season in which a match counted if that has ended, and otherwise 0.
func (s *Store) PastSeason(ctx context.Context, guild, match string) (int, error) {
	return database.Value[int](ctx, s.db.Reader(), `SELECT COALESCE(MAX(season), 0) FROM results WHERE match_id = $2 AND season < `+clause.PresentSeason, guild, match)
}
