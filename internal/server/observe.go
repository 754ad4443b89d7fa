package server

import (
	"cmp"
	"context"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"regexp"
	"runtime"
	"runtime/debug"
	"time"

	"golang.org/x/time/rate"

	"github.com/onefold/onefold/internal/api"
	"github.com/onefold/onefold/internal/logs"
)

const (
	requestHeader = "X-Request-Id"
	// refusalsPerSecond keeps a flood of refused requests from becoming a flood of lines.
	refusalsPerSecond = 100
)

// An ID that a caller brings is logged, so it must be plain: no address or sentence fits.
var plainID = regexp.MustCompile(`^[\w.:=/-]{1,128}$`)

// An observer names each request, survives its panic, and logs and counts how it ended. It never logs
// a path, a query or a header, because those hold IDs and tokens.
type observer struct {
	next     http.Handler
	metrics  *metrics
	refusals *rate.Limiter
}

func newObserver(m *metrics, next http.Handler) *observer {
	return &observer{next, m, rate.NewLimiter(refusalsPerSecond, refusalsPerSecond)}
}

func (o *observer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	start, id := time.Now(), requestID(r)
	w.Header()[requestHeader] = []string{id}
	answer := &answer{ResponseWriter: w}
	r = r.WithContext(logs.WithRequest(r.Context(), id))
	defer func() {
		begun, cause := answer.status != 0, recover()
		if cause != nil && !begun {
			clear(w.Header()) // of what was meant for another answer, such as a cookie or a length
			w.Header().Set(requestHeader, id)
			api.WriteProblem(answer, r, panicked(cause))
		}
		// Each router that the request passed has written its pattern into r.
		o.record(r.Context(), outcome{cmp.Or(r.Pattern, "none"), cmp.Or(answer.status, http.StatusOK)}, time.Since(start))
		if cause != nil && begun {
			slog.ErrorContext(r.Context(), "an answer was cut off", "error", panicked(cause))
			panic(http.ErrAbortHandler) // so that half an answer does not pass for a whole one
		}
	}()
	o.next.ServeHTTP(answer, r)
}

func requestID(r *http.Request) string {
	if given := r.Header[requestHeader]; len(given) == 1 && plainID.MatchString(given[0]) {
		return given[0]
	}
	return hex.EncodeToString(binary.BigEndian.AppendUint64(make([]byte, 0, 8), rand.Uint64()))
}

// panicked describes a panic. Only the runtime's own words are sure to hold no personal data.
func panicked(cause any) error {
	what := fmt.Sprintf("a value of type %T", cause)
	if fault, ok := cause.(runtime.Error); ok {
		what = fault.Error()
	}
	return errors.New("panic: " + what + "\n" + string(debug.Stack()))
}

// An outcome is how a request ended.
type outcome struct {
	route  string
	status int
}

func (o *observer) record(ctx context.Context, ended outcome, took time.Duration) {
	o.metrics.count(ended, took)
	level := slog.LevelDebug
	switch {
	case ended.status == http.StatusInternalServerError:
		level = slog.LevelError
	case ended.status < http.StatusBadRequest || !o.refusals.Allow():
	case ended.status > http.StatusInternalServerError:
		level = slog.LevelWarn
	default:
		level = slog.LevelInfo
	}
	if logger := slog.Default(); logger.Enabled(ctx, level) {
		logger.LogAttrs(ctx, level, "request", slog.String("route", ended.route), slog.Int("status", ended.status),
			slog.Float64("duration_ms", float64(took.Microseconds())/1000))
	}
}

// An answer remembers its status.
type answer struct {
	http.ResponseWriter
	status int
}

func (a *answer) WriteHeader(status int) {
	a.status = cmp.Or(a.status, status)
	a.ResponseWriter.WriteHeader(status)
}

func (a *answer) Write(body []byte) (int, error) {
	a.status = cmp.Or(a.status, http.StatusOK)
	return a.ResponseWriter.Write(body)
}

// Unwrap lets handlers set deadlines.
func (a *answer) Unwrap() http.ResponseWriter { return a.ResponseWriter }
