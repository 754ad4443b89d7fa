package merging

import (
	"context"
	"log/slog"
	"time"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/participant"
	"github.com/onefold/onefold/internal/participant/registry"
	"github.com/onefold/onefold/internal/rules/merge"
)

const (
	sweepsPerFlight = 64
	// maxSweepPages keeps one merge from holding its participant's lane. It goes on after the others.
	maxSweepPages = maxIdlePages
)

// A sweeping is one sweep that a worker has taken. It has the merge's last lease number, so the
// participant refuses it once an undo has been there.
type sweeping struct {
	roster registry.Roster
	call   participant.Call
	before merge.Step
	erases bool
}

// HastenSweeps makes the sweeps that would be due within the given time due now.
func (c *Courier) HastenSweeps(ctx context.Context, within time.Duration) error {
	roster, err := participants.Read(ctx, c.merges.ledger)
	if len(roster) == 0 {
		return err
	}
	return c.merges.ledger.Commit(ctx, ledger.Op{Run: func(tx *ledger.Tx) error {
		for name := range roster {
			tx.HastenSweeps(name, tx.Now, tx.Now.Add(within))
		}
		return nil
	}})[0]
}

func (s *Merges) sweep(ctx context.Context, due []*merge.Sweep) error {
	for _, seen := range due {
		if err := ctx.Err(); err != nil {
			return err
		}
		want := func(tx *ledger.Tx) { wantMerge(tx, seen.Merge) }
		taken, err := ledger.Write(ctx, s.ledger, want, func(tx *ledger.Tx) (*sweeping, error) { return takeSweep(tx, seen.SweepID) })
		if taken != nil && err == nil && taken.erases {
			err = s.runErasure(ctx, seen.SweepID, taken)
		} else if taken != nil && err == nil {
			err = s.runSweep(ctx, seen.SweepID, taken)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// takeSweep sets the next sweep's time, and returns this one if it should run.
func takeSweep(tx *ledger.Tx, key merge.SweepID) (*sweeping, error) {
	m := tx.Merges.Get(key.Merge)
	participants.Want(tx)
	row := tx.Sweeps.Get(key)
	roster, _, err := participants.Load(tx)
	if row == nil || row.Due > tx.Now || err != nil {
		return nil, err
	}
	erases := m.ErasedAt != 0
	if m.Undo != nil && !erases {
		tx.Sweeps.Delete(row)
		return nil, nil
	}
	row.Due = m.NextSweep(tx.Now)
	tx.Sweeps.Put(row)
	// Once the target is itself merged, the later merge's sweep covers these IDs. And while another
	// merge is at work on the account, the participant should hear of that one alone.
	if target := tx.Accounts.Get(m.Target); !erases && (target.Representative != target.ID || target.Running != "" && target.Running != m.ID) {
		return nil, nil
	}
	return &sweeping{roster, callOf(m), *m.Step(merge.ApplyStep(key.Participant)), erases}, nil
}

// runSweep never stalls a merge, which has ended. A failure shows on its step until a sweep succeeds.
func (s *Merges) runSweep(ctx context.Context, key merge.SweepID, taken *sweeping) error {
	var progress participant.Progress
	var failure error
	for pages := 0; !progress.Done && failure == nil && pages < maxSweepPages; pages++ {
		progress, failure = registry.Call(ctx, &s.registry, taken.roster, key.Participant, participant.Participant.Sweep, taken.call)
	}
	after := taken.before
	if after.Items, after.Error = max(after.Items, progress.Items), ""; failure != nil && ctx.Err() == nil {
		slog.Warn("a participant's sweep failed", "participant", key.Participant, "merge", key.Merge, "error", failure)
		after.Error = "the last sweep failed: " + clip(failure.Error(), maxErrorBytes)
	}
	unfinished := !progress.Done && after.Items > taken.before.Items
	if after == taken.before {
		return nil
	}
	return s.ledger.Submit(ctx, ledger.Op{Run: func(tx *ledger.Tx) error {
		m := tx.Merges.Get(key.Merge)
		if m.Undo != nil || m.ErasedAt != 0 {
			return nil
		}
		step := m.Step(after.Name)
		step.Items, step.Error = max(step.Items, after.Items), after.Error
		tx.Merges.Put(m)
		if unfinished {
			row := tx.Sweeps.Get(key)
			row.Due = tx.Now
			tx.Sweeps.Put(row)
		}
		return nil
	}})[0]
}
