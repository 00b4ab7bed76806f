package tables_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/guard"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/rating"
	"github.com/nimbot/nimbot/referee/tables"
)

func TestRatedTerms(t *testing.T) {
	inClub(t, func(c *club) {
		c.Refused(referee.ErrRatedBot)(c.Challenge(c.Context(), Ada, Perfect, Hall, c.Rated("nim")))
		for _, setup := range []string{"3 4 5", "take 1-3", "kayles"} {
			c.Refused(referee.ErrRatedGame)(c.Challenge(c.Context(), Ada, Ben, Hall, c.Rated(setup)))
		}
		terms := c.Rated("nim")
		for _, terms.Clock = range []time.Duration{0, 10 * time.Minute} {
			c.Refused(referee.ErrRatedClock)(c.Challenge(c.Context(), Ada, Ben, Hall, terms))
		}
		for i, setup := range []string{"nim", "take 1-4", "mixed"} {
			m := c.Must(c.Challenge(c.Context(), Ada, Person(i), Hall, c.Rated(setup)))
			Equal(c, "deals before accepting", len(c.Load(m).Games), 0)
		}
	})
}

func TestSetGoesOnAfterATimeoutAndDrawsAtOneAll(t *testing.T) {
	inClub(t, func(c *club) {
		m := c.MakeMoves(c.PlaySet(Ada, Ben), 2)
		c.RunFor(Whole, 36*time.Second)
		m = c.Load(m)
		Equal(c, "first game", m.Games[0].Reason, match.TimedOut)
		Equal(c, "starters", [2]match.Seat{m.Games[0].First, m.Games[1].First}, [2]match.Seat{match.Host, match.Guest})
		Equal(c, "sets so far", c.Standing(Ada).Sets(), 0)
		c.Refused(referee.ErrStale)(c.Resign(c.Context(), m.ID, Ben.ID, 1))
		c.Must(c.Resign(c.Context(), m.ID, Ben.ID, 2))
		c.RunFor(Whole, 76*time.Second) // nobody answers the decider
		m = c.Load(m)
		Equal(c, "rating", m.Ratings[match.Host].After, rating.Rating{Value: 1500, Deviation: 290, Provisional: true})
		Equal(c, "draws", c.Standing(Ada).SetsDrawn+c.Standing(Ben).SetsDrawn, 2)
		c.Sound()
	})
}

func TestSetIsRatedOnce(t *testing.T) {
	inClub(t, func(c *club) {
		for round := 1; round <= 15; round++ {
			m := c.PlaySet(Ada, Ben, Ben)
			won := c.Only(c.Race(func(i int) (*referee.Match, error) { return c.Resign(c.Context(), m.ID, m.Players[i].ID, 2) }))
			Equal(c, "stored changes", c.Load(m).Ratings, won.Ratings)
			Equal(c, "sets", [2]int{c.Standing(Ada).Sets(), c.Standing(Ben).Sets()}, [2]int{round, round})
			time.Sleep(Day)
		}
		c.Sound()
	})
}

func TestTwoSetsOfOnePlayerEndAtOnce(t *testing.T) {
	inClub(t, func(c *club) {
		for range 10 {
			other := c.Must(c.Challenge(c.Context(), Ada, Cy, Attic, c.Rated("mixed")))
			c.Must(c.Accept(c.Context(), other.ID, Cy))
			sets := []*referee.Match{c.PlaySet(Ada, Ben, Ben), c.Must(c.Resign(c.Context(), other.ID, Ada.ID, 1))}
			c.Race(func(i int) (*referee.Match, error) { return c.Resign(c.Context(), sets[i].ID, Ada.ID, 2) })
			time.Sleep(Day)
		}
		Equal(c, "sets", c.Standing(Ada).Sets(), 20)
		c.Sound()
	})
}

func TestThreeSetsADay(t *testing.T) {
	inClub(t, func(c *club) {
		m := c.Must(c.Challenge(c.Context(), Ada, Ben, Hall, c.Rated("nim")))
		time.Sleep(5 * time.Minute) // the day counts from the start of a set, not from its challenge
		free := time.Now().Add(Day)
		c.Must(c.Accept(c.Context(), m.ID, Ben))
		c.Must(c.Ready(c.Context(), m.ID, Ada.ID))
		c.Must(c.End(c.Context(), Hall.Guild, m.ID, 1))
		time.Sleep(time.Hour)
		c.PlaySet(Ben, Ada, Ada, Ada)
		m = c.PlaySet(Ada, Ben, Ada, Ben)

		_, err := c.Rematch(c.Context(), m.ID, Ben, Hall)
		if wait, ok := errors.AsType[*referee.WaitError](err); !ok || wait.Refusal != referee.ErrEnoughSets || !wait.Until.Equal(free) {
			c.Errorf("got %v, want a wait until %v", err, free)
		}
		open := c.Must(c.Challenge(c.Context(), Ben, Anyone, Hall, c.Rated("nim")))
		c.Refused(referee.ErrEnoughSets)(c.Accept(c.Context(), open.ID, Ada))
		c.PlaySet(Ada, Cy, Cy, Cy)
		c.WalkAway(c.Begin(Ben, c.Terms("nim")))
		time.Sleep(time.Until(free))
		c.PlaySet(Ada, Ben)
	})
}

