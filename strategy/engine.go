// Package strategy solves sums of impartial games: it says who wins and by
// which moves, deals starting positions, and plays at four levels.
//
// Every answer is exact. It rests on the Sprague-Grundy theorem: a board's
// value is the least number missing among the values one move away, and in
// normal play the player to move wins when the XOR of the values is not 0.
// Boards of up to 10^18 tokens are answered through a proved period; when the
// context ends before the proof does, the result is a [LimitError], not a guess.
// Misère play follows from the values for Nim and subtraction games, and is
// searched, within bounds, for all others.
//
// Package [game] has what all games share, package games lists them, and package notation reads them.
package strategy

import (
	"context"
	"fmt"

	"golang.org/x/sync/semaphore"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/budget"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
	"github.com/nimbot/nimbot/strategy/internal/misere"
)

// tableBytes holds two of the largest tables.
const tableBytes = 96 << 20

// An Engine answers questions about positions. Between calls it keeps up to 96 MiB of tables,
// and what running searches leave of 160 MiB, including the work of calls that ran out of time.
// It is safe for concurrent use. Long computations take turns, two at a time;
// a question about a position that fits in a match never waits for them.
type Engine struct {
	tables *grundy.Tables
	solver *misere.Solver
}

// New returns an Engine that has computed nothing yet.
func New() *Engine {
	tables := grundy.New(tableBytes, semaphore.NewWeighted(budget.HardSearches))
	return &Engine{tables: tables, solver: misere.New(tables.Budget)}
}

// Value returns a board's Grundy value in normal play.
func (e *Engine) Value(ctx context.Context, b game.Board) (int64, error) {
	if err := b.Validate(); err != nil {
		return 0, err
	}
	values, err := b.Rule.Solve(ctx, e.tables, b)
	if err != nil {
		return 0, tableFailed(err, NoBoard, b.Rule)
	}
	value := values.Value(b)
	return value, tableFailed(grundy.Failed(values), NoBoard, b.Rule)
}

// Values returns the Grundy values of the sizes 0 to to, inclusive, which may
// be at most [MaxValues].
func (e *Engine) Values(ctx context.Context, rule game.Rule, to int) ([]int64, error) {
	if to < 0 {
		return nil, fmt.Errorf("board size %d is negative", to)
	}
	if to > MaxValues {
		return nil, &LimitError{Limit: LimitValues, Max: MaxValues, Board: NoBoard, Rule: rule}
	}
	tabled, ok := rule.(game.Tabled)
	if !ok {
		return nil, fmt.Errorf("a size alone makes no board of %s", rule)
	}
	table, err := tabled.Range(ctx, e.tables, 0, int64(to))
	if err != nil {
		return nil, tableFailed(err, NoBoard, rule)
	}
	values := make([]int64, to+1)
	for size := range values {
		values[size] = table.Value(game.Board{Size: int64(size), Rule: rule})
	}
	return values, nil
}

// A Period is where a rule's values start to repeat, and how soon.
type Period = grundy.Period

// Period reports the period of a rule's values if the first within of them
// prove one: for a finite set by repeating a run as long as the largest take,
// for an octal code by the Guy-Smith test. The answer does not depend on what
// the Engine has computed before. "take 1-k" is always proved; Nim, infinite
// sets and Grundy's game never are.
func (e *Engine) Period(ctx context.Context, rule game.Rule, within int64) (p Period, proved bool, err error) {
	if tabled, ok := rule.(game.Tabled); ok {
		p, err = tabled.Period(ctx, e.tables, min(max(within, 0), game.MaxSize))
	}
	return p, p.Length != 0, tableFailed(err, NoBoard, rule)
}

// Prove computes values until they prove a period. The error is a [*LimitError]
// if time or memory runs out first, or at once for a rule that [Engine.Period]
// never proves.
func (e *Engine) Prove(ctx context.Context, rule game.Rule) (Period, error) {
	p, proved, err := e.Period(ctx, rule, game.MaxSize)
	if err == nil && !proved {
		err = &LimitError{Limit: LimitNoPeriod, Board: NoBoard, Rule: rule}
	}
	return p, err
}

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
