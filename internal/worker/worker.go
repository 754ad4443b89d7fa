// Package worker does the background work: merges, held facts and expiry. It keeps nothing that
// matters in memory, so any number may run, and any may be killed at any moment.
package worker

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/merging"
)

const (
	idlePause = 200 * time.Millisecond
	// breath lets another process have SQLite's write lock between two pages.
	breath = time.Millisecond
	// maxDrainFailures is how many rounds in a row the database may fail before Drain gives up.
	maxDrainFailures = 50
)

// A Worker is not safe for concurrent use.
type Worker struct {
	Runner *merging.Runner

	ledger  *ledger.Ledger
	sweeper ledger.Sweeper
	wake    <-chan struct{}
}

// New returns a worker for a ledger and its merges.
func New(l *ledger.Ledger, merges *merging.Merges) *Worker {
	return &Worker{Runner: merges.NewRunner(), ledger: l, sweeper: ledger.Sweeper{Ledger: l}, wake: merges.Wake}
}

// Round does a page of each kind of work, and reports whether more may be ready.
func (w *Worker) Round(ctx context.Context) (more bool, err error) {
	merged, mergeErr := w.Runner.Round(ctx)
	applied, holdErr := w.ledger.ApplyBacklog(ctx)
	swept, sweepErr := w.sweeper.Sweep(ctx)
	return merged || applied || swept, errors.Join(mergeErr, holdErr, sweepErr)
}

// Run works until ctx ends.
func (w *Worker) Run(ctx context.Context) {
	for ctx.Err() == nil {
		more, err := w.Round(ctx)
		w.rest(ctx, more, err)
	}
}

// Drain works until nothing is left. It waits out the leases of other workers, in case they died.
// A stalled merge and a parked fact need an operator, so they do not count.
func (w *Worker) Drain(ctx context.Context) error {
	for failures := 0; ctx.Err() == nil; {
		more, err := w.Round(ctx)
		var pending bool
		if !more && err == nil {
			if pending, err = w.Runner.Pending(ctx); !pending && err == nil {
				return nil
			}
		}
		if failures++; err == nil {
			failures = 0
		} else if failures == maxDrainFailures {
			return err
		}
		w.rest(ctx, more, err)
	}
	return ctx.Err()
}

func (w *Worker) rest(ctx context.Context, more bool, err error) {
	pause := idlePause
	if err != nil && ctx.Err() == nil {
		slog.Warn("background work failed, and will be tried again", "error", err)
	} else if more {
		pause = breath
	}
	select {
	case <-ctx.Done():
	case <-w.wake:
	case <-time.After(pause):
	}
}
