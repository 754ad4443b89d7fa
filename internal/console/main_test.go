package console_test

import (
	"context"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/app"
	"github.com/onefold/onefold/internal/console"
	"github.com/onefold/onefold/internal/demo"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/server"
	"github.com/onefold/onefold/internal/testdb"
	"github.com/onefold/onefold/internal/verify"
	"github.com/onefold/onefold/internal/web"
	"github.com/onefold/onefold/internal/worker"
)

func TestMain(m *testing.M) { testdb.Main(m) }

var root = access.Caller{Name: "test", Role: access.Admin}

// A world is a server with the demo's past, a clock that can be put forward, and a worker on demand.
// When the test ends, the database must verify.
type world struct {
	apitest.Client
	*app.App
	t      *testing.T
	server *httptest.Server
	ahead  atomic.Int64
}

func newWorld(t *testing.T, location string, withPast bool) *world {
	t.Helper()
	w := &world{t: t, server: httptest.NewUnstartedServer(nil)}
	config := ledger.Config{Database: location, KeyFile: filepath.Join(t.TempDir(), "onefold.key")}
	if withPast {
		check(t, demo.WritePast(t.Context(), config, t.TempDir()))
	}
	config.Clock = func() time.Time { return time.Now().Add(time.Duration(w.ahead.Load())) }
	l, err := ledger.Open(t.Context(), config)
	check(t, err)
	w.App = app.New(l)
	w.Proofs.URL = "http://" + w.server.Listener.Addr().String()
	w.Client = apitest.Client{T: t, URL: w.Proofs.URL, Key: w.key("root", access.Admin), Now: config.Clock}
	t.Cleanup(func() {
		w.server.Close()
		w.Close()
		if report, err := verify.Run(context.Background(), l); !t.Skipped() && (err != nil || len(report.Findings) > 0) {
			t.Errorf("verify found %q, and ended with error %v", report.Findings, err)
		}
		check(t, l.Close())
	})
	return w
}

func (w *world) serve(settings console.Settings) *world {
	w.server.Config.Handler = server.Handler(w.App, server.Options{Pages: server.Pages{Site: web.Settings{URL: w.URL}, Console: settings}})
	w.server.Start()
	return w
}

// each runs a test on both databases.
func each(t *testing.T, withPast bool, test func(*world)) {
	t.Parallel()
	testdb.Each(t, func(t *testing.T, location string) { test(newWorld(t, location, withPast).serve(console.Settings{})) })
}

func (w *world) pass(d time.Duration) { w.ahead.Add(int64(d)) }

// work does all that needs no participant.
func (w *world) work() {
	w.t.Helper()
	for one, more := worker.New(w.App), true; more; {
		var err error
		more, err = one.Round(w.t.Context())
		check(w.t, err)
	}
}

func (w *world) key(name string, role access.Role) string {
	w.t.Helper()
	key, err := w.Keys.Create(w.t.Context(), access.CommandLine, access.Caller{Name: name, Role: role})
	check(w.t, err)
	return key
}

// newest returns the newest merge in a state.
func (w *world) newest(state merge.State) merging.Merge {
	w.t.Helper()
	page, err := w.Merges.List(w.t.Context(), root, state, ledger.PageAt{Limit: 1})
	if check(w.t, err); len(page.Items) == 0 {
		w.t.Fatalf("no merge is %s", state)
	}
	return page.Items[0]
}

// audited fails unless the newest record of an action is the actor's, and its note has the text.
func (w *world) audited(action, actor, note string) {
	w.t.Helper()
	page, err := w.Ledger.SearchAudit(w.t.Context(), root, ledger.AuditFilter{Action: action}, ledger.PageAt{Limit: 1})
	if check(w.t, err); len(page.Items) == 0 || !strings.HasPrefix(page.Items[0].Actor, actor) || !strings.Contains(page.Items[0].Note, note) {
		w.t.Fatalf("the newest %s is %+v, want one by %s that says %q", action, page.Items, actor, note)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
