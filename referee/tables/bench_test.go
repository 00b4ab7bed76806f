package tables_test

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"testing"

	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/tables"
	"github.com/nimbot/nimbot/storage/abilities"
)

// crowd fills the tables that leaderboards and stats read, for one server with %[1]d players and ten games for each.
// Ids have 18 digits, as Discord's do. Player 0 is first, and has a hundredth of the wins, all against player 1.
// Half the players tie for last place by wins. Ratings take 2,000 different values.
const crowd = `
	PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -400000;
	CREATE TEMP TABLE n AS WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < 10 * %[1]d) SELECT i FROM n;
	INSERT INTO members (player_id, guild_id, name, username, likeness)
		SELECT %[2]d + i, %[2]d, 'Player ' || i, 'user' || i, 'player' || i FROM n WHERE i < %[1]d;
	INSERT INTO standings SELECT player_id, guild_id, 1, 10, 10, 10, 0, 0, 0, 0, 50, 80, 2, 1, 2, 1500, 90, 0.06, 1, 0, 0, 0, 0, 0, 0, '', 0, 0 FROM members;
	INSERT INTO scores SELECT %[2]d + i, %[2]d, 1, 'wins', 0, max(0, 1000 - i * 2000 / %[1]d), NULL, 0 FROM n WHERE i < %[1]d;
	INSERT INTO scores SELECT %[2]d + i, %[2]d, 1, 'rating', 0, (1 << 32) + 2500 - i * 2000 / %[1]d, 1 << 60, 0 FROM n WHERE i < %[1]d;
	INSERT INTO census SELECT guild_id, season, board, score, COUNT(*) FROM scores GROUP BY 1, 2, 3, 4;
	INSERT INTO results (match_id, game, guild_id, season, winner_id, loser_id, ended_at)
		SELECT printf('%%07d', i), 1, %[2]d, 1,
		%[2]d + iif(i < %[1]d / 10, 0, i / 10), %[2]d + iif(i < %[1]d / 10, 1, i * 7919 %% %[1]d), i FROM n;
	INSERT INTO ratings (player_id, guild_id, season, set_number, match_id, rating, deviation, volatility, rated_at)
		SELECT %[2]d + i / 50, %[2]d, 1, i %% 50 + 1, printf('%%07d', i), 1500, 90, 0.06, i FROM n WHERE i < 5 * %[1]d;
	PRAGMA journal_mode = WAL`

const firstID int64 = 1e17

func crowded(b *testing.B, players int) *tables.Rules {
	b.Helper()
	ok := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	path := filepath.Join(b.TempDir(), "nim.db")
	store, err := abilities.Open(b.Context(), path, nil)
	ok(err)
	ok(store.Close())
	db, err := sql.Open("sqlite", path)
	ok(err)
	_, err = db.ExecContext(b.Context(), fmt.Sprintf(crowd, players, firstID))
	ok(err)
	ok(db.Close())
	store, err = abilities.Open(b.Context(), path, nil)
	ok(err)
	b.Cleanup(func() { ok(store.Close()) })
	return New(store).Tables
}

func BenchmarkTables(b *testing.B) {
	id := func(i int) string { return fmt.Sprint(firstID + int64(i)) }
	for _, players := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(players), func(b *testing.B) {
			r, guild := crowded(b, players), id(0)
			for _, c := range []struct {
				name         string
				spot         tables.Spot
				reader, rank int
			}{
				{"first page", tables.Spot{Table: tables.ByRating}, players - 1, players - players/2000 + 1},
				{"last page", tables.Spot{Table: tables.ByRating, Page: players/10 - 1}, players / 2, players/2 + 1},
				{"last page of ties", tables.Spot{Table: tables.ByWins, Page: players/10 - 1}, players - 1, players/2 + 1},
			} {
				b.Run(c.name, func(b *testing.B) {
					for b.Loop() {
						board, err := r.Leaderboard(b.Context(), guild, id(c.reader), c.spot)
						if err != nil || len(board.Lines) != 10 || board.Own.Rank != c.rank {
							b.Fatalf("got %+v, %v", board, err)
						}
					}
				})
			}
			b.Run("stats", func(b *testing.B) {
				for b.Loop() {
					stats, err := r.Stats(b.Context(), guild, id(0), id(1))
					if err != nil || stats.WonAgainstReader != players/10 || len(stats.History) != 50 {
						b.Fatalf("got %+v, %v", stats, err)
					}
				}
			})
		})
	}
}
