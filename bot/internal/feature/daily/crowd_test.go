package daily

import (
	"context"
	"flag"
	"io"
	"log/slog"
	"net/http"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/discord/rest"
	"github.com/nimbot/nimbot/bot/internal/live"
	"github.com/nimbot/nimbot/bot/internal/ui"
	"github.com/nimbot/nimbot/bot/internal/words"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/club"
	"github.com/nimbot/nimbot/referee/match"
	"github.com/nimbot/nimbot/referee/puzzle"
	"github.com/nimbot/nimbot/storage/abilities"
	"github.com/nimbot/nimbot/strategy"
)

var servers = flag.Int("servers", 100, "how many servers want their daily card at the same hour")

// A counter is a Discord that takes every call at once, without a socket, and counts them.
type counter struct {
	mu       sync.Mutex
	posts    map[string]int // by path
	bySecond map[int64]int
}

func (c *counter) RoundTrip(r *http.Request) (*http.Response, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.bySecond[time.Now().Unix()]++; r.Method == http.MethodPost {
		c.posts[r.URL.Path]++
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(strings.NewReader(`{"id":"1"}`))}, nil
}

func (c *counter) served() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.posts)
}

func TestManyServersStayInsideTheRateLimitAndDelayNoBoard(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ok := func(err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		log, whole := slog.New(slog.DiscardHandler), referee.Shard{Count: 1}
		store, err := abilities.Open(t.Context(), filepath.Join(t.TempDir(), "nimbot.db"), nil)
		ok(err)
		defer store.Close()
		all := club.New(store, strategy.New(), log)
		ref := all.Referee
		for i := range *servers {
			_, err := all.Puzzles.StartDaily(t.Context(), referee.Place{Guild: strconv.Itoa(i + 1), Channel: strconv.Itoa(i + 1)}, 0)
			ok(err)
		}
		time.Sleep(24 * time.Hour) // the bot is down until the next day's are due

		calls := &counter{posts: make(map[string]int), bySecond: make(map[int64]int)}
		client, err := rest.New(rest.Config{Token: "token", APIURL: "http://api.invalid"})
		ok(err)
		client.Transport().RegisterProtocol("http", calls)
		var running sync.WaitGroup
		defer running.Wait()
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		running.Go(func() {
			live.NewCards(client, ref, store, log, Routes(ref, all.Puzzles).Cards...).Repair(ctx, []referee.Shard{whole})
		})

		began := time.Now()
		for edits := 0; calls.served() < *servers; edits++ { // boards take half of the global limit
			if edits%20 == 0 {
				ok(ref.Timekeeper(whole).Sweep(ctx))
			}
			asked := time.Now()
			ok(client.Edit(ctx, "board", "1", discord.Message{Content: "Your move"}))
			if waited := time.Since(asked); waited > 0 || time.Since(began) > time.Duration(*servers)*time.Second {
				t.Fatalf("after %v a board waited %v, and %d servers had their card", time.Since(began), waited, calls.served())
			}
			time.Sleep(time.Second / 20)
		}
		took := time.Since(began)
		time.Sleep(time.Minute)
		stop()
		running.Wait()
		busiest := 0
		for _, n := range calls.bySecond {
			busiest = max(busiest, n)
		}
		for path, n := range calls.posts {
			if n != 1 {
				t.Errorf("%d posts to %s", n, path)
			}
		}
		if t.Logf("%d cards took %v, with at most %d calls in a second", *servers, took, busiest); busiest > 31 {
			t.Error("the cards took more than ten of them")
		}
	})
}

func TestTheFullestCardFits(t *testing.T) {
	recap := puzzle.Recap{Solved: 500}
	for range mostSolvers {
		recap.Solvers = append(recap.Solvers, match.Player{ID: "1", Name: strings.Repeat("*", 32) + " (@" + strings.Repeat("_", 32) + ")"})
	}
	for _, language := range words.Languages() {
		const forTheAnswer = 300
		if n := ui.Length(cardScreen(book.In(language), 20000, recap).Text); n > ui.MaxText-forTheAnswer {
			t.Errorf("%s: the card has %d characters", language, n)
		}
	}
}
