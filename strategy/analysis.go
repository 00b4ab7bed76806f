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
	// Searched is whether the verdict and the moves come from a search of the
	// game's positions, as they must in misère play once a board that is not
	// [game.Tame] has a move. Values and Sum then do not explain them.
	Searched bool
	// Values has each board's Grundy value in normal play, and Sum their XOR.
	// Both may be [game.Unknown] where only one board has a move.
	Values []int64
	Sum    int64
	// WinningMoves has the first MaxWinningMoves, in the order of
	// Position.Moves, and More is whether there are others.
	WinningMoves []game.Move
	More         bool
}

// Analyze solves p. If ctx ends first, or a bound on memory comes first, the
// error is a [*LimitError]. With [game.MaxBoards] boards, splits count as moves
// although [game.Position.Play] has no letter for them.
func (e *Engine) Analyze(ctx context.Context, p game.Position) (Analysis, error) {
	a := Analysis{Position: p, Values: make([]int64, p.Len())}
	err := e.withSum(ctx, p, func(s *sum) {
		a.Win, a.Sum, a.Searched = s.won(ctx), s.xor, s.search != nil
		for i, t := range s.terms {
			a.Values[i] = t.value
		}
		if a.Win {
			moves := s.winningMoves(ctx, nil, MaxWinningMoves)
			a.More = len(moves) > MaxWinningMoves
			a.WinningMoves = moves[:min(len(moves), MaxWinningMoves)]
		}
	})
	if err != nil {
		return Analysis{}, err
	}
	return a, nil
}

// Wins reports whether the player to move wins p. It is [Engine.Analyze] without the search for winning moves.
func (e *Engine) Wins(ctx context.Context, p game.Position) (won bool, err error) {
	err = e.withSum(ctx, p, func(s *sum) { won = s.won(ctx) })
	return won, err
}

// AnalyzeAfter solves the position that m leaves of p. If m is illegal, the error is a *[game.MoveError].
func (e *Engine) AnalyzeAfter(ctx context.Context, p game.Position, m game.Move) (Analysis, error) {
	after, err := p.Play(m)
	if err != nil {
		return Analysis{}, err
	}
	return e.Analyze(ctx, after)
}
