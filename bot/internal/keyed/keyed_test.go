package keyed

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"
)

func TestKeysAreApartAndForgottenAfterUse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var locks Locks[int]
		lock := func(key string) (*Lock[int], error) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			return locks.Lock(ctx, key)
		}
		held, _ := lock("a")
		if _, err := lock("a"); !errors.Is(err, context.DeadlineExceeded) {
			t.Fatalf("a held lock gave %v", err)
		}
		other, err := lock("b")
		if err != nil {
			t.Fatalf("another key gave %v", err)
		}
		other.Unlock()

		held.State = 7
		held.UnlockKeeping(time.Minute)
		if held, _ = lock("a"); held.State != 7 {
			t.Errorf("the kept state is %d, want 7", held.State)
		}
		held.Unlock()
		time.Sleep(2 * time.Minute)
		locks.mu.Lock()
		defer locks.mu.Unlock()
		if n := len(locks.inUse); n != 0 {
			t.Errorf("%d keys outlive their use", n)
		}
	})
}
