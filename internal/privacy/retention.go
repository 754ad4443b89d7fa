package privacy

import (
	"context"
	"errors"
	"slices"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/rules/erasure"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/merge"
)

const erasuresPerRound = 16

// Round takes some erasures that are due to their next stage, and reports whether it found any.
func (p *Privacy) Round(ctx context.Context) (found bool, err error) {
	due, err := ledger.Read(ctx, p.ledger, func(tx *ledger.Tx) ([]*erasure.Erasure, error) { return tx.DueErasures(tx.Now, erasuresPerRound), nil })
	for _, seen := range due {
		failure := p.ledger.Commit(ctx, ledger.Op{Run: func(tx *ledger.Tx) error { return advance(tx, seen.ID) }})[0]
		if failure != nil && ctx.Err() == nil {
			// One that keeps failing must not keep the others waiting.
			failure = errors.Join(failure, p.ledger.Commit(ctx, ledger.Op{Run: func(tx *ledger.Tx) error {
				if e := lock(tx, seen.ID); e.Due == seen.Due {
					e.Due = tx.Now.Add(erasure.SweepTime)
					tx.Erasures.Put(e)
				}
				return nil
			}})[0])
		}
		err = errors.Join(err, failure)
	}
	if len(due) > 0 {
		p.emptyLog(ctx)
	}
	return len(due) > 0, err
}

func lock(tx *ledger.Tx, key erasure.ID) *erasure.Erasure {
	if key.Side == erasure.Legacy {
		tx.LegacyAccounts.Get(link.Legacy(key.Subject))
	} else {
		tx.Accounts.Get(id.Account(key.Subject))
	}
	return tx.Erasures.Get(key)
}

func advance(tx *ledger.Tx, key erasure.ID) error {
	e := lock(tx, key)
	switch legacy := key.Side == erasure.Legacy; {
	case e.Due == 0 || e.Due > tx.Now:
		return nil
	case e.Stage == erasure.Erased && legacy:
		eraseLegacy(tx, []link.Legacy{link.Legacy(key.Subject)})
		e.Enter(erasure.Swept, tx.Now)
	case e.Stage == erasure.Erased:
		eraseNotes(tx, tx.Accounts.Get(id.Account(key.Subject)).Members(), nil, eraseAction)
		e.Enter(erasure.Swept, tx.Now)
	case legacy:
		audit.EraseNotes(tx.Tx, audit.OfLegacy, linking.PurgeLegacy(tx, link.Legacy(key.Subject)), "")
		finish(tx, e)
	default:
		return purge(tx, e)
	}
	tx.Erasures.Put(e)
	return nil
}

func finish(tx *ledger.Tx, e *erasure.Erasure) {
	e.Enter(erasure.Purged, tx.Now)
	tx.Erasures.Put(e)
	tx.Record(access.Worker.Did("person.purge", e.Subject, ""))
}

// purge removes an account's books, together with those that are entwined with them, or none.
func purge(tx *ledger.Tx, first *erasure.Erasure) error {
	group := []*erasure.Erasure{first}
	var members []id.Account
	for i := 0; i < len(group); i++ {
		own := tx.Accounts.Get(id.Account(group[i].Subject)).Members()
		members = append(members, own...)
		for _, m := range merging.Involving(tx, own) {
			if !entwines(tx, m, own) {
				continue
			}
			for _, side := range []id.Account{m.Source, m.Target} {
				other := lock(tx, erasure.ID{Side: erasure.Current, Subject: string(tx.Representative(side).ID)})
				if other == nil || !other.Ripe(tx.Now) || m.State == merge.NeedsReconciliation || m.AtWork() {
					first.Enter(erasure.Shared, tx.Now)
					tx.Erasures.Put(first)
					return nil
				}
				if other.Stage != erasure.Purged && !slices.Contains(group, other) {
					group = append(group, other)
				}
			}
		}
	}
	for _, e := range group {
		finish(tx, e)
	}
	var events []id.Event
	for _, member := range members {
		for record := range tx.EventsFrom(tx.Accounts.Get(member).LastEvent) {
			events = append(events, record.ID)
		}
	}
	eraseNotes(tx, members, events, "")
	return tx.Purge(members)
}

// entwines reports whether a merge may have left the members' rows resting on another account's, or
// the other way round. An undone one has, unless nothing happened while it stood.
func entwines(tx *ledger.Tx, m *merge.Merge, members []id.Account) bool {
	switch {
	case m.State == merge.NeedsReconciliation || m.AtWork():
		return true
	case !m.Undone() || m.State == merge.Cancelled:
		return false
	case len(m.Adjustments) > 0 || !tx.TransfersBalance(members):
		return true
	}
	for _, member := range everyoneMet(tx, m) {
		for record := range tx.EventsFrom(tx.Accounts.Get(member).LastEvent) {
			if m.Stood(record.Tick) {
				return true
			}
		}
	}
	return false
}

// everyoneMet returns the IDs that a chain of confirmed merges ties to m's, which include all that
// were in its merged account.
func everyoneMet(tx *ledger.Tx, m *merge.Merge) []id.Account {
	met := []id.Account{m.Source}
	for known := 0; known < len(met); {
		merges := tx.MergesNaming(met[known:]...)
		known = len(met)
		for _, other := range merges {
			for _, side := range []id.Account{other.Source, other.Target} {
				if other.Reservation != nil && !slices.Contains(met, side) {
					met = append(met, side)
				}
			}
		}
	}
	return met
}
