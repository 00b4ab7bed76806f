// Package monitor tells a host's monitoring how the bot is doing: /healthz says whether it can serve,
// and /metrics gives figures in Prometheus's format. Both are described in docs/scaling.md.
package monitor

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"
	"golang.org/x/sync/singleflight"

	"github.com/nimbot/nimbot/bot/internal/lease"
	"github.com/nimbot/nimbot/bot/internal/live"
	"github.com/nimbot/nimbot/referee"
	"github.com/nimbot/nimbot/storage"
)

const (
	// checkTimeout bounds the database's part in a health check or a scrape.
	checkTimeout = 2 * time.Second
	mostScrapes  = 4
)

// A Monitor watches one process. It is safe for concurrent use.
type Monitor struct {
	Metrics *Metrics
	pings   singleflight.Group // so that checks hold one connection at most

	mu    sync.Mutex
	state State
}

// State is the parts of the bot that are watched, as far as it has started.
type State struct {
	Shards  []referee.Shard // a guess until the bot has signed in
	Standby bool            // it waits for another process to end

	Referee *referee.Referee // nil until the database is open, as are Store and Lease
	Store   *storage.Store
	Lease   *lease.Lease

	Boards *live.Boards    // nil until the bot serves, as is Merged
	Merged []referee.Shard // the servers of Shards in as few parts as possible
}

// New returns the monitor of a process that has not signed in yet.
func New(shards []referee.Shard) *Monitor {
	return &Monitor{Metrics: newMetrics(), state: State{Shards: shards}}
}

// Update changes the state, and returns it.
func (m *Monitor) Update(change func(*State)) State {
	m.mu.Lock()
	defer m.mu.Unlock()
	change(&m.state)
	return m.state
}

func (m *Monitor) read() State { return m.Update(func(*State) {}) }

func (s State) health(shard referee.Shard) referee.Health {
	if s.Referee == nil {
		return referee.Health{}
	}
	return s.Referee.Timekeeper(shard).Health()
}

// Handler serves /healthz and /metrics.
func (m *Monitor) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", m.serveHealth)
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry(), promhttp.HandlerOpts{MaxRequestsInFlight: mostScrapes}))
	return mux
}

// serveHealth says whether the bot can serve.
func (m *Monitor) serveHealth(w http.ResponseWriter, r *http.Request) {
	state := m.read()
	_, err, _ := m.pings.Do("", func() (any, error) {
		if state.Referee == nil { // a database that cannot be opened ends the process
			return nil, nil
		}
		ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), checkTimeout)
		defer cancel()
		return nil, state.Store.Ping(ctx)
	})
	gateway, database := "ok", "ok"
	for _, shard := range state.Shards {
		health := state.health(shard)
		if !health.Connected {
			gateway = "down"
		}
		if health.Unwritable && err == nil {
			err = storage.ErrUnwritable
		}
	}
	if state.Standby { // it counts as healthy, since a deploy stops the old process only once the new one is
		gateway = "standby"
	}
	if err != nil {
		database = "down"
	}

	w.Header().Set("Content-Type", "application/json")
	if gateway == "down" || database == "down" {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
	_ = json.NewEncoder(w).Encode(struct { // it fails only if the caller has left
		Gateway  string `json:"gateway"`
		Database string `json:"database"`
		Cause    string `json:"cause,omitempty"`
	}{gateway, database, cause(err)})
}

// cause words the database's fault in fixed sentences, because the error itself may hold an address or a path.
func cause(err error) string {
	if err == nil {
		return ""
	}
	for _, known := range []error{storage.ErrMoved, storage.ErrCorrupt, storage.ErrFull, storage.ErrUnwritable} {
		if errors.Is(err, known) {
			return known.Error()
		}
	}
	return "the database does not answer"
}
