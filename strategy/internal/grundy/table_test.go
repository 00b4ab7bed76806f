package grundy

import (
	"context"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/nimbot/nimbot/strategy/game"
)

func TestThinnedCheckpointsStayBoundedAndExact(t *testing.T) {
	// Wide windows fill the checkpoints' allowance quickly.
	set, to := takes{9, 35, 45, 71, 80, 9973}, 1<<20
	want := slices.Repeat([]value{noBoard}, set.width()+to)
	set.fill(want)

	tab := newTable(set).scan(t.Context(), int64(to/3)).scan(t.Context(), int64(to))
	if tab.stride < 4*chunk || tab.bytes() > checkpointBytes*21/20 {
		t.Fatalf("stride %d in %d bytes", tab.stride, tab.bytes())
	}
	for n := 0; n <= to; n += 9999 {
		got, err := tab.replay(t.Context(), int64(n), 0)
		if err != nil || !slices.Equal(got, want[n:n+set.width()]) {
			t.Fatalf("wrong window at %d (error %v)", n, err)
		}
	}
}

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
	rule, err := game.Subtract(1, 8, 31, 38, 39)
	if err != nil {
		t.Fatal(err)
	}
	tables := New(1<<20, semaphore.NewWeighted(1))
	for attempt := range 10 {
		view, err := tables.Near(&rationed{t.Context(), 5}, game.Board{Size: game.MaxSize, Rule: rule})
		if err == nil {
			if got := view.Value(game.MaxSize); attempt == 0 || got != 0 {
				t.Errorf("value %d on attempt %d, want 0 after an interruption", got, attempt)
			}
			return
		}
	}
	t.Error("repeated attempts made no progress")
}

func TestOnlyHardWorkQueues(t *testing.T) {
	tables := New(1<<20, semaphore.NewWeighted(0)) // as if others held every unit
	for text, hard := range map[string]bool{
		"1000 take primes": false, "10^18 kayles": false, "10^18 take 2,5,7": false, "40 grundy": false,
		"20000 take squares": true, "20000 officers": true,
	} {
		p, err := game.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		if hard {
			time.AfterFunc(200*time.Millisecond, cancel)
		}
		if _, err := tables.Near(ctx, p.Board(0)); (err != nil) != hard {
			t.Errorf("%s: error %v", text, err)
		}
		cancel()
	}
}
