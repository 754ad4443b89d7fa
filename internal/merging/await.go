package merging

import (
	"fmt"
	"slices"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/merge"
)

// Participants revert after the split, so that one that is down delays neither events nor the end of
// a takeover. An earlier merge's undo may therefore overtake a later one's, and must wait for it here.
var awaitStep = step{name: merge.AwaitStep, run: awaitLaterUndo}

// outsideUndoSteps names the steps that follow an undo's split. It must be called before the undo
// reserves its target.
func outsideUndoSteps(tx *ledger.Tx, m *merge.Merge, target *account.Account) []merge.StepName {
	if target.Running == "" || target.Running == m.ID || !tx.Merges.Get(target.Running).OwesParticipants() {
		return m.RevertSteps()
	}
	m.Undo.After = target.Running
	return append([]merge.StepName{merge.AwaitStep}, m.RevertSteps()...)
}

// awaitLaterUndo leaves the merge to be woken, rather than poll one that may stay stalled for days.
func awaitLaterUndo(j *job) bool {
	later := j.Merges.Get(j.merge.Undo.After)
	if !later.OwesParticipants() {
		return true
	}
	if !slices.Contains(later.Undo.AwaitedBy, j.merge.ID) {
		later.Undo.AwaitedBy = append(later.Undo.AwaitedBy, j.merge.ID)
		j.Merges.Put(later)
	}
	j.merge.Due, j.step.Error = 0, fmt.Sprintf("waiting until the participants have reverted merge %q", later.ID)
	return false
}

// wakeEarlierUndos is called when a merge's steps have ended.
func (j *job) wakeEarlierUndos() {
	if j.merge.Undo == nil {
		return
	}
	for _, waiting := range j.merge.Undo.AwaitedBy {
		earlier := j.Merges.Get(waiting)
		earlier.Due = j.Now
		j.Merges.Put(earlier)
	}
	j.merge.Undo.AwaitedBy = nil
}
