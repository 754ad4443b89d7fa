package proving

import (
	"context"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/proof"
	"github.com/onefold/onefold/internal/rules/tick"
	"github.com/onefold/onefold/internal/store"
)

// A Freeze is why a merged account is frozen.
type Freeze struct {
	// Record is the number of the last audit record that froze or unfroze one of its IDs.
	Record int64
	// By and At are unset if the freeze came from the other side of a merge that was undone.
	By string
	At time.Time
	// Reports are the open ones on its merges, without their notes.
	Reports []SupportCase
}

// FreezeOf returns nothing for an account that is not frozen.
func (p *Proofs) FreezeOf(ctx context.Context, caller access.Caller, member id.Account) (Freeze, error) {
	const maxMerges = 1000
	if err := caller.May(access.ReadAccounts); err != nil {
		return Freeze{}, err
	}
	return ledger.Read(ctx, p.ledger, func(tx *ledger.Tx) (f Freeze, _ error) {
		_, representative, err := tx.Resolve(member)
		if err != nil || !representative.Frozen {
			return f, err
		}
		members := representative.Members()
		frozen, thawed := lastRecord(tx, "account.freeze", members), lastRecord(tx, "account.unfreeze", members)
		if f.Record = max(frozen.Seq, thawed.Seq); frozen.Seq > thawed.Seq {
			f.By, f.At = frozen.Actor, frozen.At.UTC()
		}
		for _, m := range tx.MergesOf(members, maxMerges) {
			for _, c := range tx.CasesOf(m.ID) {
				if c.Kind == proof.Report && c.State == proof.Open {
					f.Reports = append(f.Reports, SupportCase{ID: c.ID, Kind: c.Kind, State: c.State, MergeID: c.Merge, AccountID: c.Account, OpenedAt: c.OpenedAt.UTC()})
				}
			}
		}
		return f, nil
	})
}

// lastRecord returns an empty record if the action was done to none of the IDs.
func lastRecord(tx *ledger.Tx, action string, members []id.Account) *store.AuditRecord {
	last := &store.AuditRecord{}
	for _, member := range members {
		for _, r := range tx.SearchAudit(store.AuditSearch{Action: action, Subject: string(member), Before: store.AuditPlace{At: tick.Never}}, 1) {
			if r.Seq > last.Seq {
				last = r
			}
		}
	}
	return last
}