func TestTwoRaceForTheLastSet(t *testing.T) {
	inClub(t, func(c *club) {
		for i := range 10 {
			pair := []match.Player{Person(2 * i), Person(2*i + 1)}
			c.PlaySet(pair[0], pair[1], pair...)
			c.PlaySet(pair[0], pair[1], pair...)
			offers := []*referee.Match{
				c.Must(c.Challenge(c.Context(), pair[0], Anyone, Hall, c.Rated("nim"))),
				c.Must(c.Challenge(c.Context(), pair[1], Anyone, Attic, c.Rated("nim"))),
			}
			c.Only(c.Race(func(i int) (*referee.Match, error) { return c.Accept(c.Context(), offers[i].ID, pair[1-i]) }))
		}
	})
}

func TestNoHelpDuringASet(t *testing.T) {
	inClub(t, func(c *club) {
		ctx, dm := c.Context(), referee.Place{Channel: "dm"}
		old := c.Must(c.Challenge(ctx, Ada, Perfect, dm, c.Terms("3 4 5")))
		c.WalkAway(old)
		aside := c.Must(c.Challenge(ctx, Ada, Perfect, dm, c.Terms("3 4 5")))
		today, err := c.Puzzles.Today(ctx, Ada, "")
		c.OK(err)
		set := c.PlaySet(Ada, Ben, Ben)
		helps := []func() error{
			func() error { return ErrorOf(c.NextHint(aside, Ada)) },
			func() error { return ErrorOf(c.Explain(Ben, referee.Place{}, aside.Game().Position)) },
			func() error { return ErrorOf(c.Review(ctx, old.ID, Ada.ID, dm)) },
			func() error { return ErrorOf(c.Puzzles.Today(ctx, Ada, "")) },
			func() error { return ErrorOf(c.Puzzles.Practice(ctx, Ben.ID)) },
			func() error { return ErrorOf(c.Puzzles.Solve(ctx, today[0].ID, Ada, "", nil)) },
			func() error { return ErrorOf(c.Play(aside, Ada, "A1")) },
			func() error { return ErrorOf(c.Rematch(ctx, old.ID, Ada, dm)) },
			func() error { return ErrorOf(c.Challenge(ctx, Ben, Perfect, Attic, c.Terms("nim"))) },
		}
		c.Refused(guard.ErrInSet)(nil, ErrorOf(c.NextHint(set, Ben)))
		c.Refused(referee.ErrNotOver)(nil, ErrorOf(c.Review(ctx, set.ID, Cy.ID, Hall)))
		for _, help := range helps {
			c.Refused(guard.ErrInSet)(nil, help())
		}
		c.Must(c.Resign(ctx, set.ID, Ben.ID, 2))
		for _, help := range helps {
			c.OK(help())
		}
	})
}

// Skills lie 150 Elo points apart, and starting a game is worth 400: more than skill, in a single game.
func TestRatingsFindTheOrderOfSkill(t *testing.T) {
	inClub(t, func(c *club) {
		const players = 6
		dice := rand.New(rand.NewPCG(1, 2))
		loser := func(starter, other int) match.Player {
			if lead := float64(150*(other-starter) + 400); dice.Float64() < 1/(1+math.Pow(10, -lead/400)) {
				return Person(other)
			}
			return Person(starter)
		}
		for range 12 {
			for a := range players {
				for b := range a {
					c.PlaySet(Person(a), Person(b), loser(a, b), loser(b, a))
				}
			}
			time.Sleep(Day)
		}
		lines := c.Table(Ada, tables.Spot{Table: tables.ByRating}).Lines
		Equal(c, "lines", len(lines), players)
		for skill := range players {
			own := c.Table(Person(skill), tables.Spot{Table: tables.ByRating}).Own
			if own.Rank < skill || own.Rank > skill+2 || own.Rating.Provisional {
				c.Errorf("the player who is number %d by skill ends as %+v", skill+1, own)
			}
		}
		c.Sound()
	})
}

func TestARatedSetIsNotDealtOnceTheBotHasLeft(t *testing.T) {
	inClub(t, func(c *club) {
		waiting := c.Must(c.Challenge(c.Context(), Ada, Ben, Hall, c.Rated("nim")))
		offered := c.Must(c.Challenge(c.Context(), Ada, Cy, Hall, c.Rated("nim")))
		time.Sleep(time.Minute)
		c.Must(c.Accept(c.Context(), waiting.ID, Ben))
		c.OK(c.Store.NoteRemoval(c.Context(), Hall.Guild, time.Now().UnixMilli()))
		c.Refused(referee.ErrRatedNeedsBot)(c.Ready(c.Context(), waiting.ID, Ada.ID))
		c.Refused(referee.ErrRatedNeedsBot)(c.Accept(c.Context(), offered.ID, Cy))
	})
}
