package compete

import (
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/internal/screentest"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/rating"
	"github.com/nimbot/nimbot/referee/tables"
)

func TestFullLeaderboardFitsDiscord(t *testing.T) {
	const many = 999_999
	line := tables.Line{
		Rank: many, Streak: many, Rating: rating.Rating{Value: 3000, Provisional: true},
		Standing: tables.Standing{Wins: 2 * many, UnaidedWins: many, SetsWon: many, BestLevel: 4, BestLevelWins: many},
	}
	line.Player.Name = screentest.LongestName()
	own := line
	own.Player.ID = "71"
	board := tables.Leaderboard{Spot: tables.Spot{Season: 98, Page: 9999}, Seasons: 99, More: true}
	for range 10 {
		board.Lines = append(board.Lines, line)
	}
	screentest.InEachLanguage(t, book, func(t *testing.T, v words.Voice) {
		board := board // the languages run in parallel
		for _, board.Table = range tables.All() {
			for _, board.Own = range []*tables.Line{nil, &own} {
				screentest.WantWithinLimits(t, Leaderboard(v, board, match.Player(own.Player)))
			}
		}
	})
}

func TestProvisionalMarkIsExplainedWhenOnlyTheReaderHasIt(t *testing.T) {
	own := tables.Line{Rank: 11, Rating: rating.Rating{Value: 1400, Provisional: true}}
	board := tables.Leaderboard{Spot: tables.Spot{Table: tables.ByRating, Season: 1}, Seasons: 1, Lines: []tables.Line{{Rank: 1}}, Own: &own}
	if text := Leaderboard(book.In("en"), board, match.Player{}).Text; !strings.Contains(text, "? marks") {
		t.Errorf("the mark is not explained:\n%s", text)
	}
}
