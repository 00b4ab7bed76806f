package bot

import (
	"cmp"
	"context"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
)

// An outcome is how an interaction ended.
type outcome string

const (
	outcomeOK         outcome = "ok"
	outcomeRefused    outcome = "refused"    // the user was told why not
	outcomeBusy       outcome = "busy"       // turned away by overload or a restart
	outcomeFailed     outcome = "failed"     // the user got an apology
	outcomeUnanswered outcome = "unanswered" // no answer is known to have reached Discord
)

// metrics counts interactions. Their names are listed in docs/scaling.md, and others rely on them.
type metrics struct {
	interactions *prometheus.CounterVec
	latency      prometheus.Histogram
}

func newMetrics() metrics {
	m := metrics{
		interactions: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "nimbot_interactions_total", Help: "Interactions, by how they ended.",
		}, []string{"outcome"}),
		latency: prometheus.NewHistogram(prometheus.HistogramOpts{
			Name: "nimbot_answer_duration_seconds", Help: "Time from an interaction's arrival until Discord took its answer.",
			Buckets: []float64{.005, .01, .025, .05, .1, .25, .5, 1, 1.5, 3, 10},
		}),
	}
	for _, o := range []outcome{outcomeOK, outcomeRefused, outcomeBusy, outcomeFailed, outcomeUnanswered} {
		m.interactions.WithLabelValues(string(o)) // a rate needs the zero before the first one
	}
	return m
}

func (m metrics) count(o outcome) { m.interactions.WithLabelValues(string(o)).Inc() }

// observe counts a request that has been served.
func (m metrics) observe(r *request, answered time.Time) {
	if answered.IsZero() {
		m.count(outcomeUnanswered)
		return
	}
	m.count(cmp.Or(r.outcome, outcomeOK))
	m.latency.Observe(answered.Sub(r.Received).Seconds())
}

func (b *Bot) registry() *prometheus.Registry {
	registry, byShard := prometheus.NewRegistry(), []string{"shard"}
	registry.MustRegister(
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
		b.metrics.interactions, b.metrics.latency,
		&gauges{
			bot:        b,
			connected:  prometheus.NewDesc("nimbot_gateway_connected", "Whether a shard is connected.", byShard, nil),
			reconnects: prometheus.NewDesc("nimbot_gateway_reconnects_total", "A shard's connections after its first.", byShard, nil),
			live:       prometheus.NewDesc("nimbot_live_matches", "Matches in play in this process's shards.", nil, nil),
			stale:      prometheus.NewDesc("nimbot_stale_boards", "Boards that await redrawing in this process's shards.", nil, nil),
		})
	return registry
}

// gauges reads the bot's state at each scrape, so that keeping it costs a move nothing.
type gauges struct {
	bot                                *Bot
	connected, reconnects, live, stale *prometheus.Desc
}

func (g *gauges) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{g.connected, g.reconnects, g.live, g.stale} {
		out <- desc
	}
}

func (g *gauges) Collect(out chan<- prometheus.Metric) {
	shards := g.bot.running()
	if len(shards) == 0 {
		return
	}
	for _, k := range shards {
		state, id, connected := k.state(), strconv.Itoa(k.shard.ID), 0.0
		if state.connected {
			connected = 1
		}
		out <- prometheus.MustNewConstMetric(g.connected, prometheus.GaugeValue, connected, id)
		out <- prometheus.MustNewConstMetric(g.reconnects, prometheus.CounterValue, float64(max(0, state.connections-1)), id)
	}

	// If the database does not answer, its figures are left out, and the rest still get through.
	ctx, cancel := context.WithTimeout(context.Background(), checkTimeout)
	defer cancel()
	territory := shards.territory()
	if stale, err := g.bot.boards.stale(ctx, territory); err == nil {
		out <- prometheus.MustNewConstMetric(g.stale, prometheus.GaugeValue, float64(len(stale)))
	}
	var live int64
	for _, part := range territory {
		n, err := g.bot.referee.CountLive(ctx, part)
		if err != nil {
			return
		}
		live += n
	}
	out <- prometheus.MustNewConstMetric(g.live, prometheus.GaugeValue, float64(live))
}
