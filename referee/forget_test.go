package referee_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/tables"
)

func TestForgetLeavesNoTrace(t *testing.T) {
	inClub(t, func(c *club) {
		eve, dm := match.Player{ID: "555000555000555000", Name: "Evangeline"}, referee.Place{Channel: "777000777000777000"}
		c.PlaySet(eve, Ben, Ben, eve)
		c.OK(c.Tables.EndSeason(c.Context(), Hall.Guild, 1))
		c.Beat(Ada, eve, Abroad)
		c.Answer(eve, Hall.Guild, true)
		c.Answer(eve, "", true)
		c.OK(c.Tables.Exclude(c.Context(), "9", eve, true))
		c.WalkAway(c.Must(c.Offer(eve, Perfect, dm)))
		c.Must(c.Offer(eve, Perfect, dm))
		c.Must(c.Offer(eve, Anyone, Attic))
		invited := c.Must(c.Offer(Cy, eve, Attic))
		set := c.PlaySet(Ada, eve)

		c.OK(c.Forget(eve))
		c.Lacks(eve.ID, eve.Name, dm.Channel)
		Equal(c, "challenge", c.Load(invited).Status, match.Cancelled)
		Equal(c, "set", c.Load(set).Score(), [2]int{2, 0})
		Equal(c, "Ada's rating", c.StatsOf(Ada).Rating.Value, 1662)
		Equal(c, "lines", len(c.Table(Ada, tables.Spot{Table: tables.ByRating}).Lines), 1)
		c.Refused(referee.ErrOpponentGone)(c.Rematch(c.Context(), set.ID, Ada, Hall))
		c.Sound()

		c.Beat(eve, Ada, Hall)
		Equal(c, "a fresh start", c.Standing(eve), tables.Standing{Wins: 1, UnaidedWins: 1, Choices: 1})
		c.OK(c.Forget(eve))
		c.Sound()
	})
}

func TestForgetAmongManyPages(t *testing.T) {
	inClub(t, func(c *club) {
		const players = 20
		player := func(i int) match.Player {
			return match.Player{ID: fmt.Sprintf("5550005550005550%02d", i%players), Name: fmt.Sprintf("Evangeline %02d", i%players)}
		}
		for i := range 200 {
			c.Beat(player(i*7), player(i*7+1+i%5), Hall)
		}
		for i := range players {
			c.OK(c.Forget(player(i)))
			c.Lacks(player(i).ID, player(i).Name)
		}
	})
}

func TestForgetRacesAnOpponent(t *testing.T) {
	inClub(t, func(c *club) {
		for range 10 {
			m := c.Must(c.Challenge(c.Context(), Ada, Ben, Hall, c.Rated("nim")))
			c.Race(func(i int) (*referee.Match, error) {
				if i == 0 {
					return c.Accept(c.Context(), m.ID, Ben)
				}
				return nil, c.Forget(Ada)
			})
			m = c.Load(m)
			Equal(c, "over and forgotten", m.Over() && m.Players[match.Host].IsForgotten(), true)
			time.Sleep(Day) // the day's sets still count
		}
		c.Sound()
	})
}
