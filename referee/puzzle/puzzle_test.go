package puzzle_test

import (
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/puzzle"
	"github.com/nimbot/nimbot/referee/tables"
)

func TestPuzzlesGrowHarderThroughTheWeek(t *testing.T) {
	inClub(t, func(c *club) {
		for i := range 21 {
			p := c.Today(Ada, Hall.Guild)
			Equal(c, "level", p.ID.Level(), int(time.Now().UTC().Weekday()+6)%7+1)
			Equal(c, "position abroad", c.Today(Ben, Abroad.Guild).Analysis.Position.String(), p.Analysis.Position.String())
			Equal(c, "streak", c.Answer(Ada, Hall.Guild, true).Streak, i+1)
			Equal(c, "a wrong answer is right", c.Answer(Ben, Hall.Guild, false).Correct, false)
			time.Sleep(Day)
		}
		c.Sound()
	})
}

func TestOneAttemptInAllServers(t *testing.T) {
	inClub(t, func(c *club) {
		guilds := []string{Hall.Guild, Abroad.Guild}
		for round := range 10 {
			p, got := c.Today(Ada, ""), [2]puzzle.Puzzle{}
			c.Race(func(i int) (_ *referee.Match, err error) {
				got[i], err = c.Puzzles.Solve(c.Context(), p.ID, Ada, guilds[i*round%2], Choice(p, i == 0))
				return nil, err
			})
			right := got[0].Attempt.Correct
			Equal(c, "the other answer", got[1].Attempt.Correct, right)
			Equal(c, "a later answer", c.Answer(Ada, "9", !right).Correct, right)
			Equal(c, "puzzles", c.Standing(Ada).Puzzles, round+1)
			time.Sleep(Day)
		}
		c.Sound()
	})
}

func TestStreakEndsAtMidnightAfterAMissedDay(t *testing.T) {
	inClub(t, func(c *club) {
		streaks := func() [2]int {
			return [2]int{c.StatsOf(Ada).Streak, c.Table(Ada, tables.Spot{Table: tables.ByPuzzle}).Own.Streak}
		}
		first := c.Today(Ada, Hall.Guild).ID
		time.Sleep(time.Until(first.Day().Add(Day - time.Millisecond)))
		c.Answer(Ada, Hall.Guild, true)
		time.Sleep(time.Millisecond)
		for _, id := range []puzzle.ID{first, first + 2} {
			c.Refused(puzzle.ErrOver)(nil, ErrorOf(c.Puzzles.Solve(c.Context(), id, Ben, Hall.Guild, nil)))
		}
		c.Answer(Ada, Hall.Guild, true)
		time.Sleep(2*Day - time.Millisecond)
		Equal(c, "streak at the last moment", streaks(), [2]int{2, 2})
		time.Sleep(time.Millisecond)
		Equal(c, "streak after it", streaks(), [2]int{})
		c.Sound()
		c.Answer(Ada, Hall.Guild, true)
		Equal(c, "new streak", streaks(), [2]int{1, 1})
		Equal(c, "best streak", c.Standing(Ada).BestStreak, 2)
	})
}

func TestPracticeAndIllegalMovesDoNotCount(t *testing.T) {
	inClub(t, func(c *club) {
		p, err := c.Puzzles.Practice(c.Context(), Ada.ID)
		c.OK(err)
		for _, right := range []bool{false, true} {
			got, err := c.Puzzles.Solve(c.Context(), p.ID, Ada, Hall.Guild, Choice(p, right))
			c.OK(err)
			Equal(c, "correct", got.Attempt.Correct, right)
		}
		Equal(c, "refused", ErrorOf(c.Puzzles.Solve(c.Context(), c.Today(Ada, "").ID, Ada, Hall.Guild, new("A99"))) != nil, true)
		Equal(c, "attempt", c.Today(Ada, Hall.Guild).Attempt, nil)
		Equal(c, "standing", c.Standing(Ada), tables.Standing{})
	})
}

func TestTodaysAnswerAlsoStartsANewSeasonsStreak(t *testing.T) {
	inClub(t, func(c *club) {
		c.Answer(Ada, Hall.Guild, true)
		c.OK(c.Tables.EndSeason(c.Context(), Hall.Guild, 1))
		Equal(c, "streak", c.Today(Ada, Hall.Guild).Attempt.Streak, 1)
		c.Sound()
	})
}
