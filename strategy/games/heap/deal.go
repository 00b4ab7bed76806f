package heap

import (
	"math/rand/v2"
	"slices"

	"github.com/nimbot/nimbot/strategy/game"
)

// deal draws three or four heaps of different sizes, ascending. Where that many would not fit in
// a match it draws fewer. Each round doubles their range, for rules whose large takes are what makes them hard.
func deal(rule game.Rule, round int, rng *rand.Rand) []game.Board {
	h := Of(rule)
	take := h.smallestTake()
	if take > game.MaxMatchTokens {
		return nil
	}
	if h.Digits() != "" {
		return h.dealOctal(round, rng)
	}
	lo, spread := 2*take+5, take+8
	if h.Kind() == Nim {
		lo, spread = 2, 10
	}
	count := 3 + rng.Int64N(2)
	if count*(lo+spread) > game.MaxMatchTokens {
		count, lo = 1+rng.Int64N(min(count, game.MaxMatchTokens/take)), take
	}
	return drawSizes(h, count, lo, min(lo+spread<<round, game.MaxMatchTokens/count), rng)
}

// dealOctal draws for a game whose boards may multiply, or need a search:
// two or three boards at first, then anything that fits in a match.
func (h Rule) dealOctal(round int, rng *rand.Rand) []game.Board {
	if round == 0 {
		lo := h.smallestTake() + 3
		return drawSizes(h, 2+rng.Int64N(2), lo, lo+8, rng)
	}
	count := 1 + rng.Int64N(3)
	return drawSizes(h, count, 1, 1+rng.Int64N(game.MaxSplitTokens/count), rng)
}

// drawSizes draws boards from lo to hi, ascending, and different if they can be.
func drawSizes(rule game.Rule, count, lo, hi int64, rng *rand.Rand) []game.Board {
	sizes := make([]int64, 0, count)
	for len(sizes) < cap(sizes) {
		size := lo + rng.Int64N(hi-lo+1)
		if hi-lo+1 < count || !slices.Contains(sizes, size) {
			sizes = append(sizes, size)
		}
	}
	slices.Sort(sizes)
	boards := make([]game.Board, count)
	for i, size := range sizes {
		boards[i] = game.Board{Size: size, Rule: rule}
	}
	return boards
}

// DealMixed draws three heaps, each under a different small set of takes.
func DealMixed(rng *rand.Rand) []game.Board {
	boards := make([]game.Board, 0, 3)
	for len(boards) < cap(boards) {
		rule, _ := Subtract(drawTakes(rng)...) // takes from 1 to 6 are never refused
		if !slices.ContainsFunc(boards, func(b game.Board) bool { return b.Rule == rule }) {
			boards = append(boards, game.Board{Size: 9 + rng.Int64N(8), Rule: rule})
		}
	}
	return boards
}

// drawTakes draws two or three takes from 1 to 6. With odd takes alone every
// move is as good as any other, and a common factor only disguises a smaller
// game, so both are left out.
func drawTakes(rng *rand.Rand) []int64 {
	for {
		var takes []int64
		var odd, thirds int
		for _, n := range rng.Perm(6)[:2+rng.IntN(2)] {
			take := n + 1
			takes = append(takes, int64(take))
			odd += take % 2
			if take%3 == 0 {
				thirds++
			}
		}
		// Up to 6, only 2 and 3 can divide two different takes.
		if 0 < odd && odd < len(takes) && thirds < len(takes) {
			slices.Sort(takes)
			return takes
		}
	}
}
