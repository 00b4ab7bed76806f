package tables_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/rating"
	"github.com/nimbot/nimbot/referee/tables"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

// beatBot plays winning moves on deals until one game with a choice in it is won.
func (c *club) beatBot(player match.Player, level strategy.Level) {
	c.Helper()
	for engine := strategy.New(); ; {
		m := c.Must(c.Challenge(c.Context(), player, match.Bot(level), Hall, c.Terms("take 1-4")))
		for !m.Over() {
			a, err := engine.Analyze(c.Context(), m.Game().Position)
			c.OK(err)
			if !a.Win {
				break // the next deal replaces it
			}
			m = c.Must(c.PlayMove(m, a.WinningMoves[0]))
		}
		if m.Over() {
			return
		}
	}
}

// A model is a table kept naively: a number for each listed player, of which more is better.
type model map[match.Player]int

// agrees reads every page of a table as every player, and holds it against the model.
func (c *club) agrees(spot tables.Spot, want model, readers int) {
	c.Helper()
	rank := func(p match.Player) (rank int) {
		if _, listed := want[p]; !listed {
			return 0
		}
		for _, n := range want {
			if n > want[p] {
				rank++
			}
		}
		return rank + 1
	}
	for i := range readers {
		var ranks []int
		seen := make(map[string]bool)
		for spot.Page = range len(want)/10 + 2 {
			board, own := c.Table(Person(i), spot), 0
			if board.Own != nil {
				own = board.Own.Rank
			}
			Equal(c, "own rank by "+string(spot.Table), own, rank(Person(i)))
			Equal(c, "more", board.More, len(want) > 10*(spot.Page+1))
			for _, line := range board.Lines {
				Equal(c, "rank by "+string(spot.Table), line.Rank, rank(match.Player(line.Player)))
				ranks, seen[line.Player.ID] = append(ranks, line.Rank), true
			}
		}
		if !slices.IsSorted(ranks) || len(ranks) != len(want) || len(seen) != len(want) {
			c.Fatalf("%+v: ranks %v of %d players, want %d", spot, ranks, len(seen), len(want))
		}
	}
}

func TestTablesAgreeWithAModel(t *testing.T) {
	inClub(t, func(c *club) {
		const players = 24
		dice := rand.New(rand.NewPCG(3, 4))
		want := map[tables.Table]model{tables.ByWins: {}, tables.ByRating: {}, tables.ByBot: {}, tables.ByPuzzle: {}}
		for range 4 {
			time.Sleep(Day)
			for i := range players {
				p, other := Person(i), Person((i+1+dice.IntN(players-1))%players)
				switch dice.IntN(5) {
				case 0:
					c.Beat(p, other, Abroad)
				case 1:
					c.Beat(p, other, Hall)
					want[tables.ByWins][p]++
					want[tables.ByWins][other] += 0
				case 2:
					m := c.PlaySet(p, other, other, other)
					want[tables.ByRating][p], want[tables.ByRating][other] = m.Ratings[0].After.Value, m.Ratings[1].After.Value
				case 3:
					level := 1 + dice.IntN(2)
					c.beatBot(p, strategy.Level(level))
					if best := want[tables.ByBot][p]; best/100 <= level {
						want[tables.ByBot][p] = max(best, 100*level) + 1
					}
				}
				right := dice.IntN(4) > 0
				c.Answer(p, Hall.Guild, right)
				if want[tables.ByPuzzle][p]++; !right {
					want[tables.ByPuzzle][p] = 0
				}
			}
		}
		for _, i := range []int{2, 3} {
			c.OK(c.Tables.Exclude(c.Context(), Hall.Guild, Person(i), true))
		}
		c.OK(c.Tables.Exclude(c.Context(), Hall.Guild, Person(3), false))
		c.OK(c.Tables.Exclude(c.Context(), Abroad.Guild, Person(4), true))
		for table, want := range want {
			delete(want, Person(2))
			c.agrees(tables.Spot{Table: table}, want, players)
		}

		c.OK(c.Tables.EndSeason(c.Context(), Hall.Guild, 1))
		time.Sleep(9 * Day)
		for table, want := range want {
			c.agrees(tables.Spot{Table: table, Season: 1}, want, 3)
			c.agrees(tables.Spot{Table: table}, nil, 1)
		}
		c.Beat(Person(2), Person(0), Hall)
		c.agrees(tables.Spot{Table: tables.ByWins}, model{Person(0): 0}, 3)
		c.Sound()
	})
}

