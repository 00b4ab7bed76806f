package tables

import (
	"context"
	"database/sql"
	"math"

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
