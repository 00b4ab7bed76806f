package referee_test

import (
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/match"
)

func TestTwoAcceptOneChallenge(t *testing.T) {
	inRounds(t, func(c *Club) {
		m := c.Must(c.Offer(Ada, Anyone, Hall))
		won := c.Only(c.Race(func(i int) (*referee.Match, error) {
			return c.Accept(c.Context(), m.ID, []match.Player{Ben, Cy}[i])
		}))
		Equal(c, "players", c.Load(m).Players, won.Players)
		c.WalkAway(m)
	})
}

func TestOneAcceptsTwoChallengesOfOnePlayer(t *testing.T) {
	inRounds(t, func(c *Club) {
		offers := []*referee.Match{c.Must(c.Offer(Ben, Ada, Hall)), c.Must(c.Offer(Ben, Anyone, Hall))}
		c.Only(c.Race(func(i int) (*referee.Match, error) { return c.Accept(c.Context(), offers[i].ID, Ada) }))
		c.WalkAway(offers[0])
		c.WalkAway(offers[1])
	})
}

func TestTwoChallengeEachOther(t *testing.T) {
	inRounds(t, func(c *Club) {
		pair := []match.Player{Ada, Ben}
		c.WalkAway(c.Only(c.Race(func(i int) (*referee.Match, error) { return c.Offer(pair[i], pair[1-i], Hall) })))
	})
}

func TestBothAskForRematch(t *testing.T) {
	inRounds(t, func(c *Club) {
		old := c.Begin(Ben, c.Terms("3"))
		c.WalkAway(old)
		done := c.Race(func(i int) (*referee.Match, error) { return c.Rematch(c.Context(), old.ID, old.Players[i], Hall) })
		if len(done) != 2 || done[0].ID != done[1].ID || c.Load(done[0]).Status != match.Live {
			c.Fatalf("want one live match for both, got %+v", done)
		}
		c.WalkAway(done[0])
	})
}

func TestBotRematchPressedTwice(t *testing.T) {
	inRounds(t, func(c *Club) {
		old := c.Begin(Perfect, c.Terms("3 4 5"))
		c.WalkAway(old)
		c.WalkAway(c.Only(c.Race(func(int) (*referee.Match, error) { return c.Rematch(c.Context(), old.ID, Ada, Hall) })))
	})
}

func TestMovePressedTwice(t *testing.T) {
	inRounds(t, func(c *Club) {
		m := c.Begin(Perfect, c.Terms("3 4 5"))
		c.Only(c.Race(func(int) (*referee.Match, error) { return c.Play(m, Ada, "A1") }))
		Equal(c, "plies", len(c.Load(m).Game().Plies), 2)
		c.WalkAway(m)
	})
}

func TestResultCountsOnce(t *testing.T) {
	inRounds(t, func(c *Club) {
		games := c.Standing(Ada).Wins + c.Standing(Ada).Losses
		terms := c.Terms("5")
		terms.Clock = time.Second
		m := c.MakeMoves(c.Begin(Ben, terms), 2)
		c.RunFor(Whole, 4*time.Second) // the last moment of grace
		c.Race(func(i int) (*referee.Match, error) {
			if i == 0 {
				return c.Play(m, Ada, "A3")
			}
			return c.Resign(c.Context(), m.ID, Ada.ID, 1)
		})
		m = c.MakeMoves(c.Begin(Ben, terms), 2)
		c.RunFor(Whole, 4*time.Second)
		time.Sleep(time.Millisecond)
		c.Only(c.Race(func(i int) (*referee.Match, error) {
			if i == 0 {
				return c.Play(m, Ada, "A3")
			}
			return nil, c.Sweep(Whole)
		}))
		Equal(c, "reason", c.Load(m).Game().Reason, match.TimedOut)
		games += 2
		Equal(c, "games counted", c.Standing(Ada).Wins+c.Standing(Ada).Losses, games)
	})
}

// inRounds runs a race often enough to meet several interleavings. Each round must leave the hall empty.
func inRounds(t *testing.T, round func(c *Club)) {
	t.Helper()
	Each(t, func(c *Club) {
		for range 15 {
			round(c)
			time.Sleep(time.Second)
		}
	})
}
