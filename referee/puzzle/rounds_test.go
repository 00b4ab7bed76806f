package puzzle_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/guard"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/puzzle"
	db "github.com/nimbot/nimbot/storage/puzzle"
)

func TestHarderRoundsTakeOneAttemptAndLeaveTheStreak(t *testing.T) {
	inClub(t, func(c *club) {
		first, second, third := c.Round(Ada, 1), c.Round(Ada, 2), c.Round(Ada, 3)
		Equal(c, "day", third.ID.Day(), first.ID.Day())
		Equal(c, "level", third.ID.Level(), first.ID.Level())
		c.Refused(puzzle.ErrOrder)(nil, ErrorOf(c.Puzzles.Solve(c.Context(), second.ID, Ada, Hall.Guild, nil)))
		c.Answer(Ada, Hall.Guild, true)
		before, got := c.Standing(Ada), [2]puzzle.Puzzle{}
		c.Race(func(i int) (_ *referee.Match, err error) {
			got[i], err = c.Puzzles.Solve(c.Context(), second.ID, Ada, []string{Hall.Guild, Abroad.Guild}[i], Choice(second, i == 0))
			return nil, err
		})
		right := got[0].Attempt.Correct
		Equal(c, "the other answer", got[1].Attempt.Correct, right)
		Equal(c, "a later answer", c.AnswerRound(Ada, 2, !right).Attempt.Correct, right)
		Equal(c, "a wrong answer is right", c.AnswerRound(Ada, 3, false).Attempt.Correct, false)
		Equal(c, "standing", c.Standing(Ada), before)
		c.Refused(puzzle.ErrOver)(nil, ErrorOf(c.Puzzles.Solve(c.Context(), 2*third.ID-second.ID, Ada, Hall.Guild, nil)))

		c.OK(c.Forget(Ada))
		Equal(c, "refused", errors.Is(ErrorOf(c.Puzzles.Solve(c.Context(), third.ID, Ada, Hall.Guild, nil)), puzzle.ErrAttemptUsed), true)
		Equal(c, "her answer is kept", ErrorOf(db.New(c.Store).Answer(c.Context(), Ada.ID, int64(first.ID), 3)) == nil, false)
		time.Sleep(Day)
		c.Refused(puzzle.ErrOver)(nil, ErrorOf(c.Puzzles.Solve(c.Context(), third.ID, Ada, Hall.Guild, nil)))
		c.Sound()
	})
}

func TestEachRoundIsASecretOfItsOwn(t *testing.T) {
	inClub(t, func(c *club) {
		for round := 2; round <= puzzle.Rounds; round++ {
			p := c.Round(Ada, round)
			next, err := p.Analysis.Position.Play(slices.Collect(p.Analysis.Position.Moves())[0])
			c.OK(err)
			c.Refused(puzzle.ErrSecret)(nil, c.Share(Anyone, referee.Place{}, p.Analysis.Position))
			c.Refused(puzzle.ErrSecret)(nil, c.Share(Anyone, referee.Place{}, next))
			spoiler, _ := errors.AsType[*guard.SpoilerError](ErrorOf(c.Explain(Ada, referee.Place{}, next)))
			if spoiler == nil || spoiler.ID != fmt.Sprint(p.ID) || spoiler.Number != round {
				c.Fatalf("round %d warns with %v", round, spoiler)
			}
			if round == 2 {
				c.OK(c.Guard.AcceptHelp(c.Context(), Ada, *spoiler))
				c.OK(ErrorOf(c.Explain(Ada, referee.Place{}, next)))
			}
		}
		c.OK(c.Forget(Ada))
		for i, want := range []bool{false, true, false} {
			Equal(c, "helped", c.AnswerRound(Ada, i+1, true).Helped, want)
		}
		Equal(c, "streak", c.Standing(Ada).Streak, 1)
		c.OK(ErrorOf(c.Explain(Ada, referee.Place{}, c.Round(Ada, 3).Analysis.Position)))
	})
}

func (c *club) Round(player match.Player, round int) puzzle.Puzzle {
	c.Helper()
	rounds, err := c.Puzzles.Today(c.Context(), player, Hall.Guild)
	c.OK(err)
	return rounds[round-1]
}

func (c *club) AnswerRound(player match.Player, round int, right bool) puzzle.Puzzle {
	c.Helper()
	p := c.Round(player, round)
	p, err := c.Puzzles.Solve(c.Context(), p.ID, player, Hall.Guild, Choice(p, right))
	c.OK(err)
	return p
}
