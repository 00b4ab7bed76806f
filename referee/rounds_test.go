package referee_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	puzzlestore "github.com/nimbot/nimbot/storage/puzzle"
)

func (c *club) round(player match.Player, round int) referee.Puzzle {
	c.Helper()
	rounds, err := c.Puzzles(c.Context(), player, hall.Guild)
	c.ok(err)
	return rounds[round-1]
}

func (c *club) answerRound(player match.Player, round int, right bool) referee.Puzzle {
	c.Helper()
	p := c.round(player, round)
	p, err := c.Solve(c.Context(), p.ID, player, hall.Guild, choice(p, right))
	c.ok(err)
	return p
}

func TestHarderRoundsTakeOneAttemptAndLeaveTheStreak(t *testing.T) {
	inClub(t, func(c *club) {
		first, second, third := c.round(ada, 1), c.round(ada, 2), c.round(ada, 3)
		equal(c, "day", third.ID.Day(), first.ID.Day())
		equal(c, "level", third.ID.Level(), first.ID.Level())
		c.refused(referee.ErrPuzzleOrder)(nil, errorOf(c.Solve(c.Context(), second.ID, ada, hall.Guild, nil)))
		c.answer(ada, hall.Guild, true)
		before, got := c.standing(ada), [2]referee.Puzzle{}
		c.race(func(i int) (_ *referee.Match, err error) {
			got[i], err = c.Solve(c.Context(), second.ID, ada, []string{hall.Guild, abroad.Guild}[i], choice(second, i == 0))
			return nil, err
		})
		right := got[0].Attempt.Correct
		equal(c, "the other answer", got[1].Attempt.Correct, right)
		equal(c, "a later answer", c.answerRound(ada, 2, !right).Attempt.Correct, right)
		equal(c, "a wrong answer is right", c.answerRound(ada, 3, false).Attempt.Correct, false)
		equal(c, "standing", c.standing(ada), before)
		c.refused(referee.ErrPuzzleOver)(nil, errorOf(c.Solve(c.Context(), 2*third.ID-second.ID, ada, hall.Guild, nil)))

		c.ok(c.Forget(c.Context(), ada.ID))
		equal(c, "refused", errors.Is(errorOf(c.Solve(c.Context(), third.ID, ada, hall.Guild, nil)), referee.ErrAttemptUsed), true)
		equal(c, "her answer is kept", errorOf(puzzlestore.New(c.store).Answer(c.Context(), ada.ID, int64(first.ID), 3)) == nil, false)
		time.Sleep(day)
		c.refused(referee.ErrPuzzleOver)(nil, errorOf(c.Solve(c.Context(), third.ID, ada, hall.Guild, nil)))
		c.sound()
	})
}

func TestEachRoundIsASecretOfItsOwn(t *testing.T) {
	inClub(t, func(c *club) {
		for round := 2; round <= referee.PuzzleRounds; round++ {
			p := c.round(ada, round)
			next, err := p.Analysis.Position.Play(slices.Collect(p.Analysis.Position.Moves())[0])
			c.ok(err)
			c.refused(referee.ErrSecretPuzzle)(nil, c.CheckShare(c.Context(), "", referee.Place{}, p.Analysis.Position))
			c.refused(referee.ErrSecretPuzzle)(nil, c.CheckShare(c.Context(), "", referee.Place{}, next))
			spoiler, _ := errors.AsType[*referee.SpoilerError](errorOf(c.Consult(c.Context(), ada.ID, next)))
			if spoiler == nil || spoiler.Puzzle != p.ID {
				c.Fatalf("round %d warns with %v", round, spoiler)
			}
			if round == 2 {
				c.ok(c.AcceptHelp(c.Context(), ada, referee.SpoilerError{Puzzle: p.ID}))
				c.ok(errorOf(c.Consult(c.Context(), ada.ID, next)))
			}
		}
		c.ok(c.Forget(c.Context(), ada.ID))
		for i, want := range []bool{false, true, false} {
			equal(c, "helped", c.answerRound(ada, i+1, true).Helped, want)
		}
		equal(c, "streak", c.standing(ada).Streak, 1)
		c.ok(errorOf(c.Consult(c.Context(), ada.ID, c.round(ada, 3).Analysis.Position)))
	})
}
