package compete

import (
	"strings"
	"testing"

	"github.com/nimbot/nimbot/bot/internal/screentest"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
)

func TestFullLeaderboardFitsDiscord(t *testing.T) {
	const many = 999_999
	line := referee.Line{
		Rank: many, Streak: many, Rating: referee.Rating{Value: 3000, Provisional: true},
		Standing: referee.Standing{Wins: 2 * many, UnaidedWins: many, SetsWon: many, BestLevel: 4, BestLevelWins: many},
	}
	line.Player.Name = screentest.LongestName()
	own := line
	own.Player.ID = "71"
	board := referee.Leaderboard{Spot: referee.Spot{Season: 98, Page: 9999}, Seasons: 99, More: true}
	for range 10 {
		board.Lines = append(board.Lines, line)
	}
	screentest.InEachLanguage(t, book, func(t *testing.T, v words.Voice) {
		board := board // the languages run in parallel
		for _, board.Table = range referee.AllTables() {
			for _, board.Own = range []*referee.Line{nil, &own} {
				screentest.WantWithinLimits(t, Leaderboard(v, board, match.Player(own.Player)))
			}
		}
	})
}

func TestProvisionalMarkIsExplainedWhenOnlyTheReaderHasIt(t *testing.T) {
	own := referee.Line{Rank: 11, Rating: referee.Rating{Value: 1400, Provisional: true}}
	board := referee.Leaderboard{Spot: referee.Spot{Table: referee.ByRating, Season: 1}, Seasons: 1, Lines: []referee.Line{{Rank: 1}}, Own: &own}
	if text := Leaderboard(book.In("en"), board, match.Player{}).Text; !strings.Contains(text, "? marks") {
		t.Errorf("the mark is not explained:\n%s", text)
	}
}
