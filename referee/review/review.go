// Package review judges the moves of a game against perfect play.
//
// [Judge] gives each move a [Quality] and each player an [Accuracy]. Players see the verdicts after a match,
// and the standings add up the accuracy. It reads no database, and does not decide who may see a review.
package review

import (
	"context"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy"
	"github.com/nimbot/nimbot/strategy/game"
)

// A GameReview judges one game.
type GameReview struct {
	Verdicts  []Verdict // one for each ply
	Accuracy  [2]Accuracy
	HadChance [2]bool    // whether a seat ever stood to win on its turn
	Ahead     match.Seat // who wins the last position with best play; not the winner, if the loser gave up too soon
}

// A Verdict judges one move.
type Verdict struct {
	Before, After game.Position
	Quality       Quality
	Better        game.Move // for a Mistake, a move that keeps the win
}

// Quality is how good a move was.
type Quality int

// The qualities of a move. Only Found and Mistake count towards accuracy.
const (
	NoWin   Quality = iota // no move won
	Certain                // every move won
	Found                  // it kept a win that another move would have lost
	Mistake                // it threw a win away
)

// Accuracy counts the turns that had both a winning and a losing move.
type Accuracy struct{ Found, Choices int }

// Judge reviews a game as far as it has been played.
func Judge(ctx context.Context, engine *strategy.Engine, g *match.Game) (GameReview, error) {
	judged, err := Score(ctx, engine, g)
	for i := 0; i < len(judged.Verdicts) && err == nil; i++ {
		if verdict := &judged.Verdicts[i]; verdict.Quality == Mistake {
			var before strategy.Analysis
			if before, err = engine.Analyze(ctx, verdict.Before); err == nil {
				verdict.Better = before.WinningMoves[0]
			}
		}
	}
	return judged, err
}

// Score is [Judge] without the better moves, which take most of the time and which no table needs.
func Score(ctx context.Context, engine *strategy.Engine, g *match.Game) (GameReview, error) {
	var judged GameReview
	position := g.Start
	won, err := engine.Wins(ctx, position)
	if err != nil {
		return judged, err
	}
	for i, ply := range g.Plies {
		verdict, seat := Verdict{Before: position}, g.Mover(i)
		judged.HadChance[seat] = judged.HadChance[seat] || won
		couldWin := won
		if position, won, err = play(ctx, engine, position, ply.Move); err != nil {
			return judged, err
		}
		switch verdict.After = position; {
		case !couldWin:
			verdict.Quality = NoWin
		case won:
			verdict.Quality = Mistake
			judged.Accuracy[seat].Choices++
		default:
			if verdict.Quality, err = keptWin(ctx, engine, verdict.Before); err != nil {
				return judged, err
			}
		}
		if verdict.Quality == Found {
			judged.Accuracy[seat].Found++
			judged.Accuracy[seat].Choices++
		}
		judged.Verdicts = append(judged.Verdicts, verdict)
	}
	// A player may have resigned, or run out of time, in a won position.
	judged.HadChance[g.ToMove()] = judged.HadChance[g.ToMove()] || won
	if judged.Ahead = g.ToMove(); !won {
		judged.Ahead = judged.Ahead.Other()
	}
	return judged, nil
}

// play returns the position after a move, and whether the player then to move wins it.
func play(ctx context.Context, engine *strategy.Engine, p game.Position, m game.Move) (after game.Position, won bool, err error) {
	if after, err = p.Play(m); err == nil {
		won, err = engine.Wins(ctx, after)
	}
	return after, won, err
}

// keptWin rates a winning move from a position, by whether another would have lost.
func keptWin(ctx context.Context, engine *strategy.Engine, p game.Position) (Quality, error) {
	for move := range p.Moves() {
		if _, loses, err := play(ctx, engine, p, move); err != nil || loses {
			return Found, err
		}
	}
	return Certain, nil
}
