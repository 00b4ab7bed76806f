package strategy

import (
	"context"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/misere"
)

// Playable returns a [*LimitError] if a match cannot start from p. If one can,
// the Engine answers promptly about every position that play can reach, and no
// split lacks a letter.
func (e *Engine) Playable(_ context.Context, p game.Position) error {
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
