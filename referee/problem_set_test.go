package referee_test

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/class"
	"github.com/nimbot/nimbot/strategy/game"
)

func (c *club) pose(author match.Player, place referee.Place, list string) string {
	c.Helper()
	id, err := c.PoseProblems(c.Context(), author.ID, place, list, time.Hour)
	c.ok(err)
	return id
}

func (c *club) hand(id string, number int, pupil match.Player, move string) error {
	_, err := c.AnswerProblem(c.Context(), id, number, pupil, hall, &move)
	return err
}

func (c *club) problemResults(id string) referee.ProblemSet {
	c.Helper()
	set, err := c.ProblemResults(c.Context(), id, ada.ID, hall)
	c.ok(err)
	return set
}

func TestAnswersThatRaceEachOtherAndTheCloseCountOnce(t *testing.T) {
	inClub(t, func(c *club) {
		id := c.pose(ada, hall, "1 2 40\ntake 1-4")
		var all sync.WaitGroup
		var dealt [4]string
		for i := range dealt {
			all.Go(func() {
				if set, err := c.ProblemSheet(c.Context(), id, ben, hall); err == nil && len(set.Problems[0].Winning) == 0 {
					dealt[i] = set.Pupils[0].Answers[1].Setup.String()
				}
			})
		}
		if all.Wait(); dealt[0] == "" || dealt != [4]string{dealt[0], dealt[0], dealt[0], dealt[0]} {
			c.Errorf("four devices show %q", dealt)
		}

		var counted atomic.Int64
		for i := range 40 {
			all.Go(func() {
				switch err := c.hand(id, 1, match.Player{ID: fmt.Sprint(100 + i/4), Name: "Jan"}, fmt.Sprint("C", 36+i%4)); {
				case err == nil:
					counted.Add(1)
				case !errors.Is(err, referee.ErrAlreadyAnswered) && !errors.Is(err, referee.ErrProblemsClosed):
					c.Error(err)
				}
			})
			if i == 19 { // the first five have only each other to race
				all.Wait()
			}
		}
		c.ok(c.RevealProblems(c.Context(), id, ada.ID))
		atClose := c.problemResults(id)
		all.Wait()
		if n := int(counted.Load()); n < 5 || atClose.Answers != n || atClose.People != n || c.problemResults(id).Answers != n {
			c.Errorf("%d were told that they count, and the close found %d of %d people", n, atClose.Answers, atClose.People)
		}
		if a, b := atClose.Pupils[0].Name, atClose.Pupils[1].Name; a == b {
			c.Errorf("two pupils are both %q", a)
		}
	})
}

func TestTheLimitsAndTheLifeOfASet(t *testing.T) {
	inClub(t, func(c *club) {
		var id string
		for range 5 {
			id = c.pose(ada, hall, "1 2 40")
		}
		_, err := c.PoseProblems(c.Context(), ada.ID, attic, "50", time.Hour)
		c.refused(referee.ErrTooManyProblemSets)(nil, err)

		_, err = c.ProblemSheet(c.Context(), id, cy, hall)
		c.ok(err)
		c.tamper(`WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 499)
			INSERT INTO pupils SELECT CAST($1 AS TEXT), 'p' || i, '', '', 1 FROM n`, id)
		c.ok(c.hand(id, 1, ben, "C37"))
		c.refused(referee.ErrClassFull)(nil, c.hand(id, 1, cy, "C37"))

		c.restart(2 * time.Hour)
		c.run(whole, 0)
		if stored, err := class.New(c.store).ProblemSet(c.Context(), id); err != nil || !stored.Closed || stored.Closes-stored.Posed != time.Hour.Milliseconds() {
			c.Errorf("after downtime the set is %+v, %v", stored, err)
		}
		c.pose(ada, hall, "50")
		c.restart(89 * 24 * time.Hour)
		c.run(whole, 0)
		c.problemResults(id)
		c.restart(24 * time.Hour)
		c.run(whole, 0)
		_, err = c.ProblemSet(c.Context(), id)
		c.refused(referee.ErrUnknownCard)(nil, err)
		_, err = class.New(c.store).Pupil(c.Context(), id, ben.ID)
		c.refused(storage.ErrNotFound)(nil, err)
	})
}

