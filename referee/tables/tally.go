package tables

import (
	"time"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/rating"
	"github.com/nimbot/nimbot/referee/review"
	"github.com/nimbot/nimbot/storage"
	db "github.com/nimbot/nimbot/storage/tables"
)

// Tally returns a change to one player's standing, for an ability to store with its cause.
func Tally(player match.Player, update func(*Standing)) db.Tally {
	return db.Tally{Players: []storage.Player{storage.Player(player)}, Scores: scores, Update: func(s []Standing) { update(&s[0]) }}
}

// tallyGame returns what a finished game does to the tables. If it ends a rated match, the step also fills in its Ratings.
func tallyGame(m *referee.Match, ended *referee.EndedGame) storage.Step {
	if ended == nil {
		return nil
	}
	tally := db.Tally{Scores: scores, Update: func(standings []Standing) {
		countGame(standings, &m.Match, ended.Index, ended.Judged, m.Rulings[ended.Index])
		if m.WasRated() {
			before := [2]storage.Rating{standings[match.Host].Rating, standings[match.Guest].Rating}
			for seat, after := range rating.Rate(before, m.RatedScore(), m.Games[ended.Index].Ended.UnixMilli()) {
				standings[seat].Rating, m.Ratings[seat] = after, rating.ChangeOf(before[seat], after)
			}
		}
	}}
	for seat := range m.People() {
		tally.Players = append(tally.Players, storage.Player(m.Players[seat]))
	}
	return tally.CountGame
}

// countGame adds a finished game to the standings of its people, by seat. The order of games does not matter.
func countGame(standings []Standing, m *match.Match, i int, judged review.GameReview, ruling referee.Ruling) {
	if ruling == referee.NoShow {
		return
	}
	g := &m.Games[i]
	level, againstBot := m.Players[match.Guest].Level()
	_, chosen := m.Terms.Setup.Position() // by the player, who could choose an easy win
	for seat := range standings {
		s := &standings[seat]
		s.Found += judged.Accuracy[seat].Found
		s.Choices += judged.Accuracy[seat].Choices
		won, unaided := g.Winner == match.Seat(seat), g.Hints[seat] == 0
		switch {
		case againstBot && won:
			s.BotWins++
			if unaided && ruling.Counted() {
				countStars(s, m.Terms.Setup.Revealed(g.Start).String(), int(level))
			}
			if unaided && !chosen && ruling.Counted() && judged.Accuracy[seat].Choices > 0 { // some rules, such as take 1, win by themselves
				countLevelWin(s, int(level))
			}
		case againstBot:
			s.BotLosses++
		case !ruling.Counted():
		case won:
			s.Wins++
			if unaided {
				s.UnaidedWins++
			}
		default:
			s.Losses++
		}
		if m.Terms.Rated && m.Status == match.Finished && i == len(m.Games)-1 { // sets are counted for the rating table alone
			countSet(s, m.RatedScore()[seat])
		}
	}
}

func countSet(s *Standing, gamesWon int) {
	switch gamesWon {
	case 0:
		s.SetsLost++
	case 1:
		s.SetsDrawn++
	default:
		s.SetsWon++
	}
}

func countLevelWin(s *Standing, level int) {
	if level > s.BestLevel {
		s.BestLevel, s.BestLevelWins = level, 0
	}
	if level == s.BestLevel {
		s.BestLevelWins++
	}
}

// DayOf returns the number of a time's day, since 1970-01-01 UTC.
func DayOf(t time.Time) int64 { return t.UnixMilli() / storage.DayMillis }

// WeekOf returns the number of a time's week. Weeks begin on Monday, UTC.
func WeekOf(t time.Time) int64 { return (DayOf(t) - Monday(0)) / 7 }

// Monday returns the first day of a week.
func Monday(week int64) int64 { return 7*week - 3 }

// StreakOn returns the streak on a day. It lasts until a whole day has been missed.
func StreakOn(s Standing, today int64) int {
	if today > s.PuzzleDay+1 {
		return 0
	}
	return s.Streak
}
