package server

import (
	"context"
	"net/http"
	"regexp"
	"strconv"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/onefold/onefold/internal/api"
	"github.com/onefold/onefold/internal/app"
	"github.com/onefold/onefold/internal/store"
)

// metrics are this process's requests and the database's backlog, for Prometheus. No label holds
// anything that a caller chose.
type metrics struct {
	app      *app.App
	registry *prometheus.Registry
	requests *prometheus.CounterVec
	seconds  *prometheus.HistogramVec
	// series spares each request from building its labels. It maps an outcome to its *series.
	series sync.Map
}

type series struct {
	requests prometheus.Counter
	seconds  prometheus.Observer
}

func newMetrics(a *app.App) *metrics {
	m := &metrics{
		app: a, registry: prometheus.NewRegistry(),
		requests: prometheus.NewCounterVec(prometheus.CounterOpts{
			Name: "onefold_http_requests_total", Help: "Requests answered.",
		}, []string{"route", "status"}),
		seconds: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "onefold_http_request_duration_seconds", Help: "How long requests took.",
			Buckets: []float64{.001, .0025, .005, .01, .025, .05, .1, .25, .5, 1, 2.5, 10},
		}, []string{"route"}),
	}
	// Unlike the default figures, the live heap does not rise and fall with each collection.
	liveHeap := collectors.WithGoCollectorRuntimeMetrics(collectors.GoRuntimeMetricsRule{Matcher: regexp.MustCompile(`^/gc/heap/live:`)})
	m.registry.MustRegister(m.requests, m.seconds, collectors.NewGoCollector(liveHeap), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

func (m *metrics) count(ended outcome, took time.Duration) {
	found, ok := m.series.Load(ended)
	if !ok {
		found = &series{m.requests.WithLabelValues(ended.route, strconv.Itoa(ended.status)), m.seconds.WithLabelValues(ended.route)}
		m.series.Store(ended, found)
	}
	s := found.(*series)
	s.requests.Inc()
	s.seconds.Observe(took.Seconds())
}

// scrapeTimeout is within Prometheus's default. A pooler whose database is down would wait two minutes.
const scrapeTimeout = 5 * time.Second

// ServeHTTP answers any key. If the database does not answer, the scrape fails: old figures would
// keep an alert quiet.
func (m *metrics) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), scrapeTimeout)
	defer cancel()
	var backlog store.Backlog
	_, err := m.app.Keys.Authenticate(ctx, api.BearerKey(r.Header.Get("Authorization")))
	if err == nil {
		err = m.app.Ledger.DB.Read(ctx, func(tx *store.Tx) error {
			backlog = tx.Backlog()
			return nil
		})
	}
	if err != nil {
		api.WriteProblem(w, r, err)
		return
	}
	all := prometheus.Gatherers{m.registry, gaugesOf(backlog, m.app.Ledger.Now())}
	promhttp.HandlerFor(all, promhttp.HandlerOpts{}).ServeHTTP(w, r)
}
