package serve

import (
	"context"
	"runtime"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"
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
)

// A Gate bounds the work that users can ask for. Each channel holds one element for each piece of work under way.
type Gate struct {
	Serving, Refusing chan struct{}
	Costly, Heavy     chan struct{} // the shares of Serving that such routes may take
	running           sync.WaitGroup
	users             *lru.Cache[string, *rate.Limiter]
}

func newGate() *Gate {
	users, _ := lru.New[string, *rate.Limiter](2048) // fails only if the size is not positive
	return &Gate{
		Serving:  make(chan struct{}, mostAtOnce),
		Refusing: make(chan struct{}, mostAtOnce),
		Costly:   make(chan struct{}, mostCostly),
		Heavy:    make(chan struct{}, max(2, runtime.GOMAXPROCS(0)/2)),
		users:    users,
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
func (g *Gate) start(slots chan struct{}, work func()) bool {
	if !take(slots) {
		return false
	}
	g.running.Go(func() {
		defer func() { <-slots }()
		work()
	})
	return true
}

// Drain waits for the interactions that are being served.
func (g *Gate) Drain() {
	for range mostAtOnce {
		g.Serving <- struct{}{}
	}
	for range mostAtOnce {
		<-g.Serving
	}
}

// Wait waits for all work, refusals too. Call it once no more interactions can arrive.
func (g *Gate) Wait() { g.running.Wait() }

// queued makes a handler wait its turn among the heavy ones, so that they leave processor time for moves.
func (g *Gate) queued(handle Handler) Handler {
	return func(ctx context.Context, r *Request) (Reply, error) {
		select {
		case g.Heavy <- struct{}{}:
			defer func() { <-g.Heavy }()
			return handle(ctx, r)
		case <-time.After(longestQueue):
			return Reply{}, ErrBusy
		}
	}
}

// allows reports whether a user may make a costly request now.
func (g *Gate) allows(user string) bool {
	limiter, known := g.users.Get(user)
	if !known {
		limiter = rate.NewLimiter(rate.Every(costlyPause), costlyBurst)
		if first, raced, _ := g.users.PeekOrAdd(user, limiter); raced {
			limiter = first
		}
	}
	return limiter.Allow()
}
