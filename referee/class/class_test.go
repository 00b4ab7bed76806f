package class_test

import (
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/class"
	"github.com/nimbot/nimbot/referee/guard"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	db "github.com/nimbot/nimbot/storage/class"
	"github.com/nimbot/nimbot/strategy/game"
)

func (c *club) pose(author match.Player, place referee.Place, list string) string {
	c.Helper()
	id, err := c.Classes.Pose(c.Context(), author.ID, place, list, time.Hour)
	c.OK(err)
	return id
}

func (c *club) hand(id string, number int, pupil match.Player, move string) error {
	_, err := c.Classes.Answer(c.Context(), id, number, pupil, Hall, &move)
	return err
}

func (c *club) problemResults(id string) class.Set {
	c.Helper()
	set, err := c.Classes.Results(c.Context(), id, Ada.ID, Hall)
	c.OK(err)
	return set
}

func TestAnswersThatRaceEachOtherAndTheCloseCountOnce(t *testing.T) {
	inClub(t, func(c *club) {
		id := c.pose(Ada, Hall, "1 2 40\ntake 1-4")
		var all sync.WaitGroup
		var dealt [4]string
		for i := range dealt {
			all.Go(func() {
				if set, err := c.Classes.Sheet(c.Context(), id, Ben, Hall); err == nil && len(set.Problems[0].Winning) == 0 {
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
				case !errors.Is(err, class.ErrAlreadyAnswered) && !errors.Is(err, class.ErrClosed):
					c.Error(err)
				}
			})
			if i == 19 { // the first five have only each other to race
				all.Wait()
			}
		}
		c.OK(c.Classes.Reveal(c.Context(), id, Ada.ID))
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
			id = c.pose(Ada, Hall, "1 2 40")
		}
		_, err := c.Classes.Pose(c.Context(), Ada.ID, Attic, "50", time.Hour)
		c.Refused(class.ErrTooManySets)(nil, err)

		_, err = c.Classes.Sheet(c.Context(), id, Cy, Hall)
		c.OK(err)
		c.Tamper(`WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 499)
			INSERT INTO pupils SELECT CAST($1 AS TEXT), 'p' || i, '', '', 1 FROM n`, id)
		c.OK(c.hand(id, 1, Ben, "C37"))
		c.Refused(class.ErrFull)(nil, c.hand(id, 1, Cy, "C37"))

		c.RunFor(Whole, time.Hour+time.Minute)
		if stored, err := db.New(c.Store).ProblemSet(c.Context(), id); err != nil || !stored.Closed || stored.Closes-stored.Posed != time.Hour.Milliseconds() {
			c.Errorf("after its hour the set is %+v, %v", stored, err)
		}
		c.pose(Ada, Hall, "50")
		c.Restart(89 * 24 * time.Hour)
		c.RunFor(Whole, 0)
		c.problemResults(id)
		c.Restart(24 * time.Hour)
		c.RunFor(Whole, 0)
		_, err = c.Classes.Set(c.Context(), id)
		c.Refused(referee.ErrUnknownCard)(nil, err)
		_, err = db.New(c.Store).Pupil(c.Context(), id, Ben.ID)
		c.Refused(storage.ErrNotFound)(nil, err)
	})
}

func TestForgettingAnAuthorAndAPupil(t *testing.T) {
	inClub(t, func(c *club) {
		author, pupil := match.Player{ID: "author-id"}, match.Player{ID: "pupil-id", Name: "Pupilname"}
		chat := referee.Place{Channel: "chat-id", WithoutBot: true}
		open, own := c.pose(Ada, Hall, "1 2 40\nnim"), c.pose(author, chat, "# Owntitle\n33 34")
		c.OK(c.hand(open, 1, pupil, "C37"))
		c.OK(c.Forget(pupil))
		c.OK(c.Forget(author))

		c.Refused(class.ErrAnsweredBefore)(nil, c.hand(open, 1, pupil, "C36"))
		c.Refused(class.ErrClosed)(nil, c.hand(own, 1, Ben, "B1"))
		c.Lacks(author.ID, pupil.ID, pupil.Name, chat.Channel, "Owntitle")
		if set := c.problemResults(open); set.Problems[0].Right != 1 || !set.Pupils[0].IsForgotten() {
			c.Errorf("the results are %+v", set)
		}
	})
}

