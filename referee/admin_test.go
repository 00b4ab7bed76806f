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

func TestEndLeavesASetUnrated(t *testing.T) {
	inClub(t, func(c *club) {
		m := c.PlaySet(Ada, Ben)
		c.Tamper(`UPDATE events SET data = '3'`) // a deal that three moves finish
		c.Restart(0)
		m = c.MakeMoves(c.Load(m), 3)
		c.Refused(referee.ErrUnknownMatch)(c.End(c.Context(), Abroad.Guild, m.ID, len(m.Games)))
		c.Refused(referee.ErrStale)(c.End(c.Context(), Hall.Guild, m.ID, 1))
		Equal(c, "cause", c.Must(c.End(c.Context(), Hall.Guild, "#"+m.ID, 2)).Cause, match.Ended)
		c.Refused(match.ErrOver)(c.End(c.Context(), Hall.Guild, m.ID, len(m.Games)))
		Equal(c, "standing", [2]int{c.Standing(Ada).Wins, c.Standing(Ada).Sets()}, [2]int{1, 0})
		c.OK(c.Guard.CheckHelp(c.Context(), Ada.ID))

		private := c.Must(c.Offer(Ada, Perfect, referee.Place{Channel: "dm"}))
		c.Refused(referee.ErrUnknownMatch)(c.End(c.Context(), "", private.ID, 1))
		c.Sound()
	})
}

func TestSeasonEndsOnceAndKeepsItsSet(t *testing.T) {
	inClub(t, func(c *club) {
		c.Beat(Ada, Cy, Abroad)
		m := c.PlaySet(Ada, Ben, Ben)
		c.Only(c.Race(func(int) (*referee.Match, error) { return nil, c.Tables.EndSeason(c.Context(), Hall.Guild, 1) }))
		time.Sleep(time.Second)
		c.Must(c.Resign(c.Context(), m.ID, Ben.ID, 2))
		got := c.StatsOf(Ada)
		Equal(c, "season, wins and sets", [3]int{got.Season, got.Standing.Wins, got.Standing.SetsWon}, [3]int{2, 0, 0})
		Equal(c, "rating in the first season", c.Table(Ada, tables.Spot{Table: tables.ByRating, Season: 1}).Own.Rating.Value, 1662)

		var games [][2]int
		for r, err := range c.Archive.Games(c.Context(), Hall.Guild, 0, time.Time{}) {
			c.OK(err)
			games = append(games, [2]int{r.Game, r.Season})
		}
		Equal(c, "games and seasons", fmt.Sprint(games), "[[0 1] [1 1]]")
		c.Sound()
	})
}

func TestLanguageReachesLiveBoards(t *testing.T) {
	inClub(t, func(c *club) {
		m, french := c.Begin(Ben, c.Terms("3")), referee.Place{Guild: Hall.Guild, Channel: "salon", Locale: "fr"}
		for _, step := range [][2]string{{"de", "de"}, {"", "fr"}} {
			c.OK(c.SetLanguage(c.Context(), french, step[0]))
			Equal(c, "live match", c.Load(m).Place.Locale, step[1])
			Equal(c, "new match", c.Must(c.Offer(Cy, Perfect, french)).Place.Locale, step[1])
			Equal(c, "abroad", c.Must(c.Offer(Cy, Perfect, Abroad)).Place.Locale, "")
		}
	})
}
