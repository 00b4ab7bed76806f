package referee_test

import (
	"errors"
	"testing"

	"github.com/nimbot/nimbot/referee"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/tables"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/notation"
)

func TestRefusedMoves(t *testing.T) {
	inClub(t, func(c *club) {
		old := c.Begin(Ben, c.Terms("3 4"))
		m := c.Must(c.Play(old, Ada, "A1"))
		c.Refused(referee.ErrStale)(c.Play(old, Ben, "A1"))
		c.Refused(match.ErrNotYourTurn)(c.Play(m, Ada, "A1"))
		c.Refused(match.ErrNotYourMatch)(c.Play(m, Cy, "A1"))
		c.Refused(match.ErrNotYourMatch)(c.Resign(c.Context(), m.ID, Cy.ID, 1))
		if _, err := c.Play(m, Ben, "A3"); !errors.As(err, new(*game.MoveError)) {
			c.Errorf("an illegal move gave %v", err)
		}
		Equal(c, "version", c.Load(m).Version, m.Version)
	})
}

func TestBotRepliesInTheSameCommit(t *testing.T) {
	inClub(t, func(c *club) {
		terms := c.Terms("1 2")
		terms.First = match.Guest
		m := c.Begin(Perfect, terms)
		Equal(c, "position after the bot's opening", m.Game().Position.Tokens(), 2)

		unjam := c.DB.Jam(c.T, "INSERT ON events", "NEW.seat = 1")
		c.Refused(storage.ErrUnwritable)(c.Play(m, Ada, "A1"))
		Equal(c, "turn when the reply cannot be stored", c.Load(m).Turn(), m.Turn())
		unjam()

		c.Must(c.Play(m, Ada, "A1"))
		c.Restart(0)
		end := c.Load(m)
		Equal(c, "version", end.Version, m.Version+1)
		Equal(c, "status", end.Status, match.Finished)
		Equal(c, "winner", end.Game().Winner, match.Guest)
		Equal(c, "losses to people", c.Standing(Ada).Losses, 0)
	})
}

func TestHintsGoStepByStep(t *testing.T) {
	inClub(t, func(c *club) {
		m := c.Begin(Ben, c.Terms("4 take 2,3"))
		_, err := c.NextHint(m, Ben)
		c.Refused(match.ErrNotYourTurn)(nil, err)
		c.RunFor(Whole, Clock/2)
		for _, step := range []int{1, 2, 3, 3} {
			hint, err := c.NextHint(m, Ada)
			c.OK(err)
			Equal(c, "step", hint.Step, step)
			Equal(c, "move", heap.Format(hint.Move), "A3")
		}
		Equal(c, "hints", c.Load(m).Game().Hints, [2]int{3, 0})
		Equal(c, "deadline", c.Load(m).Deadline, m.Deadline)
		c.Must(c.Play(m, Ada, "A3"))
		Equal(c, "standing", c.Standing(Ada), tables.Standing{Found: 1, Choices: 1})
	})
}

func TestExplainingMyGameCountsAsAHint(t *testing.T) {
	inClub(t, func(c *club) {
		m := c.Begin(Ben, c.Terms("3 4"))
		consult := func(player match.Player, text string, want bool) {
			c.Helper()
			position, err := notation.Parse(text)
			c.OK(err)
			counted, err := c.Explain(player, referee.Place{}, position)
			c.OK(err)
			Equal(c, text+" counted", counted, want)
		}
		consult(Cy, "3 4", false)
		consult(Ada, "3 5", false)
		consult(Ada, "3 4 misere", false)
		consult(Ben, "4 3", true)
		consult(Ben, "3 4", true)
		Equal(c, "hints", c.Load(m).Game().Hints, [2]int{0, 1})
		c.Must(c.Play(m, Ada, "A3"))
		consult(Ben, "4", true)
		Equal(c, "hints after a move", c.Load(m).Game().Hints, [2]int{0, 2})
	})
}