func TestForgettingAnAuthorAndAPupil(t *testing.T) {
	inClub(t, func(c *club) {
		author, pupil := match.Player{ID: "author-id"}, match.Player{ID: "pupil-id", Name: "Pupilname"}
		chat := referee.Place{Channel: "chat-id", WithoutBot: true}
		open, own := c.pose(ada, hall, "1 2 40\nnim"), c.pose(author, chat, "# Owntitle\n33 34")
		c.ok(c.hand(open, 1, pupil, "C37"))
		c.ok(c.Forget(c.Context(), pupil.ID))
		c.ok(c.Forget(c.Context(), author.ID))

		c.refused(referee.ErrAnsweredBefore)(nil, c.hand(open, 1, pupil, "C36"))
		c.refused(referee.ErrProblemsClosed)(nil, c.hand(own, 1, ben, "B1"))
		c.lacks(author.ID, pupil.ID, pupil.Name, chat.Channel, "Owntitle")
		if set := c.problemResults(open); set.Problems[0].Right != 1 || !set.Pupils[0].IsForgotten() {
			c.Errorf("the results are %+v", set)
		}
	})
}

func TestADealtProblemIsItsPupilsSecretAndIsVerified(t *testing.T) {
	inClub(t, func(c *club) {
		id := c.pose(ada, hall, "1 2 40\ntake 2,9,11")
		set, err := c.ProblemSheet(c.Context(), id, ben, hall)
		c.ok(err)
		own, _ := set.Pupils[0].Answers[1].Setup.Position()
		c.refused(referee.ErrSpoiler)(nil, errorOf(c.ConsultIn(c.Context(), ben.ID, referee.Place{}, own)))
		c.refused(referee.ErrSecretProblem)(nil, c.CheckShare(c.Context(), cy.ID, attic, own))
		c.ok(errorOf(c.ConsultIn(c.Context(), cy.ID, hall, own)))
		if _, illegal := errors.AsType[*game.MoveError](c.hand(id, 2, ben, "A1")); !illegal {
			c.Error("a take that the rule forbids is accepted")
		}
		_, err = c.AnswerProblem(c.Context(), id, 2, ben, hall, nil)
		c.ok(err)
		c.ok(c.hand(id, 1, ben, "C37"))

		for _, step := range []struct {
			statement string
			faults    int
		}{
			{`SELECT 1`, 0},
			{`UPDATE pupil_answers SET correct = 1 - correct`, 2},
			{`UPDATE problems SET winning = 'A1' WHERE number = 1`, 2}, // the problem, and the other answer
		} {
			c.tamper(step.statement)
			if audit, err := referee.Verify(c.Context(), c.store); err != nil || len(audit.Problems) != step.faults {
				c.Errorf("after %s: %q, %v", step.statement, audit.Problems, err)
			}
		}
	})
}

func TestHelpBeforeTheDealAndAnswersFromElsewhere(t *testing.T) {
	inClub(t, func(c *club) {
		id := c.pose(ada, hall, "1 2 40\ntake 1-4")
		c.ok(c.AcceptHelp(c.Context(), ben, referee.SpoilerError{ProblemSet: id, Problem: 2}))
		c.ok(c.hand(id, 1, ben, "C37"))
		atHome := match.Player{ID: ben.ID, Name: "xX_gamer_Xx"}
		c.ok(c.AcceptHelp(c.Context(), atHome, referee.SpoilerError{ProblemSet: id, Problem: 2}))
		_, err := c.AnswerProblem(c.Context(), id, 2, atHome, referee.Place{}, nil)
		c.ok(err)

		pupil := c.problemResults(id).Pupils[0]
		if _, dealt := pupil.Answers[1].Setup.Position(); !dealt || pupil.Answers[1].Right || !pupil.Answers[1].Helped {
			c.Errorf("the helped answer is %+v", pupil.Answers[1])
		}
		if pupil.Name != ben.Name {
			c.Errorf("the author sees %q, want %q", pupil.Name, ben.Name)
		}
	})
}

func TestTheLimitsHoldInARace(t *testing.T) {
	inClub(t, func(c *club) {
		race := func(want int64, refusal error, try func(i int) error) {
			var all sync.WaitGroup
			var passed atomic.Int64
			for i := range 8 {
				all.Go(func() {
					if err := try(i); err == nil {
						passed.Add(1)
					} else if !errors.Is(err, refusal) {
						c.Error(err)
					}
				})
			}
			if all.Wait(); passed.Load() != want {
				c.Errorf("%d got past %v, want %d", passed.Load(), refusal, want)
			}
		}
		id := c.pose(ada, hall, "1 2 40")
		race(4, referee.ErrTooManyProblemSets, func(i int) error {
			_, err := c.PoseProblems(c.Context(), ada.ID, []referee.Place{hall, attic}[i%2], "50", time.Hour)
			return err
		})
		c.tamper(`WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 498)
			INSERT INTO pupils SELECT CAST($1 AS TEXT), 'p' || i, '', '', 1 FROM n`, id)
		race(2, referee.ErrClassFull, func(i int) error { return c.hand(id, 1, match.Player{ID: fmt.Sprint(100 + i)}, "C37") })
	})
}
