package monitor

import (
	"context"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
)

// An Outcome is how an interaction ended.
type Outcome string

// The outcomes.
const (
	OK         Outcome = "ok"
	Refused    Outcome = "refused"    // the user was told why not
	Busy       Outcome = "busy"       // turned away by overload or a restart
	Failed     Outcome = "failed"     // the user got an apology
	Unanswered Outcome = "unanswered" // no answer is known to have reached Discord
)

// Metrics counts interactions. Their names are listed in docs/scaling.md, and others rely on them.
type Metrics struct {
	interactions *prometheus.CounterVec
	latency      prometheus.Histogram
}

func newMetrics() *Metrics {
	m := &Metrics{
		interactions: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "nimbot_interactions_total", Help: "Interactions, by how they ended.",
		}, []string{"outcome"}),
		latency: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: "nimbot_answer_duration_seconds", Help: "Time from an interaction's arrival until Discord took its answer.",
			Buckets: []float64{.005, .01, .025, .05, .1, .25, .5, 1, 1.5, 3, 10},
		}),
	}
	for _, o := range []Outcome{OK, Refused, Busy, Failed, Unanswered} {
		m.interactions.WithLabelValues(string(o)) // a rate needs the zero before the first one
	}
	return m
}

// Count counts an interaction.
func (m *Metrics) Count(o Outcome) { m.interactions.WithLabelValues(string(o)).Inc() }

// Observe counts an interaction that has been served, and times it. Without an answer, answered is zero.
func (m *Metrics) Observe(o Outcome, received, answered time.Time) {
	if answered.IsZero() {
		m.Count(Unanswered)
		return
	}
	m.Count(o)
	m.latency.Observe(answered.Sub(received).Seconds())
}

func (m *Monitor) registry() *prometheus.Registry {
	registry := prometheus.NewRegistry()
	registry.MustRegister(
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		m.Metrics.interactions, m.Metrics.latency, prometheus.CollectorFunc(m.collect))
	return registry
}

var (
	connectedDesc  = prometheus.NewDesc("nimbot_gateway_connected", "Whether a shard is connected.", []string{"shard"}, nil)
	reconnectsDesc = prometheus.NewDesc("nimbot_gateway_reconnects_total", "A shard's connections after its first.", []string{"shard"}, nil)
	doubledDesc    = prometheus.NewDesc("nimbot_shard_doubled", "Whether two processes want a shard's servers, so that one waits.", []string{"shard"}, nil)
	liveDesc       = prometheus.NewDesc("nimbot_live_matches", "Matches in play in this process's shards.", nil, nil)
	staleDesc      = prometheus.NewDesc("nimbot_stale_boards", "Boards that await redrawing in this process's shards.", nil, nil)
)

// collect reads the bot's state at each scrape, so that keeping it costs a move nothing.
func (m *Monitor) collect(out chan<- prometheus.Metric) {
	state := m.read()
	for _, shard := range state.Shards {
		health, id, truth := state.health(shard), strconv.Itoa(shard.ID), map[bool]float64{true: 1}
		doubled := state.Lease == nil && state.Standby || state.Lease != nil && state.Lease.Doubled(shard)
		out <- prometheus.MustNewConstMetric(doubledDesc, prometheus.GaugeValue, truth[doubled], id)
		out <- prometheus.MustNewConstMetric(connectedDesc, prometheus.GaugeValue, truth[health.Connected], id)
		out <- prometheus.MustNewConstMetric(reconnectsDesc, prometheus.CounterValue, float64(max(0, health.Connections-1)), id)
	}
	if state.Boards == nil {
		return
	}

	// If the database does not answer, its figures are left out, and the rest still get through.
	ctx, cancel := context.WithTimeout(context.Background(), checkTimeout)
	defer cancel()
	if stale, err := state.Boards.Stale(ctx, state.Merged); err == nil {
		out <- prometheus.MustNewConstMetric(staleDesc, prometheus.GaugeValue, float64(len(stale)))
	}
	var live int64
	for _, part := range state.Merged {
		n, err := state.Store.CountLive(ctx, part)
		if err != nil {
			return
		}
		live += n
	}
	out <- prometheus.MustNewConstMetric(liveDesc, prometheus.GaugeValue, float64(live))
}
