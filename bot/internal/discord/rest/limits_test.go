package rest

import (
	"errors"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/time/rate"

	"github.com/nimbot/nimbot/bot/internal/discord"
)

func TestTheRefusalsOfAllProcessesStayBelowTheBan(t *testing.T) {
	for _, shares := range [][]rate.Limit{{1}, {0.5, 0.25, 0.125, 0.125}} {
		synctest.Test(t, func(t *testing.T) {
			var refused atomic.Int32
			var processes sync.WaitGroup
			for _, share := range shares {
				c := inMemory(t, func(w http.ResponseWriter, _ *http.Request) {
					refused.Add(1)
					refuse(w, http.StatusForbidden, `{"code":50001}`)
				})
				c.KeepTo(share)
				processes.Go(func() {
					for start := time.Now(); time.Since(start) < 10*time.Minute; {
						if err := c.Edit(t.Context(), "1", "5", discord.Message{}); !errors.Is(err, ErrNoAccess) {
							t.Error(err)
							return
						}
					}
				})
			}
			processes.Wait()
			if n := refused.Load(); n < 6900 || n > 7100 {
				t.Errorf("processes with the shares %v made %d refused calls in ten minutes, want 7,000", shares, n)
			}
		})
	}
}

func TestALimitThatOthersUsedUpHoldsUpNoOtherChannel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := inMemory(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("X-RateLimit-Scope", "shared")
			refuse(w, http.StatusTooManyRequests, `{"retry_after":0.01}`)
		})
		c.KeepTo(0.001) // one refusal in 100 s
		if err := c.Edit(t.Context(), "1", "5", discord.Message{}); !errors.Is(err, ErrTemporary) {
			t.Error(err)
		}
		if wait := c.limits.delay(time.Now(), false); wait > 0 {
			t.Errorf("all channels wait for %v", wait)
		}
	})
}
