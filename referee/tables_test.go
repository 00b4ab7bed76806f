package referee_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

var abroad = referee.Place{Guild: "8", Channel: "abroad"}

func (c *club) table(reader match.Player, spot referee.Spot) referee.Leaderboard {
	c.Helper()
	board, err := c.Leaderboard(c.Context(), hall.Guild, reader.ID, spot)
	c.ok(err)
	return board
}

// beat plays a short unrated game that counts.
func (c *club) beat(winner, loser match.Player, place referee.Place) {
	c.Helper()
	m := c.must(c.Challenge(c.Context(), winner, loser, place, c.terms("3")))
	m = c.must(c.Accept(c.Context(), m.ID, loser))
	c.must(c.move(c.must(c.move(m, winner, "A1")), loser, "A1"))
	c.must(c.Resign(c.Context(), m.ID, loser.ID, 1))
}

// beatBot plays winning moves on deals until one game with a choice in it is won.
func (c *club) beatBot(player match.Player, level strategy.Level) {
	c.Helper()
	for engine := strategy.New(); ; {
		m := c.must(c.Challenge(c.Context(), player, match.Bot(level), hall, c.terms("take 1-4")))
		for !m.Over() {
			a, err := engine.Analyze(c.Context(), m.Game().Position)
			c.ok(err)
			if !a.Win {
				break // the next deal replaces it
			}
			m = c.must(c.Move(c.Context(), m.ID, player.ID, m.Turn(), a.WinningMoves[0]))
		}
		if m.Over() {
			return
		}
	}
}

// A model is a table kept naively: a number for each listed player, of which more is better.
type model map[match.Player]int

// agrees reads every page of a table as every player, and holds it against the model.
func (c *club) agrees(spot referee.Spot, want model, readers int) {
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
			board, own := c.table(person(i), spot), 0
			if board.Own != nil {
				own = board.Own.Rank
			}
			equal(c, "own rank by "+string(spot.Table), own, rank(person(i)))
			equal(c, "more", board.More, len(want) > 10*(spot.Page+1))
			for _, line := range board.Lines {
				equal(c, "rank by "+string(spot.Table), line.Rank, rank(match.Player(line.Player)))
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
		want := map[referee.Table]model{referee.ByWins: {}, referee.ByRating: {}, referee.ByBot: {}, referee.ByPuzzle: {}}
		for range 4 {
			time.Sleep(day)
			for i := range players {
				p, other := person(i), person((i+1+dice.IntN(players-1))%players)
				switch dice.IntN(5) {
				case 0:
					c.beat(p, other, abroad)
				case 1:
					c.beat(p, other, hall)
					want[referee.ByWins][p]++
					want[referee.ByWins][other] += 0
				case 2:
					m := c.playSet(p, other, other, other)
					want[referee.ByRating][p], want[referee.ByRating][other] = m.Ratings[0].After.Value, m.Ratings[1].After.Value
				case 3:
					level := 1 + dice.IntN(2)
					c.beatBot(p, strategy.Level(level))
					if best := want[referee.ByBot][p]; best/100 <= level {
						want[referee.ByBot][p] = max(best, 100*level) + 1
					}
				}
				right := dice.IntN(4) > 0
				c.answer(p, hall.Guild, right)
				if want[referee.ByPuzzle][p]++; !right {
					want[referee.ByPuzzle][p] = 0
				}
			}
		}
		for _, i := range []int{2, 3} {
			c.ok(c.Exclude(c.Context(), hall.Guild, person(i), true))
		}
		c.ok(c.Exclude(c.Context(), hall.Guild, person(3), false))
		c.ok(c.Exclude(c.Context(), abroad.Guild, person(4), true))
		for table, want := range want {
			delete(want, person(2))
			c.agrees(referee.Spot{Table: table}, want, players)
		}

		c.ok(c.EndSeason(c.Context(), hall.Guild, 1))
		time.Sleep(9 * day)
		for table, want := range want {
			c.agrees(referee.Spot{Table: table, Season: 1}, want, 3)
			c.agrees(referee.Spot{Table: table}, nil, 1)
		}
		c.beat(person(2), person(0), hall)
		c.agrees(referee.Spot{Table: referee.ByWins}, model{person(0): 0}, 3)
		c.sound()
	})
}

