package clubtest

import (
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/puzzle"
	"github.com/nimbot/nimbot/referee/tables"
)

func (c *Club) Standing(player match.Player) tables.Standing {
	c.Helper()
	return c.StatsOf(player).Standing
}

func (c *Club) StatsOf(player match.Player) tables.Stats {
	c.Helper()
	stats, err := c.Tables.Stats(c.Context(), Hall.Guild, player.ID, Ada.ID)
	c.OK(err)
	return stats
}

func (c *Club) Table(reader match.Player, spot tables.Spot) tables.Leaderboard {
	c.Helper()
	board, err := c.Tables.Leaderboard(c.Context(), Hall.Guild, reader.ID, spot)
	c.OK(err)
	return board
}

func (c *Club) Today(player match.Player, guild string) puzzle.Puzzle {
	c.Helper()
	rounds, err := c.Puzzles.Today(c.Context(), player, guild)
	c.OK(err)
	return rounds[0]
}

// Choice returns a right or a wrong answer.
func Choice(p puzzle.Puzzle, right bool) *string {
	if right != p.Analysis.Win {
		return nil
	}
	for move := range p.Analysis.Position.Moves() {
		if !right {
			return new(p.Analysis.Position.FormatMove(move))
		}
	}
	return new(p.Analysis.Position.FormatMove(p.Analysis.WinningMoves[0]))
}

func (c *Club) Answer(player match.Player, guild string, right bool) puzzle.Attempt {
	c.Helper()
	p := c.Today(player, guild)
	p, err := c.Puzzles.Solve(c.Context(), p.ID, player, guild, Choice(p, right))
	c.OK(err)
	return *p.Attempt
}
