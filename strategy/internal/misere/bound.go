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

// Needed reports whether only a search can solve p. Grundy values decide misère
// sums of subtraction games, with finite sets or not, because Ferguson proved
// them tame. No such theorem holds for octal codes, even those without splits.
func Needed(p game.Position) bool {
	return p.Misere() && slices.ContainsFunc(liveBoards(p), func(b game.Board) bool { return b.Rule.Digits() != "" })
}

func liveBoards(p game.Position) []game.Board {
	return slices.DeleteFunc(p.Boards(), func(b game.Board) bool { return !live(b) })
}

func live(b game.Board) bool {
	for range b.Rule.Takes(b.Size) {
		return true
	}
	return false
}

// Small reports whether a search from p is sure to end soon, by counting from
// above the positions that play can reach and the moves of any one of them.
// No move raises either count, so all that follows a small position is small.
func Small(p game.Position) bool {
	if tooDeep(p) {
		return false
	}
	positions, moves := 1.0, 0.0
	splitting := map[game.Rule]int64{}
	for _, b := range liveBoards(p) {
		if b.Rule.Splits() {
			splitting[b.Rule] += b.Size
		} else {
			positions *= float64(b.Size + 1)
		}
		moves += float64(mostMoves(b))
	}
	for _, total := range splitting {
		positions *= partitionsUpTo(total)
	}
	return positions <= smallPositions && positions*moves <= smallMoves
}

func tooDeep(p game.Position) bool {
	var tokens int64
	for _, b := range liveBoards(p) {
		tokens += min(b.Size, maxTokens+1)
	}
	return tokens > maxTokens
}

// mostMoves bounds the moves on a board, and on whatever becomes of it.
func mostMoves(b game.Board) (moves int64) {
	for take := range b.Size + 1 {
		if b.Rule.Ways(take) != 0 {
			moves++
		}
	}
	if b.Rule.Splits() {
		return moves * b.Size
	}
	return moves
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
