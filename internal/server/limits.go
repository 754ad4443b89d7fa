package server

import (
	"errors"
	"io"
	"net/http"
	"os"

	"golang.org/x/sync/semaphore"

	"github.com/onefold/onefold/internal/api"
	"github.com/onefold/onefold/internal/problem"
)

// Requests in flight share a budget. Each costs a fixed amount, which covers a small body, so at most
// 4,096 are served at once. A larger body is paid for as it arrives: to announce one takes nothing
// from other callers.
const (
	inFlightBytes = 128 << 20
	requestBytes  = 32 << 10
)

var (
	errTooMany   = problem.New(problem.Overloaded, "too many requests are in flight: try again shortly")
	errBrokenOff = problem.Invalid("the body broke off: send it again")
)

// withLimits refuses what is too large, and sheds load rather than queue it.
func withLimits(next http.Handler) http.Handler {
	budget := semaphore.NewWeighted(inFlightBytes)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength > api.MaxBatchBytes {
			api.WriteProblem(w, r, api.ErrTooLarge)
			return
		}
		if r.ContentLength == 0 && r.URL.Path == "/healthz" {
			next.ServeHTTP(w, r) // a busy server is alive, and must not be restarted
			return
		}
		if !budget.TryAcquire(requestBytes) {
			api.WriteProblem(w, r, errTooMany)
			return
		}
		body := &meteredBody{ReadCloser: r.Body, budget: budget, paid: requestBytes}
		defer func() { budget.Release(body.paid) }()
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
	if owed := b.read - b.paid; owed > 0 {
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
