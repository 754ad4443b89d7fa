package merging

import (
	"context"
	"log/slog"
	"slices"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/participant"
	"github.com/onefold/onefold/internal/participant/registry"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
)

// Involving returns copies of the merges that any of the IDs has had a part in. One that is an
// account of its own again also had a part in what its representative did meanwhile.
func Involving(tx *ledger.Tx, members []id.Account) []*merge.Merge {
	found := tx.MergesNaming(members...)
	for i := 0; i < len(found); i++ {
		m := found[i]
		if !m.Undone() || !slices.ContainsFunc(m.Reservation.Side, func(a id.Account) bool { return slices.Contains(members, a) }) {
			continue
		}
		for _, later := range tx.MergesNaming(m.Target) {
			known := slices.ContainsFunc(found, func(other *merge.Merge) bool { return other.ID == later.ID })
			if !known && later.Reservation != nil && m.Stood(later.Reservation.At) {
				found = append(found, later)
			}
		}
	}
	return found
}

// Erase takes the members' logins out of the merges, none of which is at work, and turns each
// participant's next sweep into a call to drop its journal.
func Erase(tx *ledger.Tx, merges []*merge.Merge, members []id.Account) {
	for _, seen := range merges {
		tx.Merges.Want(seen.ID)
	}
	for _, seen := range merges {
		m := tx.Merges.Get(seen.ID)
		for _, name := range m.Erase(members, tx.Now) {
			key := merge.SweepID{Merge: m.ID, Participant: name}
			tx.Sweeps.Get(key) // so that Put replaces one that is there
			tx.Sweeps.Put(&merge.Sweep{SweepID: key, Due: tx.Now})
		}
		tx.Merges.Put(m)
	}
}

// Unerased returns the participants that have yet to drop their journals of the merges.
func Unerased(tx *ledger.Tx, merges []*merge.Merge) (names []string) {
	for _, m := range merges {
		for _, name := range m.Called() {
			if tx.Sweeps.Get(merge.SweepID{Merge: m.ID, Participant: name}) != nil {
				names = append(names, name)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// runErasure ends the sweeps once the participant is done. Until then a failure shows on its step.
func (s *Merges) runErasure(ctx context.Context, key merge.SweepID, taken *sweeping) error {
	progress, failure := registry.Call(ctx, &s.registry, taken.roster, key.Participant, participant.Participant.Erase, taken.call)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if failure != nil {
		slog.Warn("a participant's erasure failed", "participant", key.Participant, "merge", key.Merge, "error", failure)
	}
	return s.ledger.Submit(ctx, ledger.Op{Run: func(tx *ledger.Tx) error {
		m := tx.Merges.Get(key.Merge)
		step, row := m.Step(taken.before.Name), tx.Sweeps.Get(key)
		if row == nil {
			return nil
		}
		if step.Error = ""; failure != nil {
			step.Error = "the erasure failed, and will be tried again: " + clip(failure.Error(), maxErrorBytes)
		} else if progress.Done {
			tx.Sweeps.Delete(row)
		}
		tx.Merges.Put(m)
		return nil
	}})[0]
}
