package strategy

import (
	"context"

	"github.com/nimbot/nimbot/strategy/game"
)

// MaxWinningMoves is the most moves that an [Analysis] lists.
const MaxWinningMoves = 100

// An Analysis says who wins a position and how.
type Analysis struct {
	Position game.Position
	// Win is whether the player to move wins. In misère play that includes
	// having no move.
	Win bool
	// Values has each board's Grundy value in normal play, and Sum their XOR.
	Values []int64
	Sum    int64
	// WinningMoves has the first MaxWinningMoves, in the order of
	// Position.Moves, and More is whether there are others.
	WinningMoves []game.Move
	More         bool
}

// Analyze solves p. If ctx ends first, the error is a [*LimitError] that names
// the board.
func (e *Engine) Analyze(ctx context.Context, p game.Position) (Analysis, error) {
	s, err := e.sum(ctx, p)
	if err != nil {
		return Analysis{}, err
	}
	moves := s.winningMoves(nil)
	a := Analysis{
		Position:     p,
		Win:          s.won(),
		Values:       make([]int64, len(s.terms)),
		Sum:          s.xor,
		WinningMoves: moves[:min(len(moves), MaxWinningMoves)],
		More:         len(moves) > MaxWinningMoves,
	}
	for i, t := range s.terms {
		a.Values[i] = t.value
	}
	return a, nil
}
