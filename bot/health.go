package bot

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"
	"golang.org/x/sync/singleflight"
)

const (
	// checkTimeout bounds the database's part in a health check or a scrape.
	checkTimeout = 2 * time.Second
	mostScrapes  = 4
)

// Monitor returns the handler of /healthz and /metrics. It may serve before and after [Bot.Run].
func (b *Bot) Monitor() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /healthz", &health{bot: b})
	mux.Handle("GET /metrics", promhttp.HandlerFor(b.registry(), promhttp.HandlerOpts{MaxRequestsInFlight: mostScrapes}))
	return mux
}

// health says whether the bot can serve. It names no cause, which might hold an address or a path.
type health struct {
	bot   *Bot
	pings singleflight.Group // so that checks hold one connection at most
}

func (h *health) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	_, err, _ := h.pings.Do("", func() (any, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), checkTimeout)
		defer cancel()
		return nil, h.bot.referee.Ping(ctx)
	})
	shards := h.bot.running()
	gateway := len(shards) > 0 && !slices.ContainsFunc(shards, func(k *timekeeper) bool { return !k.state().connected })
	database := err == nil && !slices.ContainsFunc(shards, func(k *timekeeper) bool { return k.state().unwritable })

	w.Header().Set("Content-Type", "application/json")
	if !gateway || !database {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
	word := map[bool]string{true: "ok", false: "down"}
	_ = json.NewEncoder(w).Encode(struct { // it fails only if the caller has left
		Gateway  string `json:"gateway"`
		Database string `json:"database"`
	}{word[gateway], word[database]})
}
