package bottest

import (
	"net/http"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/nimbot/nimbot/bot/discordtest"
	"github.com/nimbot/nimbot/storage"
)

// Fill takes every one of the slots, as that many slow requests would.
func Fill(t *testing.T, slots chan struct{}) (release func()) {
	t.Helper()
	for range cap(slots) {
		slots <- struct{}{}
	}
	release = sync.OnceFunc(func() {
		for range cap(slots) {
			<-slots
		}
	})
	t.Cleanup(release)
	return release
}

// Cloudflare is how the edge of Discord's network turns a call away.
var Cloudflare = discordtest.Fault{Status: http.StatusForbidden, Code: 40333}

// DeleteNextPostUnseen loses the reply to the bot's next post, and deletes that post before the bot repeats it.
func (c Channel) DeleteNextPostUnseen() (deleted func() bool) {
	var posts atomic.Int32
	c.Discord.SetFault(func(call discordtest.Call) (f discordtest.Fault) {
		if call.Route != discordtest.RouteSend {
			return f
		}
		n := posts.Add(1)
		if n == 2 {
			all := c.As(Person{ID: "70"}).Messages()
			c.Discord.DeleteMessage(all[len(all)-1].ID)
		}
		return discordtest.Fault{LoseReply: n == 1}
	})
	return func() bool { return posts.Load() >= 2 }
}

// FailPosts answers the bot's next n posts with a fault.
func (w *World) FailPosts(n int32, fault discordtest.Fault) { w.fail(n, discordtest.RouteSend, fault) }

// FailOnce makes the next call of a route go wrong.
func (w *World) FailOnce(route discordtest.Route, fault discordtest.Fault) { w.fail(1, route, fault) }

func (w *World) fail(n int32, route discordtest.Route, fault discordtest.Fault) {
	var calls atomic.Int32
	w.Discord.SetFault(func(call discordtest.Call) discordtest.Fault {
		if call.Route == route && calls.Add(1) <= n {
			return fault
		}
		return discordtest.Fault{}
	})
}

// HoldReads takes every connection that reads the database, until release is called.
func (w *World) HoldReads() (release func()) {
	released := make(chan struct{})
	var held sync.WaitGroup
	for range 4 {
		held.Add(1)
		go func() {
			_ = w.Store.View(w.T.Context(), func(storage.Snapshot) error { held.Done(); <-released; return nil })
		}()
	}
	held.Wait()
	return func() { close(released) }
}
