package puzzle_test

import (
	"testing"
	"time"

	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/tables"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/storagetest"
	db "github.com/nimbot/nimbot/storage/tables"
)

func TestAStreakBelongsToThePerson(t *testing.T) {
	inClub(t, func(c *club) {
		for _, day := range []struct {
			guild string
			right bool
			want  int
		}{{Hall.Guild, true, 1}, {"", true, 2}, {Hall.Guild, true, 3}, {"", false, 0}, {Abroad.Guild, true, 1}, {Hall.Guild, true, 2}} {
			Equal(c, "streak", c.Answer(Ada, day.guild, day.right).Streak, day.want)
			Equal(c, "on the hall's table", c.Table(Ada, tables.Spot{Table: tables.ByPuzzle}).Own.Streak, day.want)
			c.Sound()
			time.Sleep(Day)
		}
	})
}

func TestPointsAreThisWeeksAndAnAnswerTellsTheShare(t *testing.T) {
	inClub(t, func(c *club) { // simulated time begins on a Saturday
		for _, want := range []int{3, 6, 3} {
			c.Answer(Ben, "", false)
			c.Answer(Cy, Hall.Guild, true)
			rounds, err := c.Puzzles.Today(c.Context(), Ada, Hall.Guild)
			c.OK(err)
			for i, p := range rounds {
				p, err = c.Puzzles.Solve(c.Context(), p.ID, Ada, Hall.Guild, Choice(p, true))
				c.OK(err)
				Equal(c, "right and all", [2]int{p.Attempt.Right, p.Attempt.Answers}, [][2]int{{2, 3}, {1, 1}, {1, 1}}[i])
			}
			board := c.Table(Ada, tables.Spot{Table: tables.ByPuzzle})
			c.OK(c.Puzzles.AddPoints(c.Context(), &board))
			Equal(c, "points", [2]int{board.Own.Points, board.Lines[1].Points}, [2]int{want, want / 3})
			time.Sleep(Day)
		}
	})
}

func TestADayOfDowntimeEndsNoStreak(t *testing.T) {
	inClub(t, func(c *club) {
		c.RunFor(Whole, 0)
		c.Answer(Ada, Hall.Guild, true)
		c.Answer(Ben, Hall.Guild, true)
		c.Restart(3 * Day)
		c.RunFor(Whole, 0)
		Equal(c, "after two days of downtime", c.Answer(Ada, Hall.Guild, true).Streak, 2)
		Equal(c, "a newcomer's", c.Answer(Cy, Hall.Guild, true).Streak, 1)
		time.Sleep(Day)
		Equal(c, "after a day that was missed", c.Answer(Ben, Hall.Guild, true).Streak, 1)
		Equal(c, "elsewhere", c.Answer(Ada, Abroad.Guild, true).Streak, 3)
		c.Sound()
	})
}

func TestAClockThatWasAheadEndsNoStreak(t *testing.T) {
	inClub(t, func(c *club) {
		c.Answer(Ada, Hall.Guild, true)
		table := db.Table{Guild: Hall.Guild, Season: 1, Ranking: string(tables.ByPuzzle)}
		c.OK(db.New(c.Store).ExpireScores(c.Context(), table, time.Now().UnixMilli()+3*storage.DayMillis))
		c.Sound()
		Equal(c, "streak", c.Table(Ada, tables.Spot{Table: tables.ByPuzzle}).Own.Streak, 1)
		time.Sleep(3 * Day)
		Equal(c, "streak, days later", c.Table(Ada, tables.Spot{Table: tables.ByPuzzle}).Own.Streak, 0)
		c.Sound()
	})
}

func TestAnAnswerUnderAClockThatWasAheadSpoilsNoLaterOne(t *testing.T) {
	storagetest.Each(t, func(t *testing.T, database storagetest.Database) {
		At(t, database, func(c *Club) {
			c.RunFor(Whole, 0)
			c.Answer(Ada, Hall.Guild, true)
			c.Restart(3 * Day)
			c.RunFor(Whole, 0)
			c.Answer(Ada, Hall.Guild, true)
		})
		At(t, database, func(c *Club) { // simulated time starts over
			for _, guild := range []string{Hall.Guild, Abroad.Guild} {
				time.Sleep(Day)
				c.Answer(Ada, guild, true)
				c.Sound()
			}
			c.Today(Ada, Hall.Guild)
			_, standing, err := c.Tables.Standing(c.Context(), Hall.Guild, Ada.ID)
			c.OK(err)
			Equal(c, "solved, and streak", [2]int{standing.Solved, standing.Streak}, [2]int{4, 4})
			c.Sound()
		})
	})
}
