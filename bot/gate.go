package bot

import (
	"context"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/time/rate"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/present"
)

const (
	// mostAtOnce bounds the interactions being served, and again those being told that the bot is busy.
	mostAtOnce = 512
	// A user may make costlyBurst costly requests at once, and then one in every costlyPause.
	costlyBurst = 20
	costlyPause = 2 * time.Second
	// patience bounds the work on one interaction, and again its answer.
	patience = 10 * time.Second
)

// A gate bounds the work that users can ask for.
type gate struct {
	serving, refusing chan struct{}
	running           sync.WaitGroup
	users             *lru.Cache[string, *rate.Limiter]
}

func newGate() *gate {
	return &gate{
		serving:  make(chan struct{}, mostAtOnce),
		refusing: make(chan struct{}, mostAtOnce),
		users:    newLRU[string, *rate.Limiter](10_000),
	}
}

// start runs work in the background if one of the slots is free.
func (g *gate) start(slots chan struct{}, work func()) bool {
	select {
	case slots <- struct{}{}:
	default:
		return false
	}
	g.running.Go(func() {
		defer func() { <-slots }()
		work()
	})
	return true
}

// allows reports whether a user may make a costly request now.
func (g *gate) allows(user string) bool {
	limiter := rate.NewLimiter(rate.Every(costlyPause), costlyBurst)
	if known, ok, _ := g.users.PeekOrAdd(user, limiter); ok {
		limiter = known
	}
	return limiter.Allow()
}

// admit serves an interaction in the background. It returns at once, because the gateway calls it.
func (b *Bot) admit(ctx context.Context, in *discord.Interaction) {
	serve := func(route func(*request) route) func() {
		return func() {
			r := newRequest(in)
			b.serve(context.WithoutCancel(ctx), r, route(r)) // a shutdown waits for it
		}
	}
	busy := func(*request) route { return refuse(present.ErrBusy) }
	if !b.gate.start(b.gate.serving, serve(b.route)) && !b.gate.start(b.gate.refusing, serve(busy)) {
		b.log.Warn("overloaded: an interaction goes unanswered")
	}
}

func newLRU[K comparable, V any](size int) *lru.Cache[K, V] {
	cache, _ := lru.New[K, V](size) // fails only if size is not positive
	return cache
}
