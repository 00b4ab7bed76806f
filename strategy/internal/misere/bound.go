package misere

import (
	"slices"

	"github.com/nimbot/nimbot/strategy/game"
)

// A search of this many positions, or of this many moves in all, takes under
// a second or so and stays within searchBytes.
const (
	smallPositions = 250_000
	smallMoves     = 30_000_000
)

// Each board that has a shape is a rule of its own, so it costs far more to list than a heap does.
const (
	smallShapes     = 50_000
	smallShapeMoves = 3_600_000
)

// Needed reports whether only a search can solve a misère sum: a board that is not tame has a move.
func Needed(boards []game.Board) bool {
	return slices.ContainsFunc(boards, func(b game.Board) bool { return !game.Tame(b.Rule) && b.HasMove() })
}

func withMoves(boards []game.Board) []game.Board {
	return slices.DeleteFunc(slices.Clone(boards), func(b game.Board) bool { return !b.HasMove() })
}

// Small reports whether a search from some boards is sure to end soon, by counting from
// above the positions that play can reach and the moves of any one of them.
// No move raises either count, so all that follows a small position is small.
func Small(boards []game.Board) bool {
	if TooDeep(boards) {
		return false
	}
	positions, moves := 1.0, 0.0
	var shapes, shapeMoves float64
	splitting := map[game.Rule]int64{}
	for _, b := range withMoves(boards) {
		reached, most := b.Rule.Reach(b)
		if !b.Rule.Game().Sized {
			shapes, shapeMoves = shapes+reached, shapeMoves+reached*most
		}
		if game.Splits(b.Rule) {
			splitting[b.Rule] += b.Size
		} else {
			positions *= reached
		}
		moves += most
	}
	for _, total := range splitting {
		positions *= partitionsUpTo(total)
	}
	return positions <= smallPositions && positions*moves <= smallMoves && shapes <= smallShapes && shapeMoves <= smallShapeMoves
}

// TooDeep reports whether some boards hold too many tokens for any search.
func TooDeep(boards []game.Board) bool {
	var tokens int64
	for _, b := range withMoves(boards) {
		tokens += min(b.Size, maxTokens+1)
	}
	return tokens > maxTokens
}

// partitionsUpTo counts the multisets of positive sizes that add up to n or less.
func partitionsUpTo(n int64) float64 {
	ways := slices.Repeat([]float64{1}, int(n)+1)
	for part := int64(1); part <= n; part++ {
		for total := part; total <= n; total++ {
			ways[total] += ways[total-part]
		}
	}
	return ways[n]
}
