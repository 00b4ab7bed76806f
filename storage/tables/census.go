package tables

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/internal/database"
)

// scoreCounts says how many listed players have each score on a leaderboard, highest first. The table census holds it.
// It gives ranks in time that grows with the number of different scores, not of players.
type scoreCounts []scoreCount

type scoreCount struct {
	score   int64
	players int
}

// readScoreCounts asks for one text, since fetching thousands of rows would take most of a page's time.
func readScoreCounts(ctx context.Context, q database.Querier, t Table) (scoreCounts, error) {
	text, err := database.Value[string](ctx, q, `SELECT COALESCE(string_agg(score || ':' || players, ' '), '')
		FROM census WHERE `+inTable+` AND players > 0`, t.with()...)
	if err != nil {
		return nil, err
	}
	counts := make(scoreCounts, 0, strings.Count(text, ":"))
	for pair := range strings.FieldsSeq(text) {
		before, after, _ := strings.Cut(pair, ":")
		score, errScore := strconv.ParseInt(before, 10, 64)
		players, errPlayers := strconv.Atoi(after)
		if err := cmp.Or(errScore, errPlayers); err != nil {
			return nil, fmt.Errorf("%w: %w", storage.ErrMalformed, err)
		}
		counts = append(counts, scoreCount{score, players})
	}
	slices.SortFunc(counts, func(a, b scoreCount) int { return cmp.Compare(b.score, a.score) })
	return counts, nil
}

func (c scoreCounts) rank(score int64) int {
	rank := 1
	for _, t := range c {
		if t.score <= score {
			break
		}
		rank += t.players
	}
	return rank
}

// seek returns the score of the line that follows skip others, and how many of those tie with it.
func (c scoreCounts) seek(skip int) (score int64, ties int, found bool) {
	for _, t := range c {
		if skip < t.players {
			return t.score, skip, true
		}
		skip -= t.players
	}
	return 0, 0, false
}

// A scoreRows is a condition on the table of scores, with its arguments.
type scoreRows struct {
	where string
	args  []any
}

// count adds the listed rows to the census under the score in a column, or with sign -1 takes them out.
func (r scoreRows) count(ctx context.Context, tx *sql.Tx, column string, sign int) error {
	return database.Exec(ctx, tx, fmt.Sprintf(`INSERT INTO census (guild_id, season, board, score, players)
		SELECT guild_id, season, board, %s, %d * COUNT(*) FROM scores WHERE %s AND hidden = 0 GROUP BY 1, 2, 3, 4
		ON CONFLICT (guild_id, season, board, score) DO UPDATE SET players = census.players + excluded.players`,
		column, sign, r.where), r.args...)
}

// change runs a statement that alters these rows and no others, and keeps the census in step.
func (r scoreRows) change(ctx context.Context, tx *sql.Tx, statement string, args ...any) error {
	if err := r.count(ctx, tx, "score", -1); err != nil {
		return err
	}
	if err := database.Exec(ctx, tx, statement, args...); err != nil {
		return err
	}
	return r.count(ctx, tx, "score", 1)
}

// Misranked returns the leaderboards whose census does not agree with their scores.
func Misranked(ctx context.Context, db storage.Snapshot) ([]Table, error) {
	return database.List(ctx, db.Tx, func(t *Table) []any { return []any{&t.Guild, &t.Season, &t.Ranking} },
		`SELECT DISTINCT guild_id, season, board FROM (
			SELECT guild_id, season, board, score, players FROM census
			UNION ALL SELECT guild_id, season, board, score, -1 FROM scores WHERE hidden = 0) AS balance
		GROUP BY guild_id, season, board, score HAVING SUM(players) <> 0 ORDER BY 1, 2, 3`)
}
