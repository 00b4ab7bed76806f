package heap_test

import (
	"context"
	"testing"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/nimbot/nimbot/strategy/game"
	"github.com/nimbot/nimbot/strategy/games/heap"
	"github.com/nimbot/nimbot/strategy/internal/grundy"
	"github.com/nimbot/nimbot/strategy/notation"
)

// A rationed context ends after it has been consulted a number of times.
type rationed struct {
	context.Context
	looks int
}

func (r *rationed) Err() error {
	if r.looks--; r.looks < 0 {
		return context.DeadlineExceeded
	}
	return nil
}

func TestInterruptedWorkIsKept(t *testing.T) {
	rule, err := heap.Subtract(1, 8, 31, 38, 39)
	if err != nil {
		t.Fatal(err)
	}
	tables := grundy.New(1<<20, semaphore.NewWeighted(1))
	b := game.Board{Size: game.MaxSize, Rule: rule}
	for attempt := range 10 {
		view, err := rule.Solve(&rationed{t.Context(), 5}, tables, b)
		if err == nil {
			if got := view.Value(b); attempt == 0 || got != 0 {
				t.Errorf("value %d on attempt %d, want 0 after an interruption", got, attempt)
			}
			return
		}
	}
	t.Error("repeated attempts made no progress")
}

func TestOnlyHardWorkQueues(t *testing.T) {
	tables := grundy.New(1<<20, semaphore.NewWeighted(0)) // as if others held every unit
	for text, hard := range map[string]bool{
		"1000 take primes": false, "10^18 kayles": false, "10^18 take 2,5,7": false, "40 grundy": false,
		"20000 take squares": true, "20000 officers": true,
	} {
		p, err := notation.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		if hard {
			time.AfterFunc(200*time.Millisecond, cancel)
		}
		b := p.Board(0)
		if _, err := b.Rule.Solve(ctx, tables, b); (err != nil) != hard {
			t.Errorf("%s: error %v", text, err)
		}
		cancel()
	}
}
