package cache_test

import (
	"testing"

	"github.com/nimbot/nimbot/strategy/internal/cache"
)

func TestKeepsTheRecentAndTheBest(t *testing.T) {
	c := cache.New[int](6, func(s string) int { return len(s) })
	offer := func(key int, v string) { c.Offer(key, v, func(old string) bool { return len(v) > len(old) }) }
	for key := range 5 {
		offer(key, "ab")
		c.Get(0)
	}
	offer(0, "abc") // evicts 3
	offer(0, "a")
	for key, want := range []string{"abc", "", "", "", "ab"} {
		if got := c.Take(key); got != want {
			t.Errorf("key %d has %q, want %q", key, got, want)
		}
	}
	if offer(1, "abcdef"); c.Get(0) != "" || c.Get(1) != "abcdef" {
		t.Error("taking did not free the room")
	}
}
