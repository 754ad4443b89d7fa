package server

import (
	"errors"
	"io"
	"net/http"
	"os"
	"strings"

	"golang.org/x/sync/semaphore"

	"github.com/onefold/onefold/internal/api"
	"github.com/onefold/onefold/internal/problem"
)

// What bodies have beyond a small size comes out of a budget, so large ones cannot crowd out the rest. It
// is paid as it arrives: to announce a body takes nothing from other callers. Buffers and garbage make
// each byte cost about eight.
const (
	maxInFlight    = 4096
	smallBodyBytes = 8 << 10
	// The API reads no body before it has checked the key. Anyone can send to the pages and to the payment
	// webhooks, so those have a budget apart.
	keyedBodyBytes, keylessBodyBytes = 16 << 20, 8 << 20
)

var (
	errTooMany   = problem.New(problem.Overloaded, "too many requests are in flight: try again shortly")
	errBrokenOff = problem.Invalid("the body broke off: send it again")
)

// withLimits refuses what is too large, and sheds load rather than queue it.
func withLimits(next http.Handler) http.Handler {
	places, keyed, keyless := semaphore.NewWeighted(maxInFlight), semaphore.NewWeighted(keyedBodyBytes), semaphore.NewWeighted(keylessBodyBytes)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength > api.MaxBatchBytes {
			api.WriteProblem(w, r, api.ErrTooLarge)
			return
		}
		if r.ContentLength == 0 && r.URL.Path == "/healthz" {
			next.ServeHTTP(w, r) // a busy server is alive, and must not be restarted
			return
		}
		if !places.TryAcquire(1) {
			api.WriteProblem(w, r, errTooMany)
			return
		}
		defer places.Release(1)
		body := &meteredBody{ReadCloser: r.Body, budget: keyless}
		if strings.HasPrefix(r.URL.Path, "/v1/") {
			body.budget = keyed
		}
		defer body.refund()
		r.Body = body
		next.ServeHTTP(w, r)
	})
}

// A meteredBody pays for its bytes from the budget, and fails as a problem.
type meteredBody struct {
	io.ReadCloser
	budget     *semaphore.Weighted
	read, paid int64
}

func (b *meteredBody) Read(into []byte) (int, error) {
	n, err := b.ReadCloser.Read(into)
	if b.read += int64(n); b.read > api.MaxBatchBytes {
		return 0, api.ErrTooLarge
	}
	if owed := b.read - smallBodyBytes - b.paid; owed > 0 {
		if !b.budget.TryAcquire(owed) {
			return 0, errTooMany
		}
		b.paid += owed
	}
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, os.ErrDeadlineExceeded) {
		err = errBrokenOff
	}
	return n, err
}

func (b *meteredBody) refund() {
	if b.paid > 0 {
		b.budget.Release(b.paid)
	}
}