func TestADealtProblemIsItsPupilsSecretAndIsVerified(t *testing.T) {
	inClub(t, func(c *club) {
		id := c.pose(Ada, Hall, "1 2 40\ntake 2,9,11")
		set, err := c.Classes.Sheet(c.Context(), id, Ben, Hall)
		c.OK(err)
		own, _ := set.Pupils[0].Answers[1].Setup.Position()
		c.Refused(guard.ErrSpoiler)(nil, ErrorOf(c.Explain(Ben, referee.Place{}, own)))
		c.Refused(class.ErrSecret)(nil, c.Share(Cy, Attic, own))
		c.OK(ErrorOf(c.Explain(Cy, Hall, own)))
		if _, illegal := errors.AsType[*game.MoveError](c.hand(id, 2, Ben, "A1")); !illegal {
			c.Error("a take that the rule forbids is accepted")
		}
		_, err = c.Classes.Answer(c.Context(), id, 2, Ben, Hall, nil)
		c.OK(err)
		c.OK(c.hand(id, 1, Ben, "C37"))

		for _, step := range []struct {
			statement string
			faults    int
		}{
			{`SELECT 1`, 0},
			{`UPDATE pupil_answers SET correct = 1 - correct`, 2},
			{`UPDATE problems SET winning = 'A1' WHERE number = 1`, 2}, // the problem, and the other answer
		} {
			c.Tamper(step.statement)
			if audit, err := c.Archive.Verify(c.Context()); err != nil || len(audit.Faults) != step.faults {
				c.Errorf("after %s: %q, %v", step.statement, audit.Faults, err)
			}
		}
	})
}

func TestHelpBeforeTheDealAndAnswersFromElsewhere(t *testing.T) {
	inClub(t, func(c *club) {
		id := c.pose(Ada, Hall, "1 2 40\ntake 1-4")
		c.OK(c.Guard.AcceptHelp(c.Context(), Ben, guard.SpoilerError{Kind: class.SecretKind, ID: id, Number: 2}))
		c.OK(c.hand(id, 1, Ben, "C37"))
		atHome := match.Player{ID: Ben.ID, Name: "xX_gamer_Xx"}
		c.OK(c.Guard.AcceptHelp(c.Context(), atHome, guard.SpoilerError{Kind: class.SecretKind, ID: id, Number: 2}))
		_, err := c.Classes.Answer(c.Context(), id, 2, atHome, referee.Place{}, nil)
		c.OK(err)

		pupil := c.problemResults(id).Pupils[0]
		if _, dealt := pupil.Answers[1].Setup.Position(); !dealt || pupil.Answers[1].Right || !pupil.Answers[1].Helped {
			c.Errorf("the helped answer is %+v", pupil.Answers[1])
		}
		if pupil.Name != Ben.Name {
			c.Errorf("the author sees %q, want %q", pupil.Name, Ben.Name)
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
		id := c.pose(Ada, Hall, "1 2 40")
		race(4, class.ErrTooManySets, func(i int) error {
			_, err := c.Classes.Pose(c.Context(), Ada.ID, []referee.Place{Hall, Attic}[i%2], "50", time.Hour)
			return err
		})
		c.Tamper(`WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 498)
			INSERT INTO pupils SELECT CAST($1 AS TEXT), 'p' || i, '', '', 1 FROM n`, id)
		race(2, class.ErrFull, func(i int) error { return c.hand(id, 1, match.Player{ID: fmt.Sprint(100 + i)}, "C37") })
	})
}

func TestASetGetsDowntimeBack(t *testing.T) {
	inClub(t, func(c *club) {
		id, err := c.Classes.Pose(c.Context(), Ada.ID, Hall, "1 2 40", 5*time.Minute)
		c.OK(err)
		c.RunFor(Whole, time.Minute)
		c.Restart(2 * time.Hour)
		c.OK(ErrorOf(c.Classes.Answer(c.Context(), id, 1, Ben, Hall, nil))) // before the first sweep
		for _, closed := range []bool{false, true} {
			c.RunFor(Whole, 3*time.Minute)
			set, err := c.Classes.Set(c.Context(), id)
			c.OK(err)
			Equal(c, "closed", set.Closed, closed)
		}
	})
}

func TestPosingAProblemWithBoardsThatCancelCountsAsHelp(t *testing.T) {
	inClub(t, func(c *club) {
		id := c.pose(Ada, Hall, "1 2 40\n33 34")
		c.OK(c.Classes.Reveal(c.Context(), c.pose(Ben, Attic, "1 2 40 7 7\n33 34 7"), Ben.ID))
		c.OK(c.hand(id, 1, Ben, "C37"))
		c.OK(c.hand(id, 2, Ben, "B1"))
		answers := c.problemResults(id).Pupils[0].Answers
		Equal(c, "helped", [2]bool{answers[0].Helped, answers[1].Helped}, [2]bool{true, false})
	})
}
