package strategy

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/notation"
)

const (
	// fairEase is the largest share of winning first moves that a deal aims for.
	fairEase = 0.25

	// A deal is drawn in rounds. The first has small boards, and later ones range more widely.
	dealRounds    = 8
	drawsPerRound = 128
)

// Deal returns the position that a match starts from. A given position comes
// back as it is. Otherwise the position is random, playable, and won for the
// first player, by at most a quarter of the first moves or as near to that as
// the rule allows. The error is a [*LimitError] if the rule's takes are too
// large for any such position.
func (e *Engine) Deal(ctx context.Context, setup notation.Setup, rng *rand.Rand) (game.Position, error) {
	if p, ok := setup.Position(); ok {
		return p, nil
	}
	var best game.Position
	least := math.Inf(1)
	for i := 0; i < dealRounds*drawsPerRound && least > fairEase; i++ {
		boards := setup.Draw(i/drawsPerRound, rng)
		if boards == nil {
			return game.Position{}, refusal(LimitTokens, game.MaxMatchTokens)
		}
		p, err := game.New(boards, setup.Misere())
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
		return game.Position{}, refusal(LimitTokens, game.MaxMatchTokens)
	}
	return best, nil
}
