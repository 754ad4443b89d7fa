package merging

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"time"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/participant"
	"github.com/onefold/onefold/internal/participant/registry"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
)

const (
	// A lease is renewed while a call lasts. So it outlasts any call, and still ends soon after its
	// worker does.
	renewalPause = merge.LeaseTime / 3
	// maxIdlePages is how many pages in a row may change nothing before that counts as a failure.
	maxIdlePages  = 1000
	maxErrorBytes = 500
)

var errNoProgress = fmt.Errorf("it answered %d times in a row that it is not done, and its items did not rise", maxIdlePages)

// An errand is one lease on one merge's step at one participant.
type errand struct {
	*Merges
	merge       id.Merge
	participant string

	roster   registry.Roster
	call     participant.Call
	reverts  bool
	renewals *time.Ticker
}

// run calls the participant page by page, until the step is done, fails, or is taken away.
func (e *errand) run(ctx context.Context) error {
	if taken, err := e.commit(ctx, e.take); !taken || err != nil {
		return err
	}
	e.renewals = time.NewTicker(renewalPause)
	defer e.renewals.Stop()
	var items int64
	for idle := 1; ; idle++ {
		progress, failure := e.page(ctx)
		if ctx.Err() != nil {
			return nil // the worker is stopping, which is no failure of the participant's
		}
		if progress.Items > items {
			items, idle = progress.Items, 0
		}
		if failure == nil && !progress.Done && idle == maxIdlePages {
			failure = errNoProgress
		}
		if failure != nil {
			return e.fail(ctx, failure)
		}
		if progress.Done || idle == 0 {
			held, err := e.whileHeld(ctx, func(tx *ledger.Tx, m *merge.Merge) { e.note(tx, m, progress) })
			if !held || progress.Done || err != nil {
				return err
			}
		}
	}
}

// commit changes the merge under its lock, if change says that it did.
func (e *errand) commit(ctx context.Context, change func(*ledger.Tx, *merge.Merge) (bool, error)) (bool, error) {
	return ledger.Write(ctx, e.ledger, func(tx *ledger.Tx) { tx.Merges.Want(e.merge) }, func(tx *ledger.Tx) (bool, error) {
		m := tx.Merges.Get(e.merge)
		changed, err := change(tx, m)
		if changed {
			tx.Merges.Put(m)
		}
		return changed, err
	})
}

// take records the attempt before any call leaves, so that an undo cannot miss one.
func (e *errand) take(tx *ledger.Tx, m *merge.Merge) (taken bool, err error) {
	if m.Calling != e.participant || m.Due == 0 || m.Due > tx.Now {
		return false, nil
	}
	if e.roster, _, err = participants.Load(tx); err != nil {
		return false, err
	}
	step := m.Current()
	_, e.reverts = step.Participant()
	step.State, step.Attempted = merge.StepRunning, !e.reverts
	m.Lease++
	m.Due = tx.Now.Add(merge.LeaseTime)
	e.call = callOf(m)
	return true, nil
}

// whileHeld renews the lease and makes a change, unless the merge has changed hands.
func (e *errand) whileHeld(ctx context.Context, change func(*ledger.Tx, *merge.Merge)) (held bool, err error) {
	return e.commit(ctx, func(tx *ledger.Tx, m *merge.Merge) (bool, error) {
		if m.Lease != e.call.Lease || m.Calling != e.participant {
			return false, nil
		}
		m.Due = tx.Now.Add(merge.LeaseTime)
		change(tx, m)
		return true, nil
	})
}

// page makes one call, and gives it up if the lease is lost meanwhile.
func (e *errand) page(ctx context.Context) (progress participant.Progress, err error) {
	method := participant.Participant.Apply
	if e.reverts {
		method = participant.Participant.Revert
	}
	callCtx, giveUp := context.WithCancel(ctx)
	defer giveUp()
	answered := make(chan struct{})
	go func() {
		defer close(answered)
		progress, err = registry.Call(callCtx, &e.registry, e.roster, e.participant, method, e.call)
	}()
	for {
		select {
		case <-answered:
			return progress, err
		case <-e.renewals.C:
			// If the database is away, the lease may lapse. The participant's fence then decides.
			if held, failure := e.whileHeld(ctx, func(*ledger.Tx, *merge.Merge) {}); !held && failure == nil {
				giveUp()
			}
		}
	}
}

func (e *errand) note(tx *ledger.Tx, m *merge.Merge, progress participant.Progress) {
	step := m.Current()
	if progress.Done || progress.Items > step.Items {
		step.Items, step.Failures, step.Error = progress.Items, 0, ""
	}
	if !progress.Done {
		return
	}
	step.State, m.Calling = merge.StepDone, ""
	if e.reverts {
		for nth, left := range progress.Unreversed {
			m.LeaveUnreversed(e.participant, nth, clip(left.Label, id.MaxBytes), left.Items)
		}
	} else {
		tx.Sweeps.Put(&merge.Sweep{SweepID: merge.SweepID{Merge: m.ID, Participant: e.participant}, Due: m.NextSweep(tx.Now)})
	}
	(&job{Tx: tx, merge: m}).advance()
}

func (e *errand) fail(ctx context.Context, cause error) error {
	held, err := e.whileHeld(ctx, func(tx *ledger.Tx, m *merge.Merge) { m.Fail(clip(cause.Error(), maxErrorBytes), tx.Now) })
	if held {
		slog.Warn("a participant's step failed", "participant", e.participant, "merge", e.merge, "error", cause)
	}
	return err
}

func callOf(m *merge.Merge) participant.Call {
	return participant.Call{Merge: m.ID, Source: m.Source, Target: m.Target, Side: m.Reservation.Side, Generation: m.Generation, Lease: m.Lease}
}

// clip makes another system's text fit to store.
func clip(text string, maxBytes int) string {
	return strings.ToValidUTF8(text[:min(len(text), maxBytes)], "")
}
