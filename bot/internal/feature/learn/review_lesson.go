package learn

import (
	"slices"

	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/review"
	"github.com/nimbot/nimbot/strategy/game"
)

// A lesson is the one thing that a review says first, and the turn at which to try again.
type lesson struct {
	kind lessonKind
	ply  int
}

// A lessonKind ends the key of the lesson's sentence.
type lessonKind string

const (
	undecided  lessonKind = "undecided"   // the game was called off
	losingMove lessonKind = "losing_move" // the ply is the loser's last mistake
	gaveUp     lessonKind = "gave_up"     // the loser resigned or ran out of time while winning
	neverAhead lessonKind = "never_ahead" // the ply is the winner's first
)

// lessonOf finds where a game was decided. Of one that was not, it takes the reader's last mistake.
func lessonOf(g *match.Game, judged review.GameReview, reader match.Seat) lesson {
	if !g.Over() {
		return lesson{undecided, max(0, lastMistake(g, judged, reader))}
	}
	loser := g.Winner.Other()
	if judged.Ahead == loser {
		ply := len(g.Plies)
		if g.ToMove() != loser { // they resigned out of turn: take their last turn, or else their first
			ply = max(ply-1, firstPly(g, loser))
		}
		return lesson{gaveUp, ply}
	}
	if ply := lastMistake(g, judged, loser); ply >= 0 {
		return lesson{losingMove, ply}
	}
	return lesson{neverAhead, firstPly(g, g.Winner)}
}

func firstPly(g *match.Game, seat match.Seat) int {
	if g.First == seat {
		return 0
	}
	return 1
}

// lastMistake returns the index of a ply, or -1.
func lastMistake(g *match.Game, judged review.GameReview, seat match.Seat) int {
	for i, verdict := range slices.Backward(judged.Verdicts) {
		if verdict.Quality == review.Mistake && g.Mover(i) == seat {
			return i
		}
	}
	return -1
}

// retryPosition returns where a retry of a turn starts. In a game without moves the second player
// had no turn, so an opening move is made for them.
func retryPosition(review referee.Review, turn match.Turn) (game.Position, bool) {
	if position, ok := review.Before(turn); ok {
		return position, true
	}
	start, ok := review.Before(match.Turn{Game: turn.Game, Move: 1})
	if ok && turn.Move == 2 && len(review.Games[turn.Game-1].Verdicts) == 0 {
		for opening := range start.Moves() {
			if position, err := start.Play(opening); err == nil && !position.Over() {
				return position, true
			}
		}
	}
	return game.Position{}, false
}
