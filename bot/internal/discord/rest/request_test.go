package rest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/nimbot/nimbot/bot/internal/discord"
)

func pressed(id int) *discord.Interaction {
	event := fmt.Appendf(nil, `{"id":"%d","application_id":"9","token":"%s%[1]d","type":3,"user":{"id":"1"}}`, id, interactionToken)
	in, err := discord.DecodeInteraction(event, time.Now())
	if err != nil {
		panic(err)
	}
	return in
}

func refuse(w http.ResponseWriter, status int, body string) {
	w.WriteHeader(status)
	fmt.Fprint(w, body)
}

func TestNewRefusesBadSettings(t *testing.T) {
	for _, token := range []string{"", " ", "two secret", "secret\x00", "“secret”"} {
		if _, err := New(Config{Token: token}); !errors.Is(err, ErrBadToken) || strings.Contains(err.Error(), "secret") {
			t.Errorf("token %q gave %v", token, err)
		}
	}
	for _, address := range []string{"api.invalid", "ftp://api.invalid", "http://", "http://api.invalid/api", "http://me:secret@api.invalid", "http://[secret"} {
		if _, err := New(Config{Token: botToken, APIURL: address}); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("address %q gave %v", address, err)
		}
	}
}

func TestFailuresAreTypedSecretFreeAndNotRepeated(t *testing.T) {
	const cut = -1
	for _, tt := range []struct {
		status, code int
		want         error
	}{
		{400, 40060, ErrAcknowledged}, {404, 10062, errExpired}, {401, 50027, errExpired}, {401, 0, errExpired},
		{404, 10008, ErrGone}, {404, 10003, ErrChannelGone}, {404, 10004, ErrChannelGone},
		{403, 40333, ErrTemporary}, {403, 0, ErrTemporary}, {403, 50001, ErrNoAccess}, {400, 50083, ErrNoAccess},
		{400, 200000, ErrBlocked}, {413, 0, ErrTooLarge}, {400, 50035, nil}, {307, 0, nil},
		{500, 0, ErrTemporary}, {502, 0, ErrTemporary}, {cut, 0, ErrTemporary},
	} {
		synctest.Test(t, func(t *testing.T) {
			var calls atomic.Int32
			c := inMemory(t, func(w http.ResponseWriter, r *http.Request) {
				calls.Add(1)
				if tt.status == cut {
					panic(http.ErrAbortHandler)
				}
				w.Header().Set("Location", "/elsewhere")
				refuse(w, tt.status, fmt.Sprintf(`{"code":%d,"message":%q}`, tt.code, r.URL.Path+r.Header.Get("Authorization")))
			})
			_, err := c.FollowUp(t.Context(), pressed(1).Webhook(), discord.Message{Content: "hi"})
			if err == nil || !errors.Is(errors.Unwrap(err), tt.want) || strings.Contains(err.Error(), "secret") || calls.Load() != 1 {
				t.Errorf("HTTP %d with code %d gave %q after %d calls, want %v", tt.status, tt.code, err, calls.Load(), tt.want)
			}
		})
	}
}

func TestReadsAreRepeated(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var calls atomic.Int32
		c := inMemory(t, func(w http.ResponseWriter, _ *http.Request) {
			if calls.Add(1) < 3 {
				w.WriteHeader(http.StatusBadGateway)
			}
			fmt.Fprint(w, `{"id":"9","name":"nimbot","bot":{"id":"8"},"interactions_endpoint_url":"https://hook.invalid"}`)
		})
		app, err := c.Application(t.Context())
		if want := (Application{ID: "9", Name: "nimbot", BotUserID: "8", HasEndpoint: true}); err != nil || app != want {
			t.Errorf("Application() = %+v, %v", app, err)
		}
	})
}

// took runs a call that must succeed, and returns how long the bubble's clock ran.
func took(t *testing.T, call func() error) time.Duration {
	t.Helper()
	start := time.Now()
	if err := call(); err != nil {
		t.Error(err)
	}
	return time.Since(start)
}

func edit(t *testing.T, c *Client, channel string) func() error {
	return func() error { return c.Edit(t.Context(), channel, "5", discord.Message{Content: "hi"}) }
}

func TestAUsedUpRouteHoldsBackOnlyItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := inMemory(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("X-RateLimit-Remaining", "0")
			w.Header().Set("X-RateLimit-Reset-After", "2.5")
		})
		first, other, again := took(t, edit(t, c, "1")), took(t, edit(t, c, "2")), took(t, edit(t, c, "1"))
		if first != 0 || other != 0 || again != 2500*time.Millisecond {
			t.Errorf("waited %v, then %v in another channel, then %v", first, other, again)
		}
		time.Sleep(time.Minute)
		c.limits.mu.Lock()
		defer c.limits.mu.Unlock()
		if n := routesInUse(c); n != 0 {
			t.Errorf("%d routes are still remembered", n)
		}
	})
}

func TestRateLimitedCallsWaitAndRepeat(t *testing.T) {
	for body, wantOther := range map[string]time.Duration{
		`{"retry_after":2.0,"global":false}`: 0,
		`{"retry_after":2.0,"global":true}`:  2 * time.Second,
		`<html>Slow down</html>`:             2 * time.Second,
	} {
		synctest.Test(t, func(t *testing.T) {
			var calls atomic.Int32
			c := inMemory(t, func(w http.ResponseWriter, _ *http.Request) {
				if calls.Add(1) == 1 {
					w.Header().Set("Retry-After", "2")
					refuse(w, http.StatusTooManyRequests, body)
				}
			})
			limited := make(chan time.Duration)
			go func() { limited <- took(t, edit(t, c, "1")) }()
			synctest.Wait()
			answer := took(t, func() error { return c.DeferUpdate(t.Context(), pressed(1)) })
			other := took(t, edit(t, c, "2"))
			if own := <-limited; own != 2*time.Second || answer != 0 || other != wantOther {
				t.Errorf("%s: waited %v, an interaction %v, another channel %v", body, own, answer, other)
			}
		})
	}
}

func TestAWaitPastTheDeadlineFailsAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := inMemory(t, func(w http.ResponseWriter, _ *http.Request) {
			refuse(w, http.StatusTooManyRequests, `{"retry_after":5}`)
		})
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		err := c.Edit(ctx, "1", "5", discord.Message{})
		if e, ok := errors.AsType[*Error](err); !ok || !errors.Is(err, ErrTemporary) || e.RetryAfter != 5*time.Second || ctx.Err() != nil {
			t.Errorf("got %v with context %v", err, ctx.Err())
		}

		ctx, cancel = context.WithCancel(t.Context())
		time.AfterFunc(time.Second, cancel)
		if err := c.Edit(ctx, "1", "5", discord.Message{}); !errors.Is(err, context.Canceled) || !errors.Is(err, ErrTemporary) {
			t.Errorf("a cancelled wait gave %v", err)
		}
	})
}

func TestChannelCallsStayUnderFiftyASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var calls atomic.Int32
		c := inMemory(t, func(http.ResponseWriter, *http.Request) { calls.Add(1) })
		var wg sync.WaitGroup
		for channel := range 100 {
			wg.Go(func() { took(t, edit(t, c, strconv.Itoa(channel))) })
		}
		time.Sleep(time.Second)
		synctest.Wait()
		if n := calls.Load(); n < globalRate || n > 50 {
			t.Errorf("%d calls in the first second", n)
		}
		wg.Wait()
	})
}

func TestAFirstAnswerIsNotRepeatedOnceItWouldBeLate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := inMemory(t, func(w http.ResponseWriter, _ *http.Request) {
			refuse(w, http.StatusTooManyRequests, `{"retry_after":4}`)
		})
		in := pressed(1)
		if err := c.DeferUpdate(t.Context(), in); !errors.Is(err, ErrTemporary) || time.Since(in.Received) != 0 {
			t.Errorf("ended with %v after %v", err, time.Since(in.Received))
		}
	})
}

func TestAnswersRunSideBySide(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := inMemory(t, func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			time.Sleep(time.Second)
			fmt.Fprint(w, `{"id":"5"}`)
		})
		var wg sync.WaitGroup
		for id := range 128 {
			wg.Go(func() {
				if d := took(t, func() error {
					_, err := c.EditReply(t.Context(), pressed(id).Webhook(), discord.Message{Content: "hi"})
					return err
				}); d != time.Second {
					t.Errorf("an edit took %v", d)
				}
			})
		}
		wg.Wait()
		if n := routesInUse(c); n != 0 {
			t.Errorf("%d routes are still remembered", n)
		}
	})
}

func TestAwaitRoomLeavesAPostToOthers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const window = 5 * time.Second
		start, posts := time.Now(), map[time.Duration]int{}
		c := inMemory(t, func(w http.ResponseWriter, _ *http.Request) {
			posts[time.Since(start)/window]++
			w.Header().Set("X-RateLimit-Remaining", strconv.Itoa(5-posts[time.Since(start)/window]))
			w.Header().Set("X-RateLimit-Reset-After", fmt.Sprint((window - time.Since(start)%window).Seconds()))
			fmt.Fprint(w, `{"id":"1"}`)
		})
		post := func() {
			if _, err := c.Send(t.Context(), "7", discord.Message{Content: "hi"}); err != nil {
				t.Error(err)
			}
		}
		var many sync.WaitGroup
		many.Go(func() {
			for range 32 {
				if err := c.AwaitRoom(t.Context(), "7"); err != nil {
					t.Error(err)
				}
				post()
			}
		})
		time.Sleep(window + time.Second)
		if post(); time.Since(start) != window+time.Second {
			t.Errorf("another post waited until %v", time.Since(start))
		}
		if many.Wait(); time.Since(start).Round(time.Second) != 7*window {
			t.Errorf("32 posts took %v, in windows of %v", time.Since(start), posts)
		}
		time.Sleep(window) // until the route is forgotten
	})
}

func TestAFailedSendOnceHoldsUpNoOtherPost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var calls atomic.Int32
		c := inMemory(t, func(w http.ResponseWriter, _ *http.Request) {
			if calls.Add(1) == 1 {
				w.WriteHeader(http.StatusBadGateway)
			}
			fmt.Fprint(w, `{"id":"1"}`)
		})
		start := time.Now()
		if _, err := c.SendOnce(t.Context(), "7", discord.Message{Content: "hi", Nonce: "a"}); !errors.Is(err, ErrTemporary) {
			t.Errorf("got %v, want the server's error", err)
		}
		if _, err := c.Send(t.Context(), "7", discord.Message{Content: "hi"}); err != nil || time.Since(start) > 0 {
			t.Errorf("the next post gave %v after %v", err, time.Since(start))
		}
	})
}

func TestAClosedClientMakesNoCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := inMemory(t, func(http.ResponseWriter, *http.Request) { t.Error("a call was made") })
		c.Close()
		if err := c.Delete(t.Context(), "1", "2"); err == nil {
			t.Error("the call is said to have worked")
		}
	})
}
