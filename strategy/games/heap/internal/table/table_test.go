package table

import (
	"slices"
	"testing"
)

func TestThinnedCheckpointsStayBoundedAndExact(t *testing.T) {
	// Wide windows fill the checkpoints' allowance quickly.
	set, to := takes{9, 35, 45, 71, 80, 9973}, 1<<20
	want := slices.Repeat([]value{noBoard}, set.width()+to)
	set.fill(want)

	tab := newTable(set).Extend(t.Context(), int64(to/3)).Extend(t.Context(), int64(to))
	if tab.stride < 4*chunk || tab.Bytes() > checkpointBytes*21/20 {
		t.Fatalf("stride %d in %d bytes", tab.stride, tab.Bytes())
	}
	for n := 0; n <= to; n += 9999 {
		got := tab.replay(t.Context(), int64(n), 0)
		if !slices.Equal(got, want[n:n+set.width()]) {
			t.Fatalf("wrong window at %d", n)
		}
	}
}
