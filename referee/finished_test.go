package referee_test

import (
	"errors"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/archive"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/storage/storagetest"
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

func TestMalformedMatchesSpoilOnlyTheirOwnGames(t *testing.T) {
	At(t, storagetest.SQLite(t), func(c *Club) { // PostgreSQL holds no value of the wrong type
		badHeader, badEvent := c.PlaySet(Ada, Ben, Ada, Ada), c.PlaySet(Ada, Ben, Ada, Ada)
		c.Beat(Ada, Cy, Hall)
		c.Tamper(`UPDATE matches SET created_at = 'noon' WHERE id = $1`, badHeader.ID)
		c.Tamper(`UPDATE events SET at = 'noon' WHERE match_id = $1 AND seq = 2`, badEvent.ID)
		outcomes := func() (got [3]int) {
			for _, err := range c.Archive.Games(c.Context(), Hall.Guild, 0, time.Time{}) {
				switch {
				case err == nil:
					got[0]++
				case errors.Is(err, referee.ErrUnreadable):
					got[1]++
				default:
					got[2]++
				}
			}
			return got
		}
		Equal(c, "games read, unreadable and failed", outcomes(), [3]int{1, 4, 0})
		c.Tamper(`UPDATE results SET ended_at = 'noon'`)
		Equal(c, "the same without a time to go on from", outcomes(), [3]int{0, 0, 1})
	})
}
