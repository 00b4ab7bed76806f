package referee

import (
	"context"

	"github.com/nimbot/nimbot/referee/internal/standings"
	"github.com/nimbot/nimbot/storage/tables"
)

type (
	// A Table is a kind of leaderboard. Its values are stored.
	Table = standings.Table
	// A Spot names one page of one leaderboard: a Table, a Season from 1 (0 is the present one) and a Page from 0.
	Spot = standings.Spot
	// A Leaderboard is one page of a table: its Spot, its Lines, and the reader's Own line if they are listed.
	Leaderboard = standings.Leaderboard
	// A Line is a player on a leaderboard. Ties share a Rank.
	Line = standings.Line
	// A Standing is what a player has achieved in a server in one season.
	Standing = tables.Standing
	// Stats are a player's figures in a server's present season.
	Stats = standings.Stats
	// A Rating is a player's strength as it is shown: a Value and a Deviation, and whether it is still Provisional.
	Rating = standings.Rating
	// A RatingChange is a rating Before and After a set.
	RatingChange = standings.RatingChange
	// A Ruling says whether a finished game is Counted as a win on the tables, or why not.
	Ruling = standings.Ruling
)

// The leaderboards.
const (
	ByWins   = standings.ByWins   // against people, without hints
	ByRating = standings.ByRating // settled ratings rank above provisional ones
	ByBot    = standings.ByBot    // the highest level beaten on a deal without hints, then the wins at it
	ByPuzzle = standings.ByPuzzle // the daily streak
	ByCourse = standings.ByCourse // lessons passed
)

// The rulings by which a game does not count.
const (
	Unplayed = standings.Unplayed // a player made no move
	NoChoice = standings.NoChoice // the winner had no turn with both a winning and a losing move
	NoShow   = standings.NoShow   // the challenger, or either player in a tournament, ran out of time without a move in the match, which is then not rated either
)

// WasRated reports whether the match has changed its players' ratings.
func (m *Match) WasRated() bool {
	return len(m.Games) > 0 && standings.Rates(&m.Match, m.Rulings[len(m.Games)-1])
}

// Tables lists the leaderboards of games and puzzles, the default first. It never grows; [AllTables] may.
func Tables() []Table { return []Table{ByWins, ByRating, ByBot, ByPuzzle} }

// AllTables lists every leaderboard, the default first.
func AllTables() []Table { return append(Tables(), ByCourse) }

// Leaderboard returns a page of one of a server's tables, and the reader's own line.
func (r *Referee) Leaderboard(ctx context.Context, guild, reader string, spot Spot) (Leaderboard, error) {
	if !(Place{Guild: guild}).HasLeaderboards() {
		return Leaderboard{}, ErrNeedsServer
	}
	board, err := standings.ReadLeaderboard(ctx, r.store, guild, reader, spot)
	if err == nil {
		err = r.nameLines(ctx, guild, board)
	}
	return board, err
}

// Stats returns a player's figures. In a direct message a reader sees only their own.
func (r *Referee) Stats(ctx context.Context, guild, player, reader string) (Stats, error) {
	if !(Place{Guild: guild}).HasLeaderboards() && player != reader {
		return Stats{}, ErrNeedsServer
	}
	return standings.ReadStats(ctx, r.store, guild, player, reader)
}
