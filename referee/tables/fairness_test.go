package tables_test

import (
	"errors"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/puzzle"
	"github.com/nimbot/nimbot/referee/tables"
)

func TestOnlyAPlayedGameCounts(t *testing.T) {
	inClub(t, func(c *club) {
		for _, game := range []struct {
			position string
			moves    int
			resigns  match.Player
			want     referee.Ruling
		}{
			{"3 4 5", 0, Ben, referee.Unplayed},
			{"3 4 5", 0, Ada, referee.Unplayed},
			{"3 4 5", 1, Ben, referee.Unplayed},
			{"1", 1, Anyone, referee.Unplayed},
			{"1 1", 2, Anyone, referee.NoChoice},
			{"5 take 1", 5, Anyone, referee.NoChoice},
			{"4 4", 2, Ben, referee.NoChoice}, // only the loser had one
		} {
			m := c.MakeMoves(c.Begin(Ben, c.Terms(game.position)), game.moves)
			if game.resigns != Anyone {
				m = c.Must(c.Resign(c.Context(), m.ID, game.resigns.ID, 1))
			}
			Equal(c, game.position, [2]referee.Ruling{m.Rulings[0], c.Load(m).Rulings[0]}, [2]referee.Ruling{game.want, game.want})
		}
		c.agrees(tables.Spot{Table: tables.ByWins}, nil, 1)
		Equal(c, "head to head", c.StatsOf(Ben).LostToReader, 0)
		c.Sound()
	})
}

func TestOnceADealIsShownEveryResultCounts(t *testing.T) {
	inClub(t, func(c *club) {
		for _, resigned := range [][]match.Player{nil, {Ada}} {
			m := c.PlaySet(Ada, Ben, resigned...)
			for ; !m.Over(); m = c.Load(m) {
				if m.Game().ToMove() == match.Guest {
					c.MakeMoves(m, 1)
				}
				c.RunFor(Whole, 36*time.Second)
			}
			Equal(c, "rated", m.WasRated(), true)
		}
		Equal(c, "sets lost", c.Standing(Ada).SetsLost, 2)
		c.Sound()
	})
}

func TestSetThatWentOnAfterANoShowStillCounts(t *testing.T) {
	inClub(t, func(c *club) {
		m := c.PlaySet(Ada, Ben, Ada)
		c.Tamper(`UPDATE events SET kind = 'timeout' WHERE kind = 'resign'`)
		c.Tamper(`UPDATE results SET ruling = ''`)
		c.Tamper(`UPDATE standings SET losses = 1 WHERE player_id = '1'`)
		c.Tamper(`UPDATE standings SET wins = 1, unaided_wins = 1 WHERE player_id = '2'`)
		c.Tamper(`INSERT INTO scores (player_id, guild_id, season, board, hidden, score, lapsed_score)
			SELECT player_id, guild_id, season, 'wins', 0, wins, 0 FROM standings`)
		c.Tamper(`INSERT INTO census SELECT guild_id, season, board, score, 1 FROM scores`)
		c.Restart(0)
		c.Sound()
		m = c.Must(c.Resign(c.Context(), m.ID, Ada.ID, 2))
		Equal(c, "Ben's wins and rating", [2]int{c.Standing(Ben).Wins, m.Ratings[match.Guest].After.Value}, [2]int{1, 1662})
		c.Sound()
	})
}

func TestRefundIsGivenOnceAndLaterSetsBuildOnIt(t *testing.T) {
	inClub(t, func(c *club) {
		refund := func(want int) {
			c.Helper()
			sets, err := c.Tables.RefundOpponents(c.Context(), Hall.Guild, Cy.ID)
			c.OK(err)
			Equal(c, "sets refunded", sets, want)
			c.Sound()
		}
		c.PlaySet(Cy, Ben, Ben, Ben)
		c.OK(c.Tables.EndSeason(c.Context(), Hall.Guild, 1))
		refund(0)

		c.PlaySet(Cy, Ada, Ada, Ada)
		c.PlaySet(Cy, Ada, Ada, Ada)
		won := c.PlaySet(Cy, Ben, Cy, Cy).Ratings[match.Guest].After.Value
		refund(2)
		refund(0)
		Equal(c, "ratings", [2]int{c.StatsOf(Ada).Rating.Value, c.StatsOf(Ben).Rating.Value}, [2]int{1500, won})
		Equal(c, "on the table", c.Table(Ada, tables.Spot{Table: tables.ByRating}).Own.Rating.Value, 1500)
		Equal(c, "end of the history", c.StatsOf(Ada).History[2].Value, 1500)

		next := c.PlaySet(Cy, Ada, Ada, Ada)
		Equal(c, "before the next set", c.Load(next).Ratings[match.Guest].Before.Value, 1500)
		c.PlaySet(Ada, Ben, Ben, Ben)
		refund(1)
		c.OK(c.Forget(Ada))
		c.Sound()
	})
}

func TestLimitsOutliveForgetting(t *testing.T) {
	inClub(t, func(c *club) {
		ctx := c.Context()
		c.OK(c.Tables.Exclude(ctx, Hall.Guild, Cy, true))
		today := c.Today(Ada, Hall.Guild).ID
		c.Answer(Ada, Hall.Guild, false)
		for _, leaver := range []match.Player{Ada, Ada, Ben} {
			c.PlaySet(Ada, Ben, Ben, Ben)
			c.OK(c.Forget(leaver))
		}
		c.OK(c.Forget(Ada))
		c.OK(c.Forget(Cy))
		c.Restart(0)

		c.Refused(referee.ErrEnoughSets)(c.Challenge(ctx, Ben, Ada, Hall, c.Rated("nim")))
		c.OK(c.Tables.Exclude(ctx, Hall.Guild, Ada, true))
		c.OK(c.Forget(Ada))
		c.Must(c.Challenge(ctx, Ben, Ada, Abroad, c.Rated("nim")))
		c.Refused(puzzle.ErrAttemptUsed)(nil, ErrorOf(c.Puzzles.Today(ctx, Ada, Abroad.Guild)))
		_, err := c.Puzzles.Solve(ctx, today, Ada, Hall.Guild, nil)
		if wait, ok := errors.AsType[*referee.WaitError](err); !ok || !wait.Until.Equal((today + 1).Day()) {
			c.Errorf("a second attempt got %v, want a wait until midnight", err)
		}
		Equal(c, "excluded", c.Table(Ada, tables.Spot{Table: tables.ByWins}).Excluded, true)
		c.OK(c.Tables.Exclude(ctx, Hall.Guild, Cy, false))
		c.Beat(Ada, Cy, Hall)
		c.agrees(tables.Spot{Table: tables.ByWins}, model{Cy: 0}, 1)

		c.OK(c.Tables.Exclude(ctx, Hall.Guild, Ada, false))
		time.Sleep(91 * Day)
		c.RunFor(Whole, 0)
		c.Tamper(`INSERT INTO mark_key SELECT 2, hash FROM marks`) // breaks a constraint unless all have gone
		c.PlaySet(Ada, Ben, Ben, Ben)
		c.Answer(Ada, Hall.Guild, true)
		c.Sound()
	})
}
