package tables_test

import (
	"slices"
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee"
	. "github.com/nimbot/nimbot/referee/internal/clubtest"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/rating"
	"github.com/nimbot/nimbot/referee/tables"
	"github.com/nimbot/nimbot/strategy"
)

// drawnSet plays a set in which each player wins the game that they start.
func (c *club) drawnSet(terms match.Terms) *referee.Match {
	c.Helper()
	m := c.Begin(Ben, terms)
	for !m.Over() {
		if m.Deciding() { // nobody answers
			c.RunFor(Whole, 76*time.Second)
			return c.Load(m)
		}
		a, err := strategy.New().Analyze(c.Context(), m.Game().Position)
		c.OK(err)
		m = c.Must(c.PlayMove(m, append(a.WinningMoves, slices.Collect(m.Game().Position.Moves())...)[0]))
	}
	return m
}

func TestDrawnUnratedSetCountsOnlyItsGames(t *testing.T) {
	inClub(t, func(c *club) {
		terms := c.Terms("1 2")
		terms.Set = true
		m := c.drawnSet(terms)
		for seat, player := range m.Players {
			Equal(c, "standing", c.Standing(player), tables.Standing{Wins: 1, UnaidedWins: 1, Losses: 1, Found: 1, Choices: 1})
			Equal(c, "change of rating", m.Ratings[seat], rating.Change{})
			for _, table := range tables.All() {
				Equal(c, "listed by "+string(table), c.Table(player, tables.Spot{Table: table}).Own != nil, table == tables.ByWins)
			}
		}
	})
}

func TestDrawnRatedSetIsRated(t *testing.T) {
	inClub(t, func(c *club) {
		m := c.drawnSet(c.Rated("nim"))
		for seat, player := range m.Players {
			got, change := c.Standing(player), m.Ratings[seat]
			if got.Wins != 1 || got.Losses != 1 || got.SetsDrawn != 1 || got.Sets() != 1 || change.After.Value != 1500 || change.After.Deviation >= change.Before.Deviation {
				c.Errorf("seat %d: got %+v and %+v", seat, got, change)
			}
		}
	})
}
