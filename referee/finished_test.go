package referee_test

import (
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/archive"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
)

func TestFinishedGamesAgreeWithTheirMatchesOverSeveralPages(t *testing.T) {
	inClub(t, func(c *club) {
		c.PlaySet(Ada, Ben, Ada, Ada)
		for range 3 {
			c.Beat(Ada, Cy, Hall)
		}
		c.Beat(Ada, Cy, Abroad)
		c.Tamper(`UPDATE matches SET version = 15000`) // as if each were very long, so that a page holds two
		type played struct {
			match               string
			game, season, moves int
			rulings             [2]referee.Ruling
		}
		of := func(r archive.Result) played {
			return played{r.Match.ID, r.Game, r.Season, len(r.Match.Log), r.Match.Rulings}
		}
		times := map[played]int{}
		for r, err := range c.Archive.Games(c.Context(), Hall.Guild, 0, time.Time{}) {
			c.OK(err)
			times[of(r)]++
		}
		Equal(c, "games", len(times), 5)
		for m, err := range c.Archive.Matches(c.Context()) {
			c.OK(err)
			for i := range m.Games {
				if m.Place.Guild == Hall.Guild {
					Equal(c, "times yielded", times[of(archive.Result{Match: m, Game: i, Season: 1})], 1)
				}
			}
		}
	})
}
