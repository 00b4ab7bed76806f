package referee_test

import (
	"strconv"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
)

func TestLimitOfLiveMatchesHoldsAcrossServers(t *testing.T) {
	inClub(t, func(c *club) {
		place := func(i int) referee.Place {
			return referee.Place{Guild: strconv.Itoa(100 + i), Channel: strconv.Itoa(200 + i)}
		}
		sent, received := c.Must(c.Offer(Ada, Ben, Hall)), c.Must(c.Offer(Cy, Ada, Hall))
		for i := range storage.MostSeats - 1 {
			c.Must(c.Offer(Ada, Perfect, place(i)))
		}
		for range 10 {
			c.WalkAway(c.Only(c.Race(func(i int) (*referee.Match, error) { return c.Offer(Ada, Perfect, place(50+i)) })))
		}
		c.Must(c.Offer(Ada, Perfect, place(50)))
		c.Refused(referee.ErrTooManyMatches)(c.Offer(Ada, Perfect, Hall))
		c.Refused(referee.ErrTooManyMatches)(c.Offer(Ada, Anyone, Hall))
		c.Refused(referee.ErrTooManyMatches)(c.Accept(c.Context(), received.ID, Ada))
		c.Refused(referee.ErrOpponentPlaying)(c.Accept(c.Context(), sent.ID, Ben))
		c.Must(c.Offer(Ada, Perfect, place(0))) // it replaces a game, and so needs no room
	})
}

func TestMatchWithoutAClock(t *testing.T) {
	inClub(t, func(c *club) {
		const Day = 24 * time.Hour
		terms := c.Terms("3 4")
		terms.Clock = 0
		m := c.Must(c.Challenge(c.Context(), Ada, Ben, Hall, terms))
		Equal(c, "time to accept", time.Until(m.Deadline), 7*Day)
		time.Sleep(6 * Day)
		c.Must(c.Decline(c.Context(), m.ID, Ben.ID))
		c.Refused(referee.ErrJustDeclined)(c.Offer(Ada, Ben, Hall))

		m = c.Begin(Cy, terms)
		Equal(c, "time to move", time.Until(m.Deadline), 30*Day)
		Equal(c, "what follows", m.OnDeadline(m.Deadline).Data, string(match.Abandoned))
		Equal(c, "time in a bot game", time.Until(c.Begin(Perfect, terms).Deadline), 7*Day)
	})
}
