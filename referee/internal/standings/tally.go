// Package standings decides what counts, and on which table.
//
// A standing is one player's figures under one owner of tables, in one season. [GameTally] and [AnswerTally] say
// how a finished game or a puzzle's answer changes standings, and the store applies that in the same transaction.
// [Rule] says whether a game was played enough to count.
// [Scores] turns a standing into places on the leaderboards. [ReadLeaderboard] and [ReadStats] read them back.
//
// The counting functions are pure, so that package audit can recount everything with the same code.
package standings

import (
	"time"

	"github.com/nimbot/nimbot/referee/internal/review"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage"
	puzzlestore "github.com/nimbot/nimbot/storage/puzzle"
	"github.com/nimbot/nimbot/storage/tables"
)

// GameTally returns what a match's finished game with index i does to the tables.
// If that ends a rated match, applying the tally also fills in changes.
func GameTally(m *match.Match, i int, judged review.GameReview, changes *[2]RatingChange) tables.Tally {
	ruling := Rule(m, i, judged)
	tally := tables.Tally{Scores: Scores, Update: func(standings []tables.Standing) {
		CountGame(standings, m, i, judged, ruling)
		if Rates(m, ruling) {
			before := [2]storage.Rating{standings[match.Host].Rating, standings[match.Guest].Rating}
			for seat, after := range Rate(before, m.Score(), m.Games[i].Ended.UnixMilli()) {
				standings[seat].Rating, changes[seat] = after, Change(before[seat], after)
			}
		}
	}}
	for seat := range m.People() {
		tally.Players = append(tally.Players, storage.Player(m.Players[seat]))
	}
	return tally
}

// AnswerTally returns what an answer to a daily puzzle does to the tables.
func AnswerTally(player match.Player, a puzzlestore.Answer) tables.Tally {
	update := func(standings []tables.Standing) { CountAnswer(&standings[0], a) }
	return tables.Tally{Players: []storage.Player{storage.Player(player)}, Update: update, Scores: Scores}
}

// CourseTally returns what the number of lessons that a player has passed does to the tables.
func CourseTally(player match.Player) func(passed int) tables.Tally {
	return func(passed int) tables.Tally {
		update := func(standings []tables.Standing) { standings[0].Lessons = passed }
		return tables.Tally{Players: []storage.Player{storage.Player(player)}, Update: update, Scores: Scores}
	}
}

// Result returns the record of a match's finished game with index i, without its season.
func Result(id, owner string, m *match.Match, i int, ruling Ruling) storage.Result {
	g := &m.Games[i]
	return storage.Result{
		Match: id, Game: i + 1, Guild: owner, Ruling: string(ruling),
		Winner: m.Players[g.Winner].ID, Loser: m.Players[g.Winner.Other()].ID, At: g.Ended.UnixMilli(),
	}
}

// CountGame adds a finished game to the standings of its people, by seat. The order of games does not matter.
func CountGame(standings []tables.Standing, m *match.Match, i int, judged review.GameReview, ruling Ruling) {
	if ruling == NoShow {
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
		if m.Terms.Rated && i == m.Terms.Games()-1 { // sets are counted for the rating table alone
			countSet(s, m.Score()[seat])
		}
	}
}

func countSet(s *tables.Standing, gamesWon int) {
	switch gamesWon {
	case 0:
		s.SetsLost++
	case 1:
		s.SetsDrawn++
	default:
		s.SetsWon++
	}
}

func countLevelWin(s *tables.Standing, level int) {
	if level > s.BestLevel {
		s.BestLevel, s.BestLevelWins = level, 0
	}
	if level == s.BestLevel {
		s.BestLevelWins++
	}
}

// CountAnswer adds a daily puzzle to a standing. A helped answer counts as a miss.
// Answers must come in the order of their days.
func CountAnswer(s *tables.Standing, a puzzlestore.Answer) {
	s.Puzzles++
	if s.Streak = StreakOn(*s, a.Day) + 1; a.Correct && !a.Helped {
		s.Solved++
	} else {
		s.Streak = 0
	}
	s.BestStreak, s.PuzzleDay = max(s.BestStreak, s.Streak), a.Day
}

// DayOf returns the number of a time's day, since 1970-01-01 UTC.
func DayOf(t time.Time) int64 { return t.UnixMilli() / day.Milliseconds() }

// StreakOn returns the streak on a day. It lasts until a whole day has been missed.
func StreakOn(s tables.Standing, today int64) int {
	if today > s.PuzzleDay+1 {
		return 0
	}
	return s.Streak
}
