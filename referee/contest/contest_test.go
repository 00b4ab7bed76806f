package contest_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/contest"
	"github.com/nimbot/nimbot/referee/guard"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/tables"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

type club struct{ *Club }

func inClub(t *testing.T, test func(c club)) {
	t.Parallel()
	Each(t, func(c *Club) { c.RunFor(Whole, 0); test(club{c}); c.Sound() })
}

func (c club) is(got, want error) {
	c.Helper()
	if !errors.Is(got, want) {
		c.Fatalf("got %v, want %v", got, want)
	}
}

func (c club) read(id string) contest.Contest {
	c.Helper()
	read, err := c.Contests.Contest(c.Context(), id)
	c.OK(err)
	return read
}

// until sweeps every second until a contest is as wanted, and returns it with the time that this took.
func (c club) until(id string, wanted func(contest.Contest) bool) (contest.Contest, time.Duration) {
	c.Helper()
	for began := time.Now(); time.Since(began) < 10*time.Minute; c.RunFor(Whole, time.Second) {
		if read := c.read(id); wanted(read) {
			return read, time.Since(began)
		}
	}
	c.Fatalf("it stays at %+v", c.read(id).Progress)
	return contest.Contest{}, 0
}

func asking(c contest.Contest) bool  { return c.Stage == contest.Asking }
func showing(c contest.Contest) bool { return c.Stage == contest.Showing }
func over(c contest.Contest) bool    { return c.Stage == contest.Over }

// race starts one of Ada's, of three rounds, and returns its first round.
func (c club) race() contest.Contest {
	c.Helper()
	id, err := c.Contests.Race(c.Context(), Ada.ID, Hall, notation.Setup{}, 3, 20)
	c.OK(err)
	c.OK(c.Contests.Start(c.Context(), id, Ada.ID))
	round, _ := c.until(id, asking)
	return round
}

func answer(shown contest.Contest, who match.Player, right bool) contest.Answer {
	choice := shown.Question.Right
	if !right {
		choice = (choice + 1) % (len(shown.Question.Moves) + 1)
	}
	return contest.Answer{Contest: shown.Card.ID, Asked: shown.Asked, Choice: choice, Player: who, Place: Hall, At: time.Now()}
}

func (c club) buzz(shown contest.Contest, who match.Player, right bool) error {
	return ErrorOf(c.Contests.AnswerRace(c.Context(), answer(shown, who, right)))
}

func scores(c contest.Contest) (text string) {
	for _, p := range c.Players {
		text += fmt.Sprint(p.Name, " ", p.Points, "; ")
	}
	return text
}

func TestARaceScoresByThePressesOwnTimes(t *testing.T) {
	inClub(t, func(c club) {
		round := c.race()
		id := round.Card.ID
		c.OK(c.buzz(round, Ada, true))
		c.is(c.buzz(round, Ada, false), contest.ErrAnswered)
		c.RunFor(Whole, 11*time.Second)
		slow := answer(round, Ben, true) // made now, and handled after Cy's
		c.RunFor(Whole, 4*time.Second)
		c.OK(c.buzz(round, Cy, false))
		c.OK(ErrorOf(c.Contests.AnswerRace(c.Context(), slow)))
		shown, took := c.until(id, showing)
		Equal(c, "the first round runs its time", took, 7*time.Second)
		Equal(c, "scores", scores(shown), "Ada 200; Ben 150; Cy 0; ")
		c.is(c.buzz(round, Person(1), true), contest.ErrClosed)

		second, took := c.until(id, asking)
		Equal(c, "shown for", took, 6*time.Second)
		c.is(c.buzz(round, Ben, true), contest.ErrClosed)
		for _, who := range []match.Player{Person(1), Ada, Ben} {
			c.OK(c.buzz(second, who, false))
		}
		c.RunFor(Whole, 3*time.Second)
		Equal(c, "it waits for Cy", c.read(id).Stage, contest.Asking)
		c.OK(c.buzz(second, Cy, true))
		_, took = c.until(id, showing)
		Equal(c, "it ends once all have answered", took, time.Second)

		end, _ := c.until(id, over)
		Equal(c, "rounds", end.Round, 3)
		Equal(c, "second place", end.Players[1].ID, Cy.ID)
		c.RunFor(Whole, 0)
		time.Sleep(25 * time.Hour)
		c.RunFor(Whole, time.Second)
		c.is(ErrorOf(c.Contests.Contest(c.Context(), id)), referee.ErrUnknownCard)
	})
}

