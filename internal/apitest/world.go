package apitest

import (
	"context"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/app"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/server"
	"github.com/onefold/onefold/internal/verify"
	"github.com/onefold/onefold/internal/web"
	"github.com/onefold/onefold/internal/worker"
)

// A World is a server in process, with a clock and a worker that move only when told. Its client
// has an admin's key. When the test ends, the database must verify.
type World struct {
	Client
	*app.App
	Worker *worker.Worker

	clock atomic.Int64
}

// Tests provoke refusals all the time, and a line for each would bury a failure.
func init() { slog.SetLogLoggerLevel(slog.LevelWarn) }

// NewWorld starts a world on a fresh database.
func NewWorld(t testing.TB, location string, configure ...func(*ledger.Config)) *World {
	t.Helper()
	w := &World{}
	w.clock.Store(time.Date(2027, time.March, 1, 9, 0, 0, 0, time.UTC).UnixMicro())
	// Each reading is a millisecond later, as if the work took time.
	now := func() time.Time { return time.UnixMicro(w.clock.Add(1000)).UTC() }
	config := ledger.Config{Database: location, KeyFile: filepath.Join(t.TempDir(), "onefold.key"), Clock: now}
	for _, change := range configure {
		change(&config)
	}
	l, err := ledger.Open(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	w.App = app.New(l)
	w.Worker = worker.New(w.App)
	site := httptest.NewUnstartedServer(nil)
	w.Proofs.URL = "http://" + site.Listener.Addr().String()
	site.Config.Handler = server.Handler(w.App, server.Options{Pages: server.Pages{Site: web.Settings{URL: w.Proofs.URL}}})
	site.Start()
	t.Cleanup(func() {
		site.Close()
		w.Close()
		w.Verify()
		if err := l.Close(); err != nil {
			t.Error(err)
		}
	})
	w.Client = Client{T: t, URL: site.URL, Now: now}
	w.Client = w.As(access.Admin)
	return w
}

// As returns a client with a new key of the role.
func (w *World) As(role access.Role) Client {
	w.T.Helper()
	client := w.Client
	var err error
	if client.Key, err = w.Keys.Create(w.T.Context(), access.CommandLine, access.Caller{Name: string(role) + " key", Role: role}); err != nil {
		w.T.Fatal(err)
	}
	return client
}

// Pass moves the clock on.
func (w *World) Pass(d time.Duration) { w.clock.Add(d.Microseconds()) }

// Work does all the background work that is ready. None of it may fail.
func (w *World) Work() {
	w.T.Helper()
	for more := true; more; {
		var err error
		if more, err = w.Worker.Round(w.T.Context()); !more && err == nil {
			more, err = w.Worker.CallOutside(w.T.Context())
		}
		if err != nil {
			w.T.Fatal(err)
		}
	}
}

// Complete takes a new merge to its end.
func (w *World) Complete(merge, source, target string) {
	w.T.Helper()
	w.Reserve(merge, source, target)
	w.Work()
}

// Undo takes an undo to its end, and returns the merge.
func (w *World) Undo(merge string, more JSON) merging.Merge {
	w.T.Helper()
	w.Correct(merge, "undo", more).Expect(http.StatusAccepted)
	w.Work()
	return w.Merge(merge)
}

// Verify fails the test unless every invariant holds.
func (w *World) Verify() {
	w.T.Helper()
	// The test's own context has ended by the time of its clean-up.
	report, err := verify.Run(context.Background(), w.Ledger)
	if err != nil || len(report.Findings) > 0 {
		w.T.Errorf("verify found %q, and ended with error %v", report.Findings, err)
	}
}
