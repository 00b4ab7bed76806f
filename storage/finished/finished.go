// Package finished reads a server's finished games in bulk, for an export.
package finished

import (
	"cmp"
	"context"
	"database/sql"
	"iter"
	"slices"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/internal/database"
)

// A page of finished games ends at whichever of these comes first, which bounds its memory.
const (
	pageGames  = 1000
	pageEvents = 40_000
)

// A Game is a game with its match. Of the match's results it has only the rulings, and it has no ratings.
type Game struct {
	Match             storage.Match
	Game, Season      int
	database.Tolerant // if a value of its match has the wrong type, Match is not to be trusted
	at                int64
}

// Games yields a server's games that finished at or after a time, in a season or with 0 in any, oldest first.
// It reads a page at a time, with two queries, and stops after an error.
func Games(ctx context.Context, s *storage.Store, guild string, season int, since int64) iter.Seq2[Game, error] {
	return func(yield func(Game, error) bool) {
		for last := (Game{at: since}); ; {
			var page []Game
			err := s.SQL().ViewInTime(ctx, func(ctx context.Context, tx *sql.Tx) (err error) {
				page, err = playedAfter(ctx, tx, guild, season, last)
				return err
			})
			if err != nil {
				yield(Game{}, err)
			}
			if err != nil || len(page) == 0 {
				return
			}
			for _, last = range page {
				if !yield(last, nil) {
					return
				}
			}
		}
	}
}

func playedAfter(ctx context.Context, tx *sql.Tx, guild string, season int, last Game) ([]Game, error) {
	const next = `(SELECT match_id AS played, game AS number, season AS counted_in, ended_at FROM results
		WHERE guild_id = $1 AND CAST($2 AS BIGINT) IN (0, season) AND ended_at >= $3 AND (ended_at, match_id, game) > ($3, $4, $5)
		ORDER BY ended_at, match_id, game LIMIT $6) AS page`
	const ruling = `COALESCE((SELECT ruling FROM results WHERE match_id = played AND game = `
	args := []any{guild, season, last.at, last.Match.ID, last.Game, pageGames}
	page, err := database.List(ctx, tx, func(p *Game) []any {
		p.Match.Results = []storage.Result{{Game: 1}, {Game: 2}}
		return append([]any{&p.Game, &p.Season, &p.at, &p.Match.Results[0].Ruling, &p.Match.Results[1].Ruling}, p.Match.Columns()...)
	}, `SELECT number, counted_in, ended_at, `+ruling+`1), ''), `+ruling+`2), ''), `+storage.HeaderColumns+`
		FROM `+next+` JOIN matches ON id = played ORDER BY ended_at, played, number`, args...)
	if err != nil || len(page) == 0 {
		return nil, err
	}
	type key struct {
		match string
		game  int
	}
	places, events := make(map[key]int, len(page)), int64(0)
	for i, p := range page {
		if p.Match.ID == "" { // the result itself is malformed, so no next page could be found
			return nil, p.Malformed
		}
		places[key{p.Match.ID, p.Game}] = i
		if events += 2 * p.Match.Version; events > pageEvents { // a change is at most a move and the reply to it, or little more
			page = page[:i+1]
			break
		}
	}
	args[5] = len(page)
	type row struct {
		key
		storage.Event
		database.Tolerant
	}
	rows, err := database.List(ctx, tx, func(r *row) []any { return append([]any{&r.match, &r.game}, r.Columns()...) },
		`SELECT played, number, seq, kind, seat, data, at FROM `+next+` JOIN events ON match_id = played`, args...)
	for _, r := range rows {
		p := &page[places[r.key]]
		p.Match.Events, p.Malformed = append(p.Match.Events, r.Event), cmp.Or(p.Malformed, r.Malformed)
	}
	for _, p := range page {
		slices.SortFunc(p.Match.Events, func(a, b storage.Event) int { return a.Seq - b.Seq })
	}
	return page, err
}