func TestARoundThatEndsEarlyKeepsTheSpeedOfAPressOnItsWay(t *testing.T) {
	inClub(t, func(c club) {
		round := c.race()
		c.OK(c.buzz(round, Ada, false))
		c.until(round.Card.ID, showing)
		round, _ = c.until(round.Card.ID, asking)
		c.RunFor(Whole, 3*time.Second)
		earlier := answer(round, Ben, true)
		time.Sleep(50 * time.Millisecond)
		c.OK(c.buzz(round, Ada, true))
		c.OK(ErrorOf(c.Contests.AnswerRace(c.Context(), earlier)))
		Equal(c, "scores", scores(c.read(round.Card.ID)), "Ben 190; Ada 189; ")
	})
}

func TestOneQuickRacerCannotShutTheOthersOut(t *testing.T) {
	inClub(t, func(c club) {
		round := c.race()
		id := round.Card.ID
		c.OK(errors.Join(c.buzz(round, Ada, false), c.buzz(round, Ben, false)))
		c.until(id, showing)
		round, _ = c.until(id, asking)
		c.OK(c.buzz(round, Ada, false))
		c.until(id, showing)
		round, _ = c.until(id, asking)
		c.OK(c.buzz(round, Ada, false))
		c.RunFor(Whole, 10*time.Second)
		c.OK(c.buzz(round, Ben, true))
		_, took := c.until(id, showing)
		Equal(c, "it ends at half time", took, 2*time.Second)
	})
}

func TestARushDoesNotAskWhatWasJustMissed(t *testing.T) {
	inClub(t, func(c club) {
		kayles, err := notation.ParseSetup("kayles")
		c.OK(err)
		for range 20 {
			id, err := c.Contests.Rush(c.Context(), Ada, Hall, "en", kayles)
			c.OK(err)
			asked := map[string]bool{}
			for range contest.Mistakes {
				shown := c.read(id)
				asked[shown.Question.Position.String()] = true
				c.OK(c.Contests.AnswerRush(c.Context(), answer(shown, Ada, false)))
			}
			Equal(c, "different positions", len(asked), contest.Mistakes)
		}
	})
}

func TestAPressThatRacesTheEndIsCountedOrToldSo(t *testing.T) {
	inClub(t, func(c club) {
		round := c.race()
		c.RunFor(Whole, 21*time.Second)
		inTime := answer(round, Ada, true)
		time.Sleep(500 * time.Millisecond)
		c.is(c.buzz(round, Ben, true), contest.ErrClosed)
		c.OK(ErrorOf(c.Contests.AnswerRace(c.Context(), inTime)))
		shown, _ := c.until(round.Card.ID, showing)
		Equal(c, "scores", scores(shown), "Ada 100; ")
	})
}

func TestOneAnswerMeansOneUnderPressesAtOnce(t *testing.T) {
	inClub(t, func(c club) {
		round := c.race()
		c.Only(c.Race(func(int) (*referee.Match, error) { return new(referee.Match), c.buzz(round, Ada, true) }))
		for i := range 199 {
			c.OK(c.buzz(round, Person(i), i%2 == 0))
		}
		c.is(c.buzz(round, Ben, true), contest.ErrFull)
		Equal(c, "the best score", c.read(round.Card.ID).Players[0].Points, 200)

		id, err := c.Contests.Rush(c.Context(), Ben, Hall, "en", notation.Setup{})
		c.OK(err)
		first := answer(c.read(id), Ben, true)
		c.Only(c.Race(func(int) (*referee.Match, error) {
			return new(referee.Match), c.Contests.AnswerRush(c.Context(), first)
		}))
		Equal(c, "rush", scores(c.read(id)), "Ben 1; ")
	})
}

