package bot

import (
	"context"
	"runtime"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"github.com/nimbot/nimbot/bot/present"
)

const (
	// mostAtOnce bounds the interactions being served, and again those being told that the bot is busy.
	mostAtOnce = 512
	// mostCostly leaves the other half of those places to moves.
	mostCostly = mostAtOnce / 2
	// longestQueue is how long a heavy request waits for a processor, before it is told that the bot is busy.
	longestQueue = 2 * time.Second
	// A user may make costlyBurst costly requests at once, and then one in every costlyPause.
	costlyBurst = 20
	costlyPause = 2 * time.Second
	// patience bounds the work on one interaction, and again its answer.
	patience = 10 * time.Second
)

// A gate bounds the work that users can ask for.
type gate struct {
	serving, refusing chan struct{}
	costly, heavy     chan struct{} // the shares of serving that such routes may take
	running           sync.WaitGroup
	users             *lru.Cache[string, *rate.Limiter]
}

func newGate() *gate {
	return &gate{
		serving:  make(chan struct{}, mostAtOnce),
		refusing: make(chan struct{}, mostAtOnce),
		costly:   make(chan struct{}, mostCostly),
		heavy:    make(chan struct{}, max(2, runtime.GOMAXPROCS(0)/2)),
		users:    newLRU[string, *rate.Limiter](10_000),
	}
}

// take takes one of the slots if any is free.
func take(slots chan<- struct{}) bool {
	select {
	case slots <- struct{}{}:
		return true
	default:
		return false
	}
}

// start runs work in the background if one of the slots is free.
func (g *gate) start(slots chan struct{}, work func()) bool {
	if !take(slots) {
		return false
	}
	g.running.Go(func() {
		defer func() { <-slots }()
		work()
	})
	return true
}

// drain waits for the interactions that are being served.
func (g *gate) drain() {
	for range mostAtOnce {
		g.serving <- struct{}{}
	}
	for range mostAtOnce {
		<-g.serving
	}
}

// queued makes a handler wait its turn among the heavy ones, so that they leave processor time for moves.
func (g *gate) queued(handle handler) handler {
	return func(ctx context.Context, r *request) (reply, error) {
		select {
		case g.heavy <- struct{}{}:
			defer func() { <-g.heavy }()
			return handle(ctx, r)
		case <-time.After(longestQueue):
			return reply{}, present.ErrBusy
		}
	}
}

// allows reports whether a user may make a costly request now.
func (g *gate) allows(user string) bool {
	limiter := rate.NewLimiter(rate.Every(costlyPause), costlyBurst)
	if known, ok, _ := g.users.PeekOrAdd(user, limiter); ok {
		limiter = known
	}
	return limiter.Allow()
}

func newLRU[K comparable, V any](size int) *lru.Cache[K, V] {
	cache, _ := lru.New[K, V](size) // fails only if size is not positive
	return cache
}
