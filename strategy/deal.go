package strategy

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/misere"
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
	setup = setup.Drawn(rng)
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
			winning := s.winningMoves(ctx, nil, allMoves)
			ease := s.ease(winning)
			if slices.ContainsFunc(winning, func(m game.Move) bool { after, _ := p.Play(m); return after.Over() }) {
				ease = 1 // a game that ends with its first move would not count
			}
			if s.won(ctx) && ease < least {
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

// Playable returns a [*LimitError] if a match cannot start from p. If one can,
// an [Engine] answers promptly about every position that play can reach, and no
// split lacks a letter.
func Playable(p game.Position) error {
	if p.Len() > MaxMatchBoards {
		return refusal(LimitBoards, MaxMatchBoards)
	}
	return inPlay(p)
}

// inPlay checks the limits that hold on every turn of a match.
func inPlay(p game.Position) error {
	var splitTokens int64
	boards := p.Boards()
	for i, b := range boards {
		if limited, ok := b.Rule.(game.Limited); ok {
			for _, limit := range limited.MatchLimits() {
				if limit.Has > limit.Max {
					return &LimitError{Limit: LimitMeasure, Measure: limit.Measure, Max: limit.Max, Board: i, Rule: b.Rule}
				}
			}
		}
		if game.Splits(b.Rule) {
			splitTokens += min(b.Size, game.MaxSplitTokens+1)
		}
	}
	switch large := tooLarge(boards, func(l game.Large) int64 { return l.InMatch }); {
	case splitTokens > game.MaxSplitTokens:
		return refusal(LimitSplitTokens, game.MaxSplitTokens)
	case p.Tokens() > game.MaxMatchTokens:
		return refusal(LimitTokens, game.MaxMatchTokens)
	case large != nil:
		return &LimitError{Limit: LimitLargeBoards, Max: large.Game().Large.InMatch, Board: NoBoard, Rule: large}
	case p.Over():
		return refusal(LimitNoMove, 0)
	case splitTokens > 0 && mostBoards(p) > game.MaxBoards:
		return refusal(LimitSplitBoards, game.MaxBoards)
	case p.Misere() && misere.Needed(boards) && !misere.Small(boards):
		return refusal(LimitSearch, 0)
	}
	return nil
}

// tooLarge returns a rule of the first game whose large boards hold more together than a bound allows, or nil.
func tooLarge(boards []game.Board, bound func(game.Large) int64) game.Rule {
	for _, b := range boards {
		g := b.Rule.Game()
		if g.Large.Above == 0 {
			continue
		}
		var size int64
		for _, other := range boards {
			if other.Rule.Game() == g && other.Size > g.Large.Above {
				size += other.Size
			}
		}
		if size > bound(g.Large) {
			return b.Rule
		}
	}
	return nil
}

// mostBoards returns the most boards, empty ones included, that play can make of p.
func mostBoards(p game.Position) int {
	boards := p.Len()
	for _, b := range p.Boards() {
		if game.Splits(b.Rule) {
			boards += mostSplits(b)
		}
	}
	return boards
}

func mostSplits(b game.Board) int {
	most := make([]int, b.Size+1)
	for size := range b.Size + 1 {
		smaller := game.Board{Size: size, Rule: b.Rule}
		for m := range smaller.Moves() {
			stays, splitOff := b.Rule.Play(smaller, m)
			splits := most[stays.Size] + most[splitOff.Size]
			if splitOff.Size > 0 {
				splits++
			}
			most[size] = max(most[size], splits)
		}
	}
	return most[b.Size]
}
