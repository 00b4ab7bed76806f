package referee_test

import (
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

func (c *club) today(player match.Player, guild string) referee.Puzzle {
	c.Helper()
	p, err := c.Puzzle(c.Context(), player, guild)
	c.ok(err)
	return p
}

func (c *club) waitForWinningMove() {
	for !c.today(ada, "").Analysis.Win {
		time.Sleep(day)
	}
}

// choice returns a right or a wrong answer.
func choice(p referee.Puzzle, right bool) *game.Move {
	if right != p.Analysis.Win {
		return nil
	}
	for move := range p.Analysis.Position.Moves() {
		if !right {
			return &move
		}
	}
	return &p.Analysis.WinningMoves[0]
}

func (c *club) answer(player match.Player, guild string, right bool) referee.Attempt {
	c.Helper()
	p := c.today(player, guild)
	p, err := c.Solve(c.Context(), p.ID, player, guild, choice(p, right))
	c.ok(err)
	return *p.Attempt
}

func TestPuzzlesGrowHarderThroughTheWeek(t *testing.T) {
	inClub(t, func(c *club) {
		for i := range 21 {
			p := c.today(ada, hall.Guild)
			equal(c, "level", p.ID.Level(), int(time.Now().UTC().Weekday()+6)%7+1)
			equal(c, "position abroad", c.today(ben, abroad.Guild).Analysis.Position.String(), p.Analysis.Position.String())
			equal(c, "streak", c.answer(ada, hall.Guild, true).Streak, i+1)
			equal(c, "a wrong answer is right", c.answer(ben, hall.Guild, false).Correct, false)
			time.Sleep(day)
		}
		c.sound()
	})
}

func TestOneAttemptInAllServers(t *testing.T) {
	inClub(t, func(c *club) {
		guilds := []string{hall.Guild, abroad.Guild}
		for round := range 10 {
			p, got := c.today(ada, ""), [2]referee.Puzzle{}
			c.race(func(i int) (_ *referee.Match, err error) {
				got[i], err = c.Solve(c.Context(), p.ID, ada, guilds[i*round%2], choice(p, i == 0))
				return nil, err
			})
			right := got[0].Attempt.Correct
			equal(c, "the other answer", got[1].Attempt.Correct, right)
			equal(c, "a later answer", c.answer(ada, "9", !right).Correct, right)
			equal(c, "puzzles", c.standing(ada).Puzzles, round+1)
			time.Sleep(day)
		}
		c.sound()
	})
}

func TestStreakEndsAtMidnightAfterAMissedDay(t *testing.T) {
	inClub(t, func(c *club) {
		streaks := func() [2]int {
			return [2]int{c.stats(ada).Streak, c.table(ada, referee.Spot{Table: referee.ByPuzzle}).Own.Streak}
		}
		first := c.today(ada, hall.Guild).ID
		time.Sleep(time.Until(first.Day().Add(day - time.Millisecond)))
		c.answer(ada, hall.Guild, true)
		time.Sleep(time.Millisecond)
		for _, id := range []referee.PuzzleID{first, first + 2} {
			c.refused(referee.ErrPuzzleOver)(nil, errorOf(c.Solve(c.Context(), id, ben, hall.Guild, nil)))
		}
		c.answer(ada, hall.Guild, true)
		time.Sleep(2*day - time.Millisecond)
		equal(c, "streak at the last moment", streaks(), [2]int{2, 2})
		time.Sleep(time.Millisecond)
		equal(c, "streak after it", streaks(), [2]int{})
		c.sound()
		c.answer(ada, hall.Guild, true)
		equal(c, "new streak", streaks(), [2]int{1, 1})
		equal(c, "best streak", c.standing(ada).BestStreak, 2)
	})
}

func TestPracticeAndIllegalMovesDoNotCount(t *testing.T) {
	inClub(t, func(c *club) {
		p, err := c.Practice(c.Context(), ada.ID)
		c.ok(err)
		for _, right := range []bool{false, true} {
			got, err := c.Solve(c.Context(), p.ID, ada, hall.Guild, choice(p, right))
			c.ok(err)
			equal(c, "correct", got.Attempt.Correct, right)
		}
		illegal, err := notation.ParseMove(game.Position{}, "A99")
		c.ok(err)
		equal(c, "refused", errorOf(c.Solve(c.Context(), c.today(ada, "").ID, ada, hall.Guild, &illegal)) != nil, true)
		equal(c, "attempt", c.today(ada, hall.Guild).Attempt, nil)
		equal(c, "standing", c.standing(ada), referee.Standing{})
	})
}

func TestTodaysAnswerAlsoStartsANewSeasonsStreak(t *testing.T) {
	inClub(t, func(c *club) {
		c.answer(ada, hall.Guild, true)
		c.ok(c.EndSeason(c.Context(), hall.Guild, 1))
		equal(c, "streak", c.today(ada, hall.Guild).Attempt.Streak, 1)
		c.sound()
	})
}
