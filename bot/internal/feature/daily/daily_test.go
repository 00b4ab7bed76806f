package daily

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/nimbot/nimbot/bot/internal/discord"
	"github.com/nimbot/nimbot/bot/internal/discord/rest"
	"github.com/nimbot/nimbot/bot/internal/live"
	"github.com/nimbot/nimbot/bot/internal/respond"
	"github.com/nimbot/nimbot/bot/internal/serve"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/referee/club"
	"github.com/nimbot/nimbot/referee/puzzle"
	"github.com/nimbot/nimbot/storage/abilities"
	"github.com/nimbot/nimbot/strategy"
)

// An outage is a Discord that is unavailable until a time, and has forgotten every nonce by then.
type outage struct {
	until      time.Time
	takesFirst bool // the first post arrives, but its answer is lost
	posts      int
}

func (o *outage) RoundTrip(*http.Request) (*http.Response, error) {
	status := http.StatusServiceUnavailable
	if time.Now().After(o.until) {
		status = http.StatusOK
		o.posts++
	} else if o.takesFirst && o.posts == 0 {
		status = http.StatusGatewayTimeout
		o.posts++
	}
	return &http.Response{StatusCode: status, Body: io.NopCloser(strings.NewReader(`{"id":"1"}`))}, nil
}

func TestAnOutageNeitherLosesNorDoublesTheCard(t *testing.T) {
	for _, takesFirst := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			ok := func(err error) {
				t.Helper()
				if err != nil {
					t.Fatal(err)
				}
			}
			log := slog.New(slog.DiscardHandler)
			store, err := abilities.Open(t.Context(), filepath.Join(t.TempDir(), "nimbot.db"), nil)
			ok(err)
			defer store.Close()
			all := club.New(store, strategy.New(), log)
			ref := all.Referee
			_, err = all.Puzzles.StartDaily(t.Context(), referee.Place{Guild: "1", Channel: "1"}, 0)
			ok(err)
			down := &outage{until: time.Now().Add(5 * time.Minute), takesFirst: takesFirst}
			client, err := rest.New(rest.Config{Token: "token", APIURL: "http://api.invalid"})
			ok(err)
			client.Transport().RegisterProtocol("http", down)

			ctx, stop := context.WithTimeout(t.Context(), 7*time.Minute)
			defer stop()
			live.NewCards(client, ref, store, log, Routes(ref, all.Puzzles).Cards...).Repair(ctx, []referee.Shard{{Count: 1}})
			if down.posts != 1 {
				t.Errorf("%d cards arrived, want one (the first try arrived: %t)", down.posts, takesFirst)
			}
		})
	}
}

func TestAServerWithoutTheBotIsToldToAddIt(t *testing.T) {
	in := &discord.Interaction{Where: discord.InServerWithoutBot, GuildID: "1", ChannelID: "1"}
	_, err := feature{}.daily(t.Context(), &serve.Request{Interaction: in, Place: respond.PlaceOf(in)})
	if !errors.Is(err, puzzle.ErrDailyNeedsBot) {
		t.Errorf("got %v, want %v", err, puzzle.ErrDailyNeedsBot)
	}
}