func TestARestartRepeatsTheRoundAndKeepsTheScores(t *testing.T) {
	inClub(t, func(c club) {
		first := c.race()
		c.OK(c.buzz(first, Ada, true))
		c.until(first.Card.ID, showing)
		for _, down := range []time.Duration{time.Second, time.Hour} {
			second, _ := c.until(first.Card.ID, asking)
			c.OK(c.buzz(second, Ben, true))
			c.Restart(down)
			again, took := c.until(first.Card.ID, func(r contest.Contest) bool { return r.Asked > second.Asked })
			if again.Round != 2 || !asking(again) || took > 2*time.Second || scores(again) != "Ada 200; Ben 0; " {
				c.Fatalf("after %v: %+v, %s", took, again.Progress, scores(again))
			}
			c.is(c.buzz(second, Ada, true), contest.ErrClosed)
		}
	})
}

func TestAChannelHasOneRaceWhichTwoEmptyRoundsEnd(t *testing.T) {
	inClub(t, func(c club) {
		open := func(host match.Player, place referee.Place, game string) (string, error) {
			return c.Contests.Race(c.Context(), host.ID, place, c.Terms(game).Setup, 7, 10)
		}
		c.is(ErrorOf(open(Ada, referee.Place{Channel: "dm"}, "nim")), contest.ErrAlone)
		c.is(ErrorOf(open(Ada, Hall, "3 4 5")), contest.ErrGame)
		c.is(ErrorOf(open(Ada, Hall, "take 1")), contest.ErrNoQuestion)
		idle, err := open(Ada, Hall, "surprise")
		c.OK(err)
		c.is(ErrorOf(open(Ben, Hall, "nim")), contest.ErrOneHere)
		c.OK(ErrorOf(open(Ben, Attic, "nim")))
		c.is(c.Contests.Start(c.Context(), idle, Ben.ID), contest.ErrNotHost)
		c.RunFor(Whole, 121*time.Second)
		id, err := open(Ben, Hall, "chomp")
		c.OK(err)
		c.is(c.Contests.Start(c.Context(), idle, Ada.ID), contest.ErrStarted)
		c.OK(c.Contests.Start(c.Context(), id, Ben.ID))
		c.is(ErrorOf(open(Ben, Hall, "nim")), contest.ErrOneHere)
		end, _ := c.until(id, over)
		Equal(c, "rounds", end.Round, 2)
	})
}

func TestNobodyWhoIsAnsweringGetsHelp(t *testing.T) {
	inClub(t, func(c club) {
		explain := func(who match.Player, place referee.Place, p game.Position) error {
			return ErrorOf(c.Explain(who, place, p))
		}
		other, _ := notation.Parse("100 200")
		round, dm, elsewhere := c.race(), referee.Place{Channel: "dm"}, referee.Place{Guild: "5", Channel: "far"}
		asked := round.Question.Position
		c.is(explain(Ben, Attic, asked), contest.ErrSecret)
		c.is(explain(Ben, dm, asked), contest.ErrSecret)
		c.OK(explain(Ben, elsewhere, asked))
		for _, m := range round.Question.Moves {
			if after, _ := asked.Play(m); !after.Over() {
				c.is(explain(Ben, Hall, after), contest.ErrSecret)
			}
		}
		c.OK(explain(Ben, Hall, other))
		c.OK(c.buzz(round, Ben, true))
		c.until(round.Card.ID, showing)
		c.OK(explain(Ben, Hall, asked))
		c.until(round.Card.ID, asking)
		c.is(explain(Ben, elsewhere, other), contest.ErrAnswering)

		id, err := c.Contests.Rush(c.Context(), Cy, dm, "en", notation.Setup{})
		c.OK(err)
		c.is(explain(Cy, elsewhere, other), contest.ErrAnswering)
		if _, err := c.Classes.Pose(c.Context(), Cy.ID, Hall, "3 4 5", time.Hour); err == nil {
			c.Error("a rush's player could pose a position, and so reveal it")
		}
		c.until(id, over)
		c.OK(explain(Cy, elsewhere, other))
		c.PlaySet(Ada, Cy)
		c.is(ErrorOf(c.Contests.Rush(c.Context(), Cy, dm, "en", notation.Setup{})), guard.ErrInSet)
	})
}

