package referee_test

import (
	"testing"

	"github.com/nimbot/nimbot/referee"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/tables"
)

func TestForgettingSurvivesAStopBetweenSteps(t *testing.T) {
	inClub(t, func(c *club) {
		eve := match.Player{ID: "555000555000555000", Name: "Evangeline"}
		oldest := c.PlaySet(eve, Ben, eve, eve)
		c.RunFor(referee.Shard{Count: 1}, 1e9)
		for range 50 {
			c.Beat(eve, Ada, Hall)
		}
		c.RunFor(referee.Shard{Count: 1}, 1e9)
		newest := c.PlaySet(eve, Cy, eve, eve)
		c.Tamper(`UPDATE matches SET locale = 'cs', own_locale = 'cs' WHERE id = $1`, newest.ID)

		c.OK(c.BeginForgetting(c.Context(), eve.ID))
		Equal(c, "her standing", c.Standing(eve), tables.Standing{})
		c.Sound()

		// A row that is in the way of the second step stops the work after the first.
		c.Tamper(`INSERT INTO seats SELECT id, alias, guild_id, channel_id, 1 FROM matches, forgettings WHERE id = $1`, oldest.ID)
		Equal(c, "stopped", c.Store.FinishForgetting(c.Context()) != nil, true)
		c.Tamper(`DELETE FROM seats WHERE ended_at = 1`)
		c.Restart(0)
		Equal(c, "the newest is done", c.Load(newest).Players[match.Host].IsForgotten(), true)
		Equal(c, "its language", c.Load(newest).Place.Locale, "")
		Equal(c, "the oldest is not", c.Load(oldest).Players[match.Host], eve)
		c.Sound()

		fresh := c.PlaySet(eve, Ada, eve, eve)
		Equal(c, "the oldest is done", c.Load(oldest).Players[match.Host].IsForgotten(), true)
		Equal(c, "the new match", c.Load(fresh).Players[match.Host], eve)
		Equal(c, "her sets", c.Standing(eve).Sets(), 1)
		c.Sound()
	})
}
