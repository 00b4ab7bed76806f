package strategy

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/nimbot/nimbot/strategy/game"
)

const (
	// fairEase is the largest share of winning first moves that a deal aims for.
	fairEase = 0.25

	// A deal is drawn in rounds. The first has small boards, and each later one
	// doubles their range, for rules whose large takes are what makes them hard.
	dealRounds    = 8
	drawsPerRound = 128
)

// Deal returns the position that a match starts from. A given position comes
// back as it is. Otherwise the position is random, playable, and won for the
// first player, by at most a quarter of the first moves or as near to that as
// the rule allows. The error is a [*LimitError] if the rule's takes are too
// large for any such position.
func (e *Engine) Deal(ctx context.Context, setup game.Setup, rng *rand.Rand) (game.Position, error) {
	if p, ok := setup.Position(); ok {
		return p, nil
	}
	if smallestTake(setup.Rule()) > MaxMatchTokens {
		return game.Position{}, refusal(LimitTokens, MaxMatchTokens)
	}
	var best game.Position
	least := math.Inf(1)
	for i := 0; i < dealRounds*drawsPerRound && least > fairEase; i++ {
		p, err := draw(setup, i/drawsPerRound, rng)
		if err != nil {
			return game.Position{}, err
		}
		if inPlay(p) != nil {
			continue
		}
		err = e.withSum(ctx, p, func(s *sum) {
			if ease := s.ease(s.winningMoves(ctx, nil, allMoves)); s.won(ctx) && ease < least {
				best, least = p, ease
			}
		})
		if err != nil {
			return game.Position{}, err
		}
	}
	if math.IsInf(least, 1) {
		return game.Position{}, refusal(LimitTokens, MaxMatchTokens)
	}
	return best, nil
}

func draw(setup game.Setup, round int, rng *rand.Rand) (game.Position, error) {
	if setup.Rule().Digits() != "" {
		return game.New(drawCodedBoards(setup.Rule(), round, rng), setup.Misere())
	}
	if !setup.Mixed() {
		return game.New(drawBoards(setup.Rule(), round, rng), setup.Misere())
	}
	boards := make([]game.Board, 0, 3)
	for len(boards) < cap(boards) {
		rule, err := game.Subtract(drawTakes(rng)...)
		if err != nil {
			return game.Position{}, err
		}
		if !slices.ContainsFunc(boards, func(b game.Board) bool { return b.Rule == rule }) {
			boards = append(boards, game.Board{Size: 9 + rng.Int64N(8), Rule: rule})
		}
	}
	return game.New(boards, setup.Misere())
}

// drawBoards draws three or four boards of different sizes, ascending. Where
// that many would not fit in a match it draws fewer.
func drawBoards(rule game.Rule, round int, rng *rand.Rand) []game.Board {
	take := smallestTake(rule)
	lo, spread := 2*take+5, take+8
	if rule.Kind() == game.Nim {
		lo, spread = 2, 10
	}
	count := 3 + rng.Int64N(2)
	if count*(lo+spread) > MaxMatchTokens {
		count, lo = 1+rng.Int64N(min(count, MaxMatchTokens/take)), take
	}
	return drawSizes(rule, count, lo, min(lo+spread<<round, MaxMatchTokens/count), rng)
}

// drawCodedBoards draws for a game whose boards may multiply, or need a search:
// two or three boards at first, then anything that fits in a match.
func drawCodedBoards(rule game.Rule, round int, rng *rand.Rand) []game.Board {
	if round == 0 {
		lo := smallestTake(rule) + 3
		return drawSizes(rule, 2+rng.Int64N(2), lo, lo+8, rng)
	}
	count := 1 + rng.Int64N(3)
	return drawSizes(rule, count, 1, 1+rng.Int64N(MaxSplitTokens/count), rng)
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
