package play

import (
	"slices"

	"github.com/nimbot/nimbot/bot/internal/face"
	"github.com/nimbot/nimbot/bot/internal/games"

	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
)

// helpfulLesson returns the earliest lesson that solves the position in which a game's loser first went wrong.
func helpfulLesson(g *match.Game) int {
	p := firstMistake(g)
	boards := slices.DeleteFunc(p.Boards(), func(b game.Board) bool { return b.Size == 0 && !b.HasMove() })
	rule := boards[0].Rule
	most, upTo := heap.Of(rule).UpTo()
	switch {
	case p.Misere():
		return face.Misere
	case !rule.Game().Sized && len(boards) == 1:
		return games.Of(rule).Lesson
	case !rule.Game().Sized, games.TraitsOf(rule).Coded, slices.ContainsFunc(boards, func(b game.Board) bool { return b.Rule != rule }):
		return face.AnyGame
	case heap.Of(rule).Kind() == heap.Nim:
		return nimLesson(boards)
	case len(boards) > 1:
		return face.Sums
	case !upTo:
		return face.Mex
	case most == 3:
		return face.LastToken
	}
	return face.WonAndLost
}

func nimLesson(boards []game.Board) int {
	switch {
	case len(boards) == 1:
		return face.LastToken
	case len(boards) == 2:
		return face.Mirror
	case len(boards) == 3 && max(boards[0].Size, boards[1].Size, boards[2].Size) <= 3: // small enough to draw
		return face.Kernel
	}
	return face.WinningNim
}

// firstMistake returns the position in which the loser first threw a win away. A board is drawn without
// the engine, so that is the start unless a formula tells.
func firstMistake(g *match.Game) game.Position {
	before := g.Start
	for i, ply := range g.Plies {
		after, err := before.Play(ply.Move)
		if err != nil {
			break
		}
		if g.Mover(i) != g.Winner && wonByFormula(before) && wonByFormula(after) {
			return before
		}
		before = after
	}
	return g.Start
}

// wonByFormula reports whether p is a sum of Nim and "take 1-k" whose values do not XOR to 0.
func wonByFormula(p game.Position) bool {
	var sum int64
	for _, b := range p.Boards() {
		if most, ok := heap.Of(b.Rule).UpTo(); ok {
			sum ^= b.Size % (most + 1)
		} else if heap.Of(b.Rule).Kind() == heap.Nim {
			sum ^= b.Size
		} else if b.Size > 0 || b.HasMove() {
			return false
		}
	}
	return sum != 0
}
