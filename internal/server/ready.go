package server

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/onefold/onefold/internal/api"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/store"
)

const readyTimeout = 2 * time.Second

var (
	errStopping   = problem.New(problem.Unavailable, "this server is stopping: use another")
	errNoDatabase = problem.New(problem.Unavailable, "the database does not answer: the server's log has the cause")
)

// readiness says whether requests should be sent here.
type readiness struct {
	db       *store.DB
	stopping <-chan struct{}
	// probes lets callers share one question, since they need no key.
	probes singleflight.Group
}

func (ready *readiness) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	select {
	case <-ready.stopping:
		api.WriteProblem(w, r, errStopping)
		return
	default:
	}
	_, err, _ := ready.probes.Do("", func() (any, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), readyTimeout)
		defer cancel()
		err := ready.db.Read(ctx, func(tx *store.Tx) error {
			tx.FeedEnd()
			return nil
		})
		if err != nil {
			slog.WarnContext(ctx, "the database does not answer", "error", err)
		}
		return nil, err
	})
	if err != nil {
		api.WriteProblem(w, r, errNoDatabase)
		return
	}
	writeOK(w)
}

func writeOK(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "application/json")
	_, _ = io.WriteString(w, `{"status":"ok"}`+"\n") // fails only if the caller has gone
}