func TestOddPages(t *testing.T) {
	inClub(t, func(c *club) {
		c.Beat(Ada, Ben, Hall)
		Equal(c, "spot", c.Table(Ben, tables.Spot{Table: tables.ByWins, Season: 7, Page: -1}).Spot, tables.Spot{Table: tables.ByWins, Season: 1})
		far := c.Table(Ben, tables.Spot{Table: tables.ByWins, Page: math.MaxInt})
		Equal(c, "lines and own rank past the end", [2]int{len(far.Lines), far.Own.Rank}, [2]int{0, 2})
		c.Refused(referee.ErrNeedsServer)(nil, ErrorOf(c.Tables.Leaderboard(c.Context(), "", Ada.ID, tables.Spot{Table: tables.ByWins})))
	})
}

func TestSettledRatingsComeFirstUntilTheyLapse(t *testing.T) {
	inClub(t, func(c *club) {
		for range 15 {
			time.Sleep(Day / 2)
			c.PlaySet(Ada, Ben, Ada, Ben)
		}
		c.PlaySet(Cy, Person(0), Person(0), Person(0))
		Equal(c, "provisional after 15 sets", c.StatsOf(Ada).Rating.Provisional, false)
		for range 100 {
			own, now := c.Table(Ada, tables.Spot{Table: tables.ByRating}).Own, c.StatsOf(Ada).Rating
			Equal(c, "rating on the table", own.Rating, now)
			Equal(c, "behind a higher provisional rating", own.Rank > 1, now.Provisional)
			time.Sleep(Day)
		}
		c.Beat(Ada, Ben, Hall)
		Equal(c, "provisional after 100 days", c.Table(Ada, tables.Spot{Table: tables.ByRating}).Own.Rating.Provisional, true)
		c.Sound()
	})
}

func TestLadderNeedsADealWithoutHints(t *testing.T) {
	inClub(t, func(c *club) {
		c.Must(c.Play(c.Begin(Perfect, c.Terms("3")), Ada, "A3"))
		for m := c.Begin(Perfect, c.Terms("take 1-4")); c.Standing(Ada).BotWins < 2; {
			hint, err := c.NextHint(m, Ada)
			c.OK(err)
			if m = c.Must(c.Play(m, Ada, heap.Format(hint.Move))); m.Over() {
				m = c.Begin(Perfect, c.Terms("take 1-4"))
			}
		}
		Equal(c, "best level", c.Standing(Ada).BestLevel, 0)
		c.beatBot(Ada, strategy.Perfect)
		Equal(c, "best level", c.Standing(Ada).BestLevel, int(strategy.Perfect))
	})
}

func TestStats(t *testing.T) {
	inClub(t, func(c *club) {
		c.PlaySet(Ada, Ben, Ada, Ada)
		c.Beat(Ben, Ada, Hall)
		c.Beat(Ben, Ada, Hall)
		c.Beat(Ben, Cy, Hall)
		c.Beat(Ben, Ada, Abroad)
		m := c.Must(c.Play(c.Begin(Ben, c.Terms("4")), Ada, "A1"))
		c.Must(c.Play(c.Must(c.Play(m, Ben, "A1")), Ada, "A2"))

		got := c.StatsOf(Ben)
		Equal(c, "record", [2]int{got.Standing.Wins, got.Standing.Losses}, [2]int{3, 1})
		Equal(c, "against Ada", [2]int{got.WonAgainstReader, got.LostToReader}, [2]int{2, 1})
		Equal(c, "Ada's accuracy", [2]int{c.Standing(Ada).Found, c.Standing(Ada).Choices}, [2]int{1, 4})
		if want := []rating.Rating{{Value: 1500, Deviation: 350, Provisional: true}, {Value: 1662, Deviation: 290, Provisional: true}}; !slices.Equal(got.History, want) {
			c.Errorf("history = %v, want %v", got.History, want)
		}
		c.Refused(referee.ErrNeedsServer)(nil, ErrorOf(c.Tables.Stats(c.Context(), "", Ben.ID, Ada.ID)))
	})
}
