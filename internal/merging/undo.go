package merging

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/feed"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
)

// serviceUndoTime is how long after its reservation the company's backend may undo a merge.
const serviceUndoTime = 30 * 24 * time.Hour

// A Correction is an operator's change to a merge as they last saw it.
type Correction struct {
	CorrectionID    id.Correction `json:"correction_id" doc:"Your own ID for this request. Sending it again changes nothing."`
	ExpectedVersion merge.Version `json:"expected_version"`
	Reason          string        `json:"reason" minLength:"1" maxLength:"2000" doc:"Goes into the audit log, encrypted."`
}

// An UndoRequest reverses a merge.
type UndoRequest struct {
	Correction
	Victim id.Account `json:"victim,omitempty" doc:"For a takeover: the source or target, whichever was taken over."`
}

// Undo cancels a merge if nothing has moved, and otherwise starts to revert it.
func (s *Merges) Undo(ctx context.Context, caller access.Caller, mergeID id.Merge, r UndoRequest) (Merge, error) {
	action := "merge.undo"
	if r.Victim != "" {
		action = "merge.undo_takeover"
	}
	return s.commit(ctx, change{caller, access.UndoMerges, mergeID, action, r.Reason,
		func(tx *ledger.Tx, m *merge.Merge) (bool, error) {
			if m.Undo != nil && m.Undo.Correction == r.CorrectionID {
				return false, nil
			}
			if err := cmp.Or(checkUndoable(m, r.Victim), m.ExpectVersion(r.ExpectedVersion)); err != nil {
				return false, err
			}
			if m.State == merge.Proposed {
				m.Undo = &merge.Undo{Correction: r.CorrectionID, Victim: r.Victim}
				m.Enter(merge.Cancelled)
				return true, nil
			}
			if tx.Now > m.Reservation.At.Add(serviceUndoTime) {
				if err := caller.May(access.UndoOldMerges); err != nil {
					return false, err
				}
			}
			later, err := beginUndo(tx, m, r.CorrectionID, r.Victim)
			for _, undone := range later {
				if undone.Undo.Correction == r.CorrectionID {
					tx.Record(caller.Did("merge.undo", string(undone.ID), "to undo the takeover "+string(m.ID)))
				}
			}
			return err == nil, err
		}}, id.Check("correction_id", r.CorrectionID))
}

// beginUndo marks a reserved merge to be undone, and for a takeover the later merges, which it returns
// newest first. It starts the undo of the newest.
func beginUndo(tx *ledger.Tx, m *merge.Merge, correction id.Correction, victim id.Account) ([]*merge.Merge, error) {
	later := laterMerges(tx, m)
	if len(later) > 0 && victim == "" {
		return nil, problem.New(problem.LaterMerge, "merge %q came after %q and still stands: undo it first", later[0].ID, m.ID)
	}
	chain := append(later, m)
	for _, undone := range chain {
		if undone.Reconciling() != nil {
			return nil, ledger.Busy(undone.Target)
		}
	}
	for _, undone := range chain {
		if undone.Undo == nil {
			undone.AwaitUndo(correction)
			tx.Merges.Put(undone)
		}
	}
	m.Undo.Victim = victim
	startUndo(tx, chain[0])
	return later, nil
}

func checkUndoable(m *merge.Merge, victim id.Account) error {
	if m.Undo != nil {
		return problem.New(problem.WrongState, "merge %q is %s, so it cannot be undone again", m.ID, m.State)
	}
	if m.ErasedAt != 0 {
		return problem.New(problem.ErasedAccount, "the account of merge %q was erased, with what an undo would need: the merge stands for good", m.ID)
	}
	if victim != "" && victim != m.Source && victim != m.Target {
		return problem.Invalid("victim is neither account of merge %q: send %q or %q", m.ID, m.Source, m.Target)
	}
	return nil
}

// laterMerges returns the standing merges that must be undone before m, newest first.
func laterMerges(tx *ledger.Tx, m *merge.Merge) []*merge.Merge {
	var later []*merge.Merge
	for next := tx.Representative(m.Target).LastMerge; next != m.ID; {
		newer := tx.Merges.Get(next)
		later = append(later, newer)
		if next = newer.Reservation.Previous; newer.SideOf(m.Target) == newer.Source {
			next = tx.Accounts.Get(newer.Source).LastMerge
		}
	}
	return later
}

// startUndo starts the undo of its target's newest merge, if that is waiting to start.
func startUndo(tx *ledger.Tx, m *merge.Merge) {
	if m.Undo == nil || !m.Undo.Waiting {
		return
	}
	m.Undo.Waiting = false
	defer tx.Merges.Put(m)
	target := tx.Accounts.Get(m.Target)
	outside := outsideUndoSteps(tx, m, target)
	target.Running, target.Moving, target.SessionsValidAfter = m.ID, true, tx.Tick(m.Target)

	if m.State == merge.Reserved {
		m.Enter(merge.Cancelled)
		j := &job{Tx: tx, merge: m}
		j.split()
		j.unreserve()
		tx.Drain(tx.Accounts.Get(m.Source), target)
		return
	}
	tx.Announce(feed.Revocation(target))
	plan := rebookSteps
	if m.Undo.Victim != "" {
		plan = slices.Concat(plan, takeoverSteps)
	}
	m.Plan(append(namesOf(slices.Concat(plan, returnSteps, []step{splitStep})), outside...), tx.Now)
}