// rush plays the answers, and leaves it running.
func (c club) rush(who match.Player, game string, answers string) string {
	c.Helper()
	id, err := c.Contests.Rush(c.Context(), who, Hall, "en", c.Terms(game).Setup)
	c.OK(err)
	for _, mark := range answers {
		c.OK(c.Contests.AnswerRush(c.Context(), answer(c.read(id), who, mark == '+')))
	}
	return id
}

func (c club) rushTable() (text string) {
	for _, line := range c.Table(Ada, tables.Spot{Table: tables.ByRush}).Lines {
		text += fmt.Sprint(line.Player.Name, " ", line.Standing.Rush, "; ")
	}
	return text
}

func TestARushEndsWithItsThirdMistakeOrItsTime(t *testing.T) {
	inClub(t, func(c club) {
		out := c.read(c.rush(Ada, "nim", "+-++--"))
		if !over(out) || len(out.Missed) != 3 || out.Best != 3 {
			c.Fatalf("got %+v", out)
		}
		c.is(c.Contests.AnswerRush(c.Context(), answer(out, Ada, true)), contest.ErrClosed)

		id := c.rush(Ada, "nim", "++")
		c.is(c.Contests.AnswerRush(c.Context(), answer(c.read(id), Ben, true)), contest.ErrNotYours)
		c.RunFor(Whole, time.Minute)
		c.Restart(time.Hour)
		c.RunFor(Whole, 0)
		c.OK(c.Contests.AnswerRush(c.Context(), answer(c.read(id), Ada, false)))
		end, took := c.until(id, over)
		Equal(c, "downtime is given back", took, 2*time.Minute+time.Second)
		Equal(c, "best", end.Best, 3)
	})
}

func TestTheRushTableHasThisWeeksBestOfTheDefaultGame(t *testing.T) {
	inClub(t, func(c club) { // simulated time begins on a Saturday
		c.rush(Ada, "nim", "++++")
		c.rush(Ada, "chomp", "++++++") // this ends the first
		c.rush(Ada, "nim", "+---")
		c.rush(Ben, "nim", "++---")
		c.rush(Cy, "nim", "---")
		time.Sleep(47 * time.Hour)
		Equal(c, "on Sunday", c.rushTable(), "Ada 4; Ben 2; ")
		time.Sleep(time.Hour)
		Equal(c, "on Monday", c.rushTable(), "")
		Equal(c, "best ever", c.read(c.rush(Ben, "nim", "+---")).Best, 2)
		Equal(c, "later", c.rushTable(), "Ben 1; ")
		c.Sound()
		c.Tamper(`UPDATE rushes SET score = 9 WHERE player_id = $1`, Ben.ID)
		audit, err := c.Archive.Verify(c.Context())
		c.OK(err)
		Equal(c, "verify notices a changed score", len(audit.Faults) > 0, true)
		c.Tamper(`UPDATE rushes SET score = 1 WHERE player_id = $1`, Ben.ID)
	})
}

func TestForgettingLeavesNothingOfAContestantAndTheRaceGoesOn(t *testing.T) {
	inClub(t, func(c club) {
		zed := match.Player{ID: "987654321", Name: "Zedekiah"}
		c.rush(zed, "nim", "++---")
		id, err := c.Contests.Race(c.Context(), zed.ID, Hall, notation.Setup{}, 3, 20)
		c.OK(errors.Join(err, c.Contests.Start(c.Context(), id, zed.ID)))
		round, _ := c.until(id, asking)
		c.OK(errors.Join(c.buzz(round, zed, true), c.buzz(round, Ben, true)))
		c.rush(zed, "nim", "+")
		c.OK(c.Forget(zed))
		c.Lacks(zed.ID, zed.Name)
		end, _ := c.until(id, over)
		Equal(c, "scores", scores(end), "Ben 200; ")
		Equal(c, "table", c.rushTable(), "")
	})
}
