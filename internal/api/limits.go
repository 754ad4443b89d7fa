package api

import (
	"fmt"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/onefold/onefold/internal/problem"
)

const (
	maxBodyBytes  = 1 << 20
	maxBatchBytes = 8 << 20
	bodyTimeout   = 30 * time.Second

	// Requests in flight share a budget. Each counts as its body and a fixed cost, so at most 4,096
	// small ones are served at once.
	inFlightBytes = 128 << 20
	requestBytes  = 32 << 10
)

var errTooMany = problem.New(problem.Overloaded, "too many requests are in flight: try again shortly")

// withLimits refuses what is too large, and sheds load rather than queue it.
func withLimits(next http.Handler) http.Handler {
	budget := semaphore.NewWeighted(inFlightBytes)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength > maxBatchBytes {
			detail := fmt.Sprintf("the body has %d bytes: send at most %d, or %d in a batch of events", r.ContentLength, maxBodyBytes, maxBatchBytes)
			newProblem(http.StatusRequestEntityTooLarge, problem.InvalidRequest, detail).write(w)
			return
		}
		cost := requestBytes + r.ContentLength
		if r.ContentLength < 0 {
			cost = maxBodyBytes
		}
		if !budget.TryAcquire(cost) {
			writeProblem(w, errTooMany)
			return
		}
		defer budget.Release(cost)
		next.ServeHTTP(w, r)
	})
}
