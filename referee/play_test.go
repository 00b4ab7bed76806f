package referee_test

import (
	"errors"
	"testing"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/tables"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/notation"
)

func TestRefusedMoves(t *testing.T) {
	inClub(t, func(c *club) {
		old := c.begin(ben, c.terms("3 4"))
		m := c.must(c.move(old, ada, "A1"))
		c.refused(referee.ErrStale)(c.move(old, ben, "A1"))
		c.refused(match.ErrNotYourTurn)(c.move(m, ada, "A1"))
		c.refused(match.ErrNotYourMatch)(c.move(m, cy, "A1"))
		c.refused(match.ErrNotYourMatch)(c.Resign(c.Context(), m.ID, cy.ID, 1))
		if _, err := c.move(m, ben, "A3"); !errors.As(err, new(*game.MoveError)) {
			c.Errorf("an illegal move gave %v", err)
		}
		equal(c, "version", c.load(m).Version, m.Version)
	})
}

func TestBotRepliesInTheSameCommit(t *testing.T) {
	inClub(t, func(c *club) {
		terms := c.terms("1 2")
		terms.First = match.Guest
		m := c.begin(perfect, terms)
		equal(c, "position after the bot's opening", m.Game().Position.Tokens(), 2)

		unjam := c.db.Jam(c.T, "INSERT ON events", "NEW.seat = 1")
		c.refused(storage.ErrUnwritable)(c.move(m, ada, "A1"))
		equal(c, "turn when the reply cannot be stored", c.load(m).Turn(), m.Turn())
		unjam()

		c.must(c.move(m, ada, "A1"))
		c.restart(0)
		end := c.load(m)
		equal(c, "version", end.Version, m.Version+1)
		equal(c, "status", end.Status, match.Finished)
		equal(c, "winner", end.Game().Winner, match.Guest)
		equal(c, "losses to people", c.standing(ada).Losses, 0)
	})
}

func TestHintsGoStepByStep(t *testing.T) {
	inClub(t, func(c *club) {
		m := c.begin(ben, c.terms("4 take 2,3"))
		_, err := c.Hint(c.Context(), m.ID, ben.ID)
		c.refused(match.ErrNotYourTurn)(nil, err)
		c.run(whole, clock/2)
		for _, step := range []int{1, 2, 3, 3} {
			hint, err := c.Hint(c.Context(), m.ID, ada.ID)
			c.ok(err)
			equal(c, "step", hint.Step, step)
			equal(c, "move", heap.Format(hint.Move), "A3")
		}
		equal(c, "hints", c.load(m).Game().Hints, [2]int{3, 0})
		equal(c, "deadline", c.load(m).Deadline, m.Deadline)
		c.must(c.move(m, ada, "A3"))
		equal(c, "standing", c.standing(ada), tables.Standing{Found: 1, Choices: 1})
	})
}

func TestExplainingMyGameCountsAsAHint(t *testing.T) {
	inClub(t, func(c *club) {
		m := c.begin(ben, c.terms("3 4"))
		consult := func(player match.Player, text string, want bool) {
			c.Helper()
			position, err := notation.Parse(text)
			c.ok(err)
			counted, err := c.Consult(c.Context(), player.ID, position)
			c.ok(err)
			equal(c, text+" counted", counted, want)
		}
		consult(cy, "3 4", false)
		consult(ada, "3 5", false)
		consult(ada, "3 4 misere", false)
		consult(ben, "4 3", true)
		consult(ben, "3 4", true)
		equal(c, "hints", c.load(m).Game().Hints, [2]int{0, 1})
		c.must(c.move(m, ada, "A3"))
		consult(ben, "4", true)
		equal(c, "hints after a move", c.load(m).Game().Hints, [2]int{0, 2})
	})
}
