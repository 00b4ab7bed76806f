// Package misere solves the misère sums that Grundy values do not decide, by
// exact search in bounded memory.
//
// It asks a board only for its moves, so it serves every kind of game. Where a search is
// [Needed], open one with a [Solver], ask it who wins, and close it.
package misere

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/budget"
)

// maxTokens is the most tokens that a search starts from. It bounds the depth.
const maxTokens = 2000

// searchBytes is how much one search may add to what it inherits, and the most that it hands on.
const searchBytes = budget.Most / 2

// retryAfter is how long a search that was too large is refused untried. Later it may inherit enough to fit.
const retryAfter = time.Minute

// A Solver keeps the results of searches for later ones under the same rules.
// It is safe for concurrent use. A search has its memo to itself, so those that would repeat
// its work wait, and go on from wherever it ended or was cancelled.
type Solver struct {
	memory   *budget.Budget
	tooLarge *lru.Cache[string, time.Time] // when the search of a position passed its bounds
}

// New returns a Solver whose searches count as hard unless they are [Small].
func New(memory *budget.Budget) *Solver {
	tooLarge, _ := lru.New[string, time.Time](256) // fails only if the size is not positive
	return &Solver{memory, tooLarge}
}

// A Search answers about one position and those that follow from it.
type Search struct {
	solver  *Solver
	name    string // of its memo
	turn    string // shared with the searches that it waits for
	endTurn func()
	memo    *memo
	limit   int
	release func()
	ids     []boardID // scratch
}

// Open starts a search from a sum of boards that is not [TooDeep]. The caller must close it.
func (s *Solver) Open(ctx context.Context, boards []game.Board) (_ *Search, err error) {
	var rules []game.Rule
	for _, b := range boards {
		if !slices.Contains(rules, b.Rule) {
			rules = append(rules, b.Rule)
		}
	}
	slices.SortFunc(rules, func(a, b game.Rule) int { return strings.Compare(a.String(), b.String()) })
	// Hard searches have memos of their own, so that none takes a match's away.
	search, hard := &Search{solver: s}, !Small(boards)
	search.name = fmt.Sprintf("misere %t %q", hard, rules)
	search.turn = search.name
	if hard { // it may last long, so only the same position waits for it
		for _, b := range boards {
			search.turn += "; " + b.Rule.Write(b)
		}
	}
	if search.endTurn, err = s.memory.Await(ctx, search.turn); err != nil {
		return nil, err
	}
	if failed, ok := s.tooLarge.Get(search.turn); ok && hard && time.Since(failed) < retryAfter {
		search.endTurn()
		return nil, budget.ErrTooLarge
	}
	search.limit = searchBytes + s.memory.Size(search.name)
	if search.release, err = s.memory.Reserve(ctx, search.limit, hard); err != nil {
		search.endTurn()
		return nil, err
	}
	if search.memo, _ = s.memory.Take(search.name).(*memo); search.memo == nil {
		search.memo = newMemo(rules)
	}
	return search, nil
}

// Wins reports whether the player to move wins the sum of boards. The error is
// [budget.ErrTooLarge] or the context's.
func (s *Search) Wins(ctx context.Context, boards []game.Board) (bool, error) {
	s.ids = s.ids[:0]
	for _, b := range boards {
		s.ids = insert(s.ids, s.memo.id(b))
	}
	won, err := s.memo.wins(ctx, s.ids, s.limit)
	if errors.Is(err, budget.ErrTooLarge) {
		s.solver.tooLarge.Add(s.turn, time.Now())
	}
	return won, err
}

// Close offers what the search learnt to later ones.
func (s *Search) Close() {
	defer s.endTurn()
	s.release()
	if s.memo.bytes <= searchBytes {
		s.solver.memory.Keep(s.name, s.memo)
	}
}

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
