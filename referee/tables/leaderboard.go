package tables

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/rating"
	"github.com/nimbot/nimbot/storage"
	db "github.com/nimbot/nimbot/storage/tables"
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
	ByStars  Table = "stars"  // in all games together
	ByRush   Table = "rush"   // this week's best, on the default game
)

// All lists the leaderboards, the default first.
func All() []Table { return []Table{ByWins, ByRating, ByBot, ByPuzzle, ByCourse, ByStars, ByRush} }

const (
	linesPerPage = 10
	lastPage     = math.MaxInt32 / linesPerPage // so that no offset overflows
)

// scores returns where a standing puts its player on each leaderboard on which they have a result.
func scores(s Standing) (all []db.Score) {
	const tier = 1 << 32 // more than any count or rating, so a higher tier always ranks first
	if s.Wins+s.Losses > 0 {
		all = append(all, db.Score{Ranking: string(ByWins), Value: int64(s.UnaidedWins)})
	}
	if s.Sets() > 0 {
		value := int64(rating.At(s.Rating, s.Rating.At).Value)
		score := db.Score{Ranking: string(ByRating), Value: value}
		if until := rating.SettledUntil(s.Rating); until != 0 {
			score.Value, score.Lapsed, score.LapsesAt = tier+value, value, until
		}
		all = append(all, score)
	}
	if s.BestLevel > 0 {
		all = append(all, db.Score{Ranking: string(ByBot), Value: int64(s.BestLevel)*tier + int64(s.BestLevelWins)})
	}
	if s.Puzzles > 0 {
		all = append(all, db.Score{Ranking: string(ByPuzzle), Value: int64(s.Streak), LapsesAt: (s.PuzzleDay + 2) * storage.DayMillis})
	}
	if s.Stars != "" {
		all = append(all, db.Score{Ranking: string(ByStars), Value: int64(AllStars(s))})
	}
	if s.Rush > 0 {
		all = append(all, db.Score{Ranking: string(ByRush), Value: int64(s.Rush), LapsesAt: Monday(s.RushWeek+1) * storage.DayMillis})
	}
	if s.Lessons > 0 {
		all = append(all, db.Score{Ranking: string(ByCourse), Value: int64(s.Lessons)})
	}
	return all
}

// A Line is a player on a leaderboard. Ties share a rank.
type Line struct {
	Rank     int
	Player   storage.Player
	Standing Standing
	Rating   rating.Rating // on the rating table
	Streak   int           // on the puzzle table
	Points   int           // the same: the week's, which the caller fills in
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

// Leaderboard returns a page of one of a server's tables, and the reader's own line.
func (r *Rules) Leaderboard(ctx context.Context, guild, reader string, spot Spot) (Leaderboard, error) {
	if !(referee.Place{Guild: guild}).HasLeaderboards() {
		return Leaderboard{}, referee.ErrNeedsServer
	}
	settings, err := r.store.Guild(ctx, guild)
	if err != nil {
		return Leaderboard{}, err
	}
	if spot.Season < 1 || spot.Season > settings.Season {
		spot.Season = settings.Season
	}
	spot.Page = min(max(spot.Page, 0), lastPage)
	table := db.Table{Guild: guild, Season: spot.Season, Ranking: string(spot.Table)}
	var now int64 // stays 0 for an archived table, which time does not change
	if spot.Season == settings.Season {
		now = time.Now().UnixMilli()
		if err := r.db.ExpireScores(ctx, table, now); err != nil {
			return Leaderboard{}, err
		}
	}
	stored, err := r.db.Page(ctx, table, spot.Page*linesPerPage, linesPerPage, reader)
	if spot.Table == ByRush { // the rushes of earlier weeks have lapsed to 0, and so come last
		stored.Lines = slices.DeleteFunc(stored.Lines, func(l db.Line) bool { return l.Score == 0 })
		if stored.More = stored.More && len(stored.Lines) == linesPerPage; stored.Own != nil && stored.Own.Score == 0 {
			stored.Own = nil
		}
	}
	page := Leaderboard{Spot: spot, Seasons: settings.Season, More: stored.More}
	for _, line := range stored.Lines {
		page.Lines = append(page.Lines, spot.Table.line(line, now))
	}
	if stored.Own != nil {
		page.Own = new(spot.Table.line(*stored.Own, now))
	} else if err == nil {
		page.Excluded, err = r.store.Excluded(ctx, storage.Member{Guild: guild, Player: reader})
	}
	if err != nil {
		return page, err
	}
	var players []*match.Player
	for i := range page.Lines {
		players = append(players, (*match.Player)(&page.Lines[i].Player))
	}
	if page.Own != nil {
		players = append(players, (*match.Player)(&page.Own.Player))
	}
	// These are a score of look-ups by key. Watching for a cancellation would cost more than each of them.
	return page, r.referee.People.TellApart(context.WithoutCancel(ctx), guild, players...)
}

// line takes what wears off with time, a streak or a settled rating, from the stored score, so that it agrees with the rank.
func (t Table) line(stored db.Line, now int64) Line {
	l := Line{Rank: stored.Rank, Player: stored.Player, Standing: stored.Standing}
	switch t {
	case ByRating:
		l.Rating = rating.At(l.Standing.Rating, now)
		l.Rating.Provisional = stored.Score == int64(l.Rating.Value)
	case ByPuzzle:
		l.Streak = int(stored.Score)
	}
	return l
}
