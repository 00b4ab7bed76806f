package standings

import (
	"context"
	"math"
	"time"

	"github.com/nimbot/nimbot/storage"
	"github.com/nimbot/nimbot/storage/tables"
)

// A Table is a kind of leaderboard. Its values are stored.
type Table string

// The leaderboards.
const (
	ByWins   Table = "wins"   // against people, without hints
	ByRating Table = "rating" // settled ratings rank above provisional ones
	ByBot    Table = "bot"    // the highest level beaten on a deal without hints, then the wins at it
	ByPuzzle Table = "puzzle" // the daily streak
	ByCourse Table = "course" // lessons passed
)

const (
	linesPerPage = 10
	lastPage     = math.MaxInt32 / linesPerPage // so that no offset overflows
)

// Scores returns where a standing puts its player on each leaderboard on which they have a result.
func Scores(s tables.Standing) (all []tables.Score) {
	const tier = 1 << 32 // more than any count or rating, so a higher tier always ranks first
	if s.Wins+s.Losses > 0 {
		all = append(all, tables.Score{Ranking: string(ByWins), Value: int64(s.UnaidedWins)})
	}
	if s.Sets() > 0 {
		value := int64(shownAt(s.Rating, s.Rating.At).Value)
		score := tables.Score{Ranking: string(ByRating), Value: value}
		if days := ratingAt(s.Rating, s.Rating.At).PeriodsWithin(settledDeviation); days >= 0 {
			score.Value, score.Lapsed, score.LapsesAt = tier+value, value, s.Rating.At+int64(days+1)*day.Milliseconds()
		}
		all = append(all, score)
	}
	if s.BestLevel > 0 {
		all = append(all, tables.Score{Ranking: string(ByBot), Value: int64(s.BestLevel)*tier + int64(s.BestLevelWins)})
	}
	if s.Puzzles > 0 {
		all = append(all, tables.Score{Ranking: string(ByPuzzle), Value: int64(s.Streak), LapsesAt: (s.PuzzleDay + 2) * day.Milliseconds()})
	}
	if s.Lessons > 0 {
		all = append(all, tables.Score{Ranking: string(ByCourse), Value: int64(s.Lessons)})
	}
	return all
}

// A Line is a player on a leaderboard. Ties share a rank.
type Line struct {
	Rank     int
	Player   storage.Player
	Standing tables.Standing
	Rating   Rating // on the rating table
	Streak   int    // on the puzzle table
}

// A Spot names one page of one leaderboard.
type Spot struct {
	Table  Table
	Season int // from 1; 0 is the present one
	Page   int // from 0
}

// A Leaderboard is one page of a table.
type Leaderboard struct {
	Spot
	Seasons  int // how many the server has had, the present one included
	Lines    []Line
	More     bool  // another page follows
	Own      *Line // of the reader; nil if they are not listed
	Excluded bool  // an admin has hidden the reader
}

// ReadLeaderboard returns a page of one of an owner's tables, and the reader's own line.
func ReadLeaderboard(ctx context.Context, store *storage.Store, owner, reader string, spot Spot) (Leaderboard, error) {
	settings, err := store.Guild(ctx, owner)
	if err != nil {
		return Leaderboard{}, err
	}
	if spot.Season < 1 || spot.Season > settings.Season {
		spot.Season = settings.Season
	}
	spot.Page = min(max(spot.Page, 0), lastPage)
	table := tables.Table{Guild: owner, Season: spot.Season, Ranking: string(spot.Table)}
	var now int64 // stays 0 for an archived table, which time does not change
	if spot.Season == settings.Season {
		now = time.Now().UnixMilli()
		if err := tables.New(store).ExpireScores(ctx, table, now); err != nil {
			return Leaderboard{}, err
		}
	}
	stored, err := tables.New(store).Page(ctx, table, spot.Page*linesPerPage, linesPerPage, reader)
	page := Leaderboard{Spot: spot, Seasons: settings.Season, More: stored.More}
	for _, line := range stored.Lines {
		page.Lines = append(page.Lines, spot.Table.line(line, now))
	}
	if stored.Own != nil {
		page.Own = new(spot.Table.line(*stored.Own, now))
	} else if err == nil {
		page.Excluded, err = store.Excluded(ctx, storage.Member{Guild: owner, Player: reader})
	}
	return page, err
}

// line takes what wears off with time, a streak or a settled rating, from the stored score, so that it agrees with the rank.
func (t Table) line(stored tables.Line, now int64) Line {
	l := Line{Rank: stored.Rank, Player: stored.Player, Standing: stored.Standing}
	switch t {
	case ByRating:
		l.Rating = shownAt(l.Standing.Rating, now)
		l.Rating.Provisional = stored.Score == int64(l.Rating.Value)
	case ByPuzzle:
		l.Streak = int(stored.Score)
	}
	return l
}
