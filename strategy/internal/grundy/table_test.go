package grundy

import (
	"context"
	"slices"
	"testing"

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
	tables := New(1 << 20)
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

func TestCacheKeepsTheRecentAndTheLongest(t *testing.T) {
	small := newTable(takes{2, 3})
	c := newCache(3 * small.bytes())
	var rules []game.Rule
	for take := range int64(5) {
		rule, err := game.Subtract(take + 2)
		if err != nil {
			t.Fatal(err)
		}
		rules = append(rules, rule)
		c.put(rule, small)
		c.get(rules[0])
	}
	if got, want := c.tables.Keys(), []game.Rule{rules[3], rules[4], rules[0]}; !slices.Equal(got, want) {
		t.Errorf("kept %v, want %v", got, want)
	}

	longer := small.scan(t.Context(), 2*chunk)
	c.put(rules[0], longer)
	c.put(rules[0], small)
	if got, _ := c.get(rules[0]); got != longer || c.free != 2*small.bytes()-longer.bytes() {
		t.Errorf("kept %d values, with %d bytes free", got.scanned, c.free)
	}
}
