package api

import (
	"bytes"
	"sync"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/time/rate"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/problem"
)

// MaxBatchBytes is the largest body that any route takes.
const MaxBatchBytes = 8 << 20

const (
	maxBodyBytes = 1 << 20
	bodyTimeout  = 30 * time.Second
	// A value costs up to a hundred times its text once it is decoded, so bytes alone bound too little.
	maxDepth, maxTokens = 32, 10_000
)

// ErrTooLarge refuses a body by its size.
var ErrTooLarge = problem.Invalid("the body is too large: send at most %d bytes, or %d in a batch of events", maxBodyBytes, MaxBatchBytes)

// checkShape refuses JSON that would be costly to decode. It leaves other faults to the decoding.
func checkShape(text []byte) error {
	if len(text) > maxBodyBytes {
		return ErrTooLarge
	}
	if len(text) <= maxTokens && bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) <= maxDepth {
		return nil
	}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	for range maxTokens + 1 {
		if _, err := decoder.ReadToken(); err != nil {
			return nil //nolint:nilerr // it is the end, or a fault that the decoding will name
		}
		if decoder.StackDepth() > maxDepth {
			return problem.Invalid("the body is nested more than %d deep at byte %d: send what /openapi.json describes", maxDepth, decoder.InputOffset())
		}
	}
	return problem.Invalid("the body has more than %d names, values and brackets: send less at once", maxTokens)
}

// A throttle gives each caller a number of requests a second, which may all come at once. Only known
// keys reach it, so it holds no more than there are.
type throttle struct {
	perSecond int
	// allowances maps an access.Caller to its *rate.Limiter.
	allowances sync.Map
}

func (t *throttle) admit(caller access.Caller) error {
	if t.perSecond == 0 {
		return nil
	}
	allowance, ok := t.allowances.Load(caller)
	if !ok {
		allowance, _ = t.allowances.LoadOrStore(caller, rate.NewLimiter(rate.Limit(t.perSecond), t.perSecond))
	}
	if allowance.(*rate.Limiter).Allow() {
		return nil
	}
	return problem.New(problem.RateLimited, "this key sent more than %d requests a second: wait for Retry-After, send events in batches, or raise --rate-limit", t.perSecond)
}
