package tables

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/internal/database"
)

// A Table names one leaderboard.
type Table struct {
	Guild   string
	Season  int
	Ranking string
}

// A Line is a player on a leaderboard. Ties share a rank.
type Line struct {
	Rank     int
	Player   storage.Player
	Score    int64
	Standing Standing
}

// A Page is a part of a leaderboard.
type Page struct {
	Lines []Line
	More  bool  // lines follow
	Own   *Line // of the reader, wherever they stand; nil if they are not listed
}

const (
	inTable = `guild_id = $1 AND season = $2 AND board = $3`
	// A line is picked from the index first, so that the lines skipped cost no join.
	selectLines = `SELECT line.player_id, name, score, ` + standingColumns + ` FROM (SELECT player_id, score FROM scores WHERE `
	joinLines   = `) AS line
		JOIN members ON members.player_id = line.player_id AND members.guild_id = $1
		JOIN standings ON standings.player_id = line.player_id AND standings.guild_id = $1 AND standings.season = $2
		ORDER BY score DESC, line.player_id`
)

func (t Table) with(args ...any) []any { return append([]any{t.Guild, t.Season, t.Ranking}, args...) }

func (l *Line) columns() []any {
	return append([]any{&l.Player.ID, &l.Player.Name, &l.Score}, l.Standing.columns()...)
}

// Page returns up to n lines of a leaderboard, after skipping some.
func (s *Store) Page(ctx context.Context, t Table, skip, n int, reader string) (page Page, err error) {
	err = s.db.ViewInTime(ctx, func(ctx context.Context, tx *sql.Tx) error {
		ranks, err := readScoreCounts(ctx, tx, t)
		if err != nil {
			return err
		}
		lines := func(which string, args ...any) ([]Line, error) {
			lines, err := database.List(ctx, tx, (*Line).columns, selectLines+inTable+` AND hidden = 0 AND `+which+joinLines, t.with(args...)...)
			for i := range lines {
				lines[i].Rank = ranks.rank(lines[i].Score)
			}
			return lines, err
		}
		if score, ties, found := ranks.seek(skip); found {
			all, err := lines(`score <= $4 ORDER BY score DESC, player_id LIMIT $5 OFFSET $6`, score, n+1, ties)
			if err != nil {
				return err
			}
			page = Page{Lines: all[:min(n, len(all))], More: len(all) > n}
		}
		own, err := lines(`player_id = $4`, reader)
		if len(own) > 0 {
			page.Own = &own[0]
		}
		return err
	})
	return page, err
}

// ExpireScores gives each score on a leaderboard whose LapsesAt has passed its Lapsed value. The two change places
// and the time changes sign, so that it is undone if the clock turns out to have been ahead. Mostly it only reads.
func (s *Store) ExpireScores(ctx context.Context, t Table, now int64) error {
	for _, span := range [][2]int64{{1, now}, {math.MinInt64, -now - 1}} {
		rows := scoreRows{inTable + ` AND lapses_at BETWEEN $4 AND $5`, t.with(span[0], span[1])}
		found, err := database.Exists(ctx, s.db.Reader(), `scores WHERE `+rows.where, rows.args...)
		if found {
			err = s.db.WriteGuild(ctx, t.Guild, rows.lapse)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r scoreRows) lapse(ctx context.Context, tx *sql.Tx) error {
	if err := r.count(ctx, tx, "score", -1); err != nil {
		return err
	}
	if err := r.count(ctx, tx, "lapsed_score", 1); err != nil {
		return err
	}
	return database.Exec(ctx, tx, `UPDATE scores SET score = lapsed_score, lapsed_score = score, lapses_at = -lapses_at WHERE `+r.where, r.args...)
}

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
