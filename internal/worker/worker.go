// Package worker does the background work: merges, held facts, expiry, and calls to participants and
// webhooks. It keeps nothing that matters in memory, so any number may run, and any may be killed at
// any moment.
package worker

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/onefold/onefold/internal/app"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/privacy"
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
	privacy *privacy.Privacy
	outside outside
	wake    <-chan struct{}
}

// New returns a worker.
func New(a *app.App) *Worker {
	l, merges := a.Ledger, a.Merges
	return &Worker{Runner: merges.NewRunner(), ledger: l, privacy: a.Privacy, sweeper: ledger.Sweeper{Ledger: l}, outside: newOutside(l, merges), wake: merges.Wake}
}

// Round does a page of each kind of work that needs no other system, and reports whether more may be ready.
func (w *Worker) Round(ctx context.Context) (more bool, err error) {
	merged, mergeErr := w.Runner.Round(ctx)
	applied, holdErr := w.ledger.ApplyBacklog(ctx)
	swept, sweepErr := w.sweeper.Sweep(ctx)
	erased, eraseErr := w.privacy.Round(ctx)
	return merged || applied || swept || erased, errors.Join(mergeErr, holdErr, sweepErr, eraseErr)
}

// Run works until ctx ends.
func (w *Worker) Run(ctx context.Context) {
	var calling sync.WaitGroup
	defer calling.Wait()
	calling.Go(func() { w.outside.run(ctx) })
	for ctx.Err() == nil {
		more, err := w.Round(ctx)
		rest(ctx, w.wake, more, err)
	}
}

// Drain works until nothing is left. It waits out the leases of other workers, in case they died.
// A stalled merge and a parked fact need an operator, so they do not count, nor does a failing webhook.
func (w *Worker) Drain(ctx context.Context) error {
	defer w.outside.flights.Wait()
	w.outside.hastened = false
	for failures := 0; ctx.Err() == nil; {
		more, err := w.Round(ctx)
		var pending bool
		if !more && err == nil {
			if pending, err = w.pending(ctx); !pending && err == nil {
				return nil
			}
		}
		if failures++; err == nil {
			failures = 0
		} else if failures == maxDrainFailures {
			return err
		}
		rest(ctx, w.outside.flights.Landed, more, err)
	}
	return ctx.Err()
}

// pending asks about merges first, because a merge's last commit may leave a change to send.
func (w *Worker) pending(ctx context.Context) (bool, error) {
	merging, mergeErr := w.Runner.Pending(ctx)
	calling, callErr := w.outside.pending(ctx)
	return merging || calling, errors.Join(mergeErr, callErr)
}

func rest(ctx context.Context, wake <-chan struct{}, more bool, err error) {
	pause := idlePause
	if err != nil && ctx.Err() == nil {
		slog.Warn("background work failed, and will be tried again", "error", err)
	} else if more {
		pause = breath
	}
	select {
	case <-ctx.Done():
	case <-wake:
	case <-time.After(pause):
	}
}
