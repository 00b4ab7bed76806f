package standings_test

import (
	"testing"
	"time"

	"github.com/nimbot/nimbot/referee/internal/review"
	"github.com/nimbot/nimbot/referee/internal/standings"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/storage/tables"
)

// drawnSet plays a set in which each player wins the game that they start, and tallies each game as it ends.
func drawnSet(t *testing.T, terms match.Terms) (after [2]tables.Standing, changes [2]standings.RatingChange) {
	t.Helper()
	take := match.Event{Kind: match.Move, Data: "A1"}
	at := time.UnixMilli(1_000_000)
	m := match.New(match.Player{ID: "ada"}, match.Player{ID: "ben"}, terms, at)
	for i, first := range []match.Seat{match.Host, match.Guest} {
		for _, e := range []match.Event{{Kind: match.Start, Data: "3"}, take, take, take} {
			e.Seat, e.At = first, at
			if e.Kind == match.Move {
				e.Seat = m.Game().ToMove()
			}
			if err := m.Apply(e); err != nil {
				t.Fatalf("game %d: %v", i+1, err)
			}
		}
		standings.GameTally(&m, i, review.GameReview{Accuracy: [2]review.Accuracy{{Choices: 1}, {Choices: 1}}}, &changes).Update(after[:])
	}
	if m.Status != match.Finished {
		t.Fatalf("after two games the set is %s", m.Status)
	}
	return after, changes
}

func TestDrawnUnratedSetCountsOnlyItsGames(t *testing.T) {
	after, changes := drawnSet(t, match.Terms{Set: true})
	for seat, got := range after {
		if want := (tables.Standing{Wins: 1, UnaidedWins: 1, Losses: 1, Choices: 2}); got != want || changes[seat] != (standings.RatingChange{}) {
			t.Errorf("seat %d: got %+v and %+v, want %+v and no rating", seat, got, changes[seat], want)
		}
		if scores := standings.Scores(got); len(scores) != 1 || scores[0].Ranking != string(standings.ByWins) {
			t.Errorf("seat %d is listed as %+v, want by wins alone", seat, scores)
		}
	}
}

func TestDrawnRatedSetIsRated(t *testing.T) {
	after, changes := drawnSet(t, match.Terms{Rated: true})
	for seat, got := range after {
		c := changes[seat]
		if got.Wins != 1 || got.Losses != 1 || got.SetsDrawn != 1 || got.Sets() != 1 || c.After.Value != 1500 || c.After.Deviation >= c.Before.Deviation {
			t.Errorf("seat %d: got %+v and %+v", seat, got, c)
		}
	}
}
