package server

import (
	"bytes"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/logs"
)

// observed returns a handler of one route with the usual wrapping, and what is logged from now on.
func observed(t testing.TB, level slog.Level, route http.HandlerFunc) (http.Handler, *bytes.Buffer) {
	var log bytes.Buffer
	before := slog.Default()
	slog.SetDefault(logs.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: level})))
	t.Cleanup(func() { slog.SetDefault(before) })
	mux := http.NewServeMux()
	mux.Handle("/pages/{token}", route)
	return newObserver(newMetrics(nil), withLimits(mux)), &log
}

func visit(handler http.Handler, requestID string) *httptest.ResponseRecorder {
	w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/pages/secret?code=secret", nil)
	r.Header.Set(requestHeader, requestID)
	handler.ServeHTTP(w, r)
	return w
}

func TestAPanicIsAProblemThatTheLogExplains(t *testing.T) {
	handler, log := observed(t, slog.LevelInfo, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Set-Cookie", "session=1")
		slog.InfoContext(r.Context(), "on the way")
		panic("secret")
	})
	w := visit(handler, "trace-1")
	if body := w.Body.String(); w.Code != http.StatusInternalServerError || !strings.Contains(body, `"code":"internal_error"`) ||
		!strings.Contains(body, `"request_id":"trace-1"`) || w.Header().Get(requestHeader) != "trace-1" || w.Header().Get("Set-Cookie") != "" {
		t.Errorf("answered %d, %v, %s", w.Code, w.Header(), body)
	}
	if text := log.String(); strings.Count(text, "\n") != 3 || strings.Count(text, "request_id=trace-1\n") != 3 ||
		!strings.Contains(text, "observe_test.go") || !strings.Contains(text, "route=/pages/{token} status=500") || strings.Contains(text, "secret") {
		t.Errorf("logged %s", text)
	}
}

func TestHalfAnAnswerIsCutOff(t *testing.T) {
	handler, _ := observed(t, slog.LevelInfo, func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "half")
		panic("midway")
	})
	defer func() {
		if cause := recover(); cause != any(http.ErrAbortHandler) {
			t.Errorf("the connection was not aborted: %v", cause)
		}
	}()
	visit(handler, "")
}

func TestSuccessIsLoggedOnlyAtDebugAndOddIDsAreReplaced(t *testing.T) {
	for level, lines := range map[slog.Level]int{slog.LevelInfo: 0, slog.LevelDebug: 4} {
		handler, log := observed(t, level, func(http.ResponseWriter, *http.Request) {})
		seen := map[string]bool{}
		for _, given := range []string{"", "ada@x.example", "two words", strings.Repeat("x", 129)} {
			id := visit(handler, given).Header().Get(requestHeader)
			if len(id) != 16 || seen[id] {
				t.Errorf("%q became %q", given, id)
			}
			seen[id] = true
		}
		if got := strings.Count(log.String(), "status=200"); got != lines {
			t.Errorf("at %v, %d requests were logged, want %d", level, got, lines)
		}
	}
}

// BenchmarkWrapping measures what the ID, the limits, the log and the metrics add to a request.
func BenchmarkWrapping(b *testing.B) {
	handler, _ := observed(b, slog.LevelInfo, func(http.ResponseWriter, *http.Request) {})
	w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, "/pages/x", nil)
	for b.Loop() {
		handler.ServeHTTP(w, r)
	}
}
