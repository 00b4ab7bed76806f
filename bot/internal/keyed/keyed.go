// Package keyed gives each key, such as a match or a route of Discord's, a lock of its own.
//
// A key takes memory only while it is in use, so there may be any number of them:
//
//	held, err := locks.Lock(ctx, key)
//	...
//	defer held.Unlock()
package keyed

import (
	"context"
	"sync"
	"time"
)

// Locks is a set of locks, each of which guards a State. The zero value is ready for use.
type Locks[State any] struct {
	mu    sync.Mutex
	inUse map[string]*Lock[State]
}

// A Lock is the lock of one key.
type Lock[State any] struct {
	State State // for the holder alone; it starts afresh once nobody uses the key

	all   *Locks[State]
	key   string
	held  chan struct{} // full while the lock is held
	users int           // the holder and those who wait; guarded by all.mu
}

// Lock waits for the lock of a key. It fails only if ctx ends first.
func (ls *Locks[State]) Lock(ctx context.Context, key string) (*Lock[State], error) {
	ls.mu.Lock()
	if ls.inUse == nil {
		ls.inUse = make(map[string]*Lock[State])
	}
	l := ls.inUse[key]
	if l == nil {
		l = &Lock[State]{all: ls, key: key, held: make(chan struct{}, 1)}
		ls.inUse[key] = l
	}
	l.users++
	ls.mu.Unlock()

	select {
	case l.held <- struct{}{}:
		return l, nil
	case <-ctx.Done():
		l.leave()
		return nil, ctx.Err()
	}
}

// Unlock passes the lock on.
func (l *Lock[State]) Unlock() { l.UnlockKeeping(0) }

// UnlockKeeping passes the lock on, and keeps its state for a while even if nobody uses the key.
func (l *Lock[State]) UnlockKeeping(d time.Duration) {
	<-l.held
	if d > 0 {
		time.AfterFunc(d, l.leave)
		return
	}
	l.leave()
}

func (l *Lock[State]) leave() {
	l.all.mu.Lock()
	defer l.all.mu.Unlock()
	if l.users--; l.users == 0 {
		delete(l.all.inUse, l.key)
	}
}