func TestOddPages(t *testing.T) {
	inClub(t, func(c *club) {
		c.beat(ada, ben, hall)
		equal(c, "spot", c.table(ben, referee.Spot{Table: referee.ByWins, Season: 7, Page: -1}).Spot, referee.Spot{Table: referee.ByWins, Season: 1})
		far := c.table(ben, referee.Spot{Table: referee.ByWins, Page: math.MaxInt})
		equal(c, "lines and own rank past the end", [2]int{len(far.Lines), far.Own.Rank}, [2]int{0, 2})
		c.refused(referee.ErrNeedsServer)(nil, errorOf(c.Leaderboard(c.Context(), "", ada.ID, referee.Spot{Table: referee.ByWins})))
	})
}

func TestSettledRatingsComeFirstUntilTheyLapse(t *testing.T) {
	inClub(t, func(c *club) {
		for range 15 {
			time.Sleep(day / 2)
			c.playSet(ada, ben, ada, ben)
		}
		c.playSet(cy, person(0), person(0), person(0))
		equal(c, "provisional after 15 sets", c.stats(ada).Rating.Provisional, false)
		for range 100 {
			own, now := c.table(ada, referee.Spot{Table: referee.ByRating}).Own, c.stats(ada).Rating
			equal(c, "rating on the table", own.Rating, now)
			equal(c, "behind a higher provisional rating", own.Rank > 1, now.Provisional)
			time.Sleep(day)
		}
		c.beat(ada, ben, hall)
		equal(c, "provisional after 100 days", c.table(ada, referee.Spot{Table: referee.ByRating}).Own.Rating.Provisional, true)
		c.sound()
	})
}

func TestLadderNeedsADealWithoutHints(t *testing.T) {
	inClub(t, func(c *club) {
		c.must(c.move(c.begin(perfect, c.terms("3")), ada, "A3"))
		for m := c.begin(perfect, c.terms("take 1-4")); c.standing(ada).BotWins < 2; {
			hint, err := c.Hint(c.Context(), m.ID, ada.ID)
			c.ok(err)
			if m = c.must(c.move(m, ada, heap.Format(hint.Move))); m.Over() {
				m = c.begin(perfect, c.terms("take 1-4"))
			}
		}
		equal(c, "best level", c.standing(ada).BestLevel, 0)
		c.beatBot(ada, strategy.Perfect)
		equal(c, "best level", c.standing(ada).BestLevel, int(strategy.Perfect))
	})
}

func TestStats(t *testing.T) {
	inClub(t, func(c *club) {
		c.playSet(ada, ben, ada, ada)
		c.beat(ben, ada, hall)
		c.beat(ben, ada, hall)
		c.beat(ben, cy, hall)
		c.beat(ben, ada, abroad)
		m := c.must(c.move(c.begin(ben, c.terms("4")), ada, "A1"))
		c.must(c.move(c.must(c.move(m, ben, "A1")), ada, "A2"))

		got := c.stats(ben)
		equal(c, "record", [2]int{got.Standing.Wins, got.Standing.Losses}, [2]int{3, 1})
		equal(c, "against Ada", [2]int{got.WonAgainstReader, got.LostToReader}, [2]int{2, 1})
		equal(c, "Ada's accuracy", [2]int{c.standing(ada).Found, c.standing(ada).Choices}, [2]int{1, 4})
		if want := []referee.Rating{{Value: 1500, Deviation: 350, Provisional: true}, {Value: 1662, Deviation: 290, Provisional: true}}; !slices.Equal(got.History, want) {
			c.Errorf("history = %v, want %v", got.History, want)
		}
		c.refused(referee.ErrNeedsServer)(nil, errorOf(c.Stats(c.Context(), "", ben.ID, ada.ID)))
	})
}
