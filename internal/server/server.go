// Package server puts the API and the pages behind one address, with what every request shares: its
// ID, limits, logs and metrics.
package server

import (
	"net/http"

	"github.com/onefold/onefold/internal/api"
	"github.com/onefold/onefold/internal/app"
	"github.com/onefold/onefold/internal/problem"
)

// Options are what an operator chooses. The zero value works.
type Options struct {
	// RateLimit is how many requests a second one key may send. Zero is any number.
	RateLimit int
	// Stopping is closed when the process has been asked to end, which makes it unready.
	Stopping <-chan struct{}
	Pages
}

// Handler answers every route.
func Handler(a *app.App, options Options) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", api.New(a, options.RateLimit))
	options.mount(mux, a)
	return operate(a, options, mux)
}

// WorkerHandler answers the probes and the metrics alone.
func WorkerHandler(a *app.App, options Options) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { writeOK(w) })
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		api.WriteProblem(w, r, problem.New(problem.NotFound, `a worker answers only /healthz, /readyz and /metrics: send the rest to "onefold serve"`))
	})
	return operate(a, options, mux)
}

// operate adds the routes of operation to mux, and wraps it in what every request shares.
func operate(a *app.App, options Options, mux *http.ServeMux) http.Handler {
	m := newMetrics(a)
	mux.Handle("GET /readyz", &readiness{db: a.Ledger.DB, stopping: options.Stopping})
	mux.Handle("GET /metrics", m)
	return newObserver(m, withLimits(mux))
}
