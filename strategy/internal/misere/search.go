// Package misere solves the misère sums that Grundy values do not decide, by
// exact search in bounded memory.
package misere

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"golang.org/x/sync/semaphore"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/internal/cache"
)

// maxTokens is the most tokens that a search starts from. It bounds the depth.
const maxTokens = 2000

// searchBytes is how much one search may add to what it inherits.
const searchBytes = 32 << 20

// ErrTooLarge reports a search that would pass its bounds.
var ErrTooLarge = errors.New("misere: too large to search")

// A Solver keeps the results of searches for later ones under the same rules.
// It is safe for concurrent use. A search has its memo to itself until it
// closes, so another that starts meanwhile begins afresh rather than wait.
type Solver struct {
	memos *cache.Cache[string, *memo]
	hard  *semaphore.Weighted
}

// New returns a Solver whose searches hold one unit of hard unless they are [Small].
func New(hard *semaphore.Weighted) *Solver {
	return &Solver{cache.New[string](2*searchBytes, func(m *memo) int { return m.bytes }), hard}
}

// A Search answers about one position and those that follow from it.
type Search struct {
	solver *Solver
	name   string
	memo   *memo
	limit  int
	hard   bool
	heaps  []heap // scratch
}

// Open starts a search from p. The caller must close it.
func (s *Solver) Open(ctx context.Context, p game.Position) (*Search, error) {
	if tooDeep(p) {
		return nil, ErrTooLarge
	}
	search := &Search{solver: s, hard: !Small(p)}
	if search.hard {
		if err := s.hard.Acquire(ctx, 1); err != nil {
			return nil, err
		}
	}
	var rules []game.Rule
	for _, b := range p.Boards() {
		if !slices.Contains(rules, b.Rule) {
			rules = append(rules, b.Rule)
		}
	}
	slices.SortFunc(rules, func(a, b game.Rule) int { return strings.Compare(a.String(), b.String()) })
	search.name = fmt.Sprintf("%q", rules)
	if search.memo = s.memos.Take(search.name); search.memo == nil {
		search.memo = newMemo(rules)
	}
	search.limit = search.memo.bytes + searchBytes
	return search, nil
}

// Wins reports whether the player to move wins the sum of boards. The error is
// [ErrTooLarge] or the context's.
func (s *Search) Wins(ctx context.Context, boards iter.Seq[game.Board]) (bool, error) {
	s.heaps = s.heaps[:0]
	for b := range boards {
		s.heaps = insert(s.heaps, s.memo.heap(b))
	}
	return s.memo.wins(ctx, s.heaps, s.limit)
}

// Close offers what the search learnt to later ones.
func (s *Search) Close() {
	if s.memo.bytes <= searchBytes {
		s.solver.memos.Offer(s.name, s.memo, func(old *memo) bool { return old.bytes < s.memo.bytes })
	}
	if s.hard {
		s.solver.hard.Release(1)
	}
}
