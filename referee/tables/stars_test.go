package tables_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/nimbot/nimbot/migrations"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/tables"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/games"
)

func (c *club) beatBotAt(player match.Player, setup string, level strategy.Level, hinted bool) {
	c.Helper()
	m := c.Must(c.Challenge(c.Context(), player, match.Bot(level), Hall, c.Terms(setup)))
	if hinted {
		c.OK(ErrorOf(c.NextHint(m, player)))
	}
	for m = c.Load(m); !m.Over(); {
		a, err := strategy.New().Analyze(c.Context(), m.Game().Position)
		c.OK(err)
		m = c.Must(c.PlayMove(m, slices.Concat(a.WinningMoves, slices.Collect(m.Game().Position.Moves()))[0]))
	}
	Equal(c, "the winner of "+setup, m.Game().Winner, match.Host)
}

func TestTheUpgradeCountsStarsAsGamesDo(t *testing.T) {
	inClub(t, func(c *club) {
		for i, deal := range games.Deals() {
			c.beatBotAt(Ada, deal, strategy.Level(1+i%4), false)
		}
		c.beatBotAt(Ada, "nim", strategy.Perfect, true)
		c.beatBotAt(Ada, "3 4 5", strategy.Perfect, false)
		c.beatBotAt(Ada, "nim misere", strategy.Perfect, false)
		for _, player := range []match.Player{Ben, Person(7)} {
			c.beatBotAt(player, "nim", strategy.Hard, false)
			c.beatBotAt(player, "nim", strategy.Easy, false)
		}
		c.OK(c.Forget(Person(7)))
		c.OK(c.BeginForgetting(c.Context(), Ben.ID))
		Equal(c, "stars", tables.AllStars(c.Standing(Ada)), 26)

		file, err := migrations.FS.ReadFile("00003_third_release.sql")
		c.OK(err)
		_, section, _ := strings.Cut(string(file), "-- ===== Stars =====")
		section, _, _ = strings.Cut(section, "-- =====")
		c.Tamper(`UPDATE results SET ruling = '' WHERE winner_id = $1`, Ada.ID) // as the first release left them
		c.Tamper(`DELETE FROM scores WHERE board = 'stars'`)
		c.Tamper(`DELETE FROM census WHERE board = 'stars'`)
		c.Tamper(`ALTER TABLE standings DROP COLUMN stars`)
		c.Tamper(section)
		c.Restart(0)
		Equal(c, "stars after the upgrade", tables.AllStars(c.Standing(Ada)), 26)
		c.Sound()
		c.OK(c.Store.FinishForgetting(c.Context()))
		c.Sound()
	})
}
