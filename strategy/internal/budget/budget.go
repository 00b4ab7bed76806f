// Package budget is the memory that all searches share: those of single boards and of misère sums.
//
// A search waits for its turn with [Budget.Await], so that equal searches are done once. It reserves
// the most that it can use, takes what earlier ones learnt, and leaves its own work to be kept.
// Kept work fills whatever is not reserved, and the least recently used goes first.
//
// A search must not start another while it holds a reservation: the two could wait for each other.
package budget

import (
	"context"
	"errors"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/nimbot/nimbot/strategy/internal/cache"
)

const (
	// HardSearches is how many long computations run at once. It also bounds the
	// processor time that they can take from everything else.
	HardSearches = 2
	// Most is the most bytes that one search can reserve.
	Most = 64 << 20

	// matchBytes is set aside for searches that fit in a match, so that they never wait for hard ones.
	matchBytes = 96 << 20
	// totalBytes is for running searches and kept work together. At their most, the searches alone take more.
	totalBytes = 160 << 20
)

// ErrTooLarge reports a search that needs more than [Most].
var ErrTooLarge = errors.New("too large to search")

// Work is what a search has learnt. Its size must not change while it is kept.
type Work interface{ Bytes() int }

// A Budget is safe for concurrent use.
type Budget struct {
	*cache.Cache[string, Work] // the work that is kept, by name
	hard, match                *semaphore.Weighted

	mu      sync.Mutex
	running map[string]chan struct{} // closed when the search ends
}

// New returns a Budget whose hard searches each hold one unit of hard, which has at most [HardSearches].
func New(hard *semaphore.Weighted) *Budget {
	return &Budget{
		hard: hard, match: semaphore.NewWeighted(matchBytes),
		Cache: cache.New[string](totalBytes, Work.Bytes), running: map[string]chan struct{}{},
	}
}

// Await returns once no other search of a name is running. The caller must end its turn.
func (b *Budget) Await(ctx context.Context, name string) (end func(), err error) {
	for {
		b.mu.Lock()
		ended, busy := b.running[name]
		if !busy {
			ended = make(chan struct{})
			b.running[name] = ended
		}
		b.mu.Unlock()
		if !busy {
			return func() {
				b.mu.Lock()
				defer b.mu.Unlock()
				delete(b.running, name)
				close(ended)
			}, nil
		}
		select {
		case <-ended:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// Reserve waits until a search can have some bytes. The error is [ErrTooLarge] or the context's.
func (b *Budget) Reserve(ctx context.Context, bytes int, hard bool) (release func(), err error) {
	if bytes > Most {
		return nil, ErrTooLarge
	}
	queue, weight := b.match, int64(bytes)
	if hard {
		queue, weight = b.hard, 1
	}
	if err := queue.Acquire(ctx, weight); err != nil {
		return nil, err
	}
	b.Resize(-bytes)
	return func() {
		b.Resize(bytes)
		queue.Release(weight)
	}, nil
}

// Keep keeps work for later searches, unless more is already kept under its name.
func (b *Budget) Keep(name string, w Work) {
	b.Offer(name, w, func(old Work) bool { return old.Bytes() < w.Bytes() })
}
