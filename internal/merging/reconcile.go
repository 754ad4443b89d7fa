package merging

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/store"
)

// A ReconcileRequest closes a merge's open adjustments.
type ReconcileRequest struct {
	Correction
	Resolution merge.Resolution        `json:"resolution" enum:"collect,goodwill,write_off" doc:"Who bears the open points: the debtor, the company or the creditor."`
	Orders     map[id.Order]id.Account `json:"orders,omitempty" maxProperties:"1000" doc:"After a takeover: the side that gets each contested order. One that is not named stays with the ID that it was addressed to."`
}

var reconcileStep = step{name: "reconcile", run: resolveCarriers}

// Reconcile settles what an undo or an abandoned step left open. If that is more than a page of
// spends, the merge stays needs_reconciliation while a worker does the rest.
func (s *Merges) Reconcile(ctx context.Context, caller access.Caller, mergeID id.Merge, r ReconcileRequest) (Merge, error) {
	return s.commit(ctx, change{caller, access.Reconcile, mergeID, "merge.reconcile", string(r.Resolution) + ": " + r.Reason,
		func(tx *ledger.Tx, m *merge.Merge) (bool, error) {
			if slices.ContainsFunc(m.Reconciliations, func(done merge.Reconciliation) bool { return done.Correction == r.CorrectionID }) {
				return false, nil
			}
			if err := cmp.Or(m.Expect(merge.NeedsReconciliation, "reconciled"), m.ExpectVersion(r.ExpectedVersion)); err != nil {
				return false, err
			}
			if r.Resolution == merge.Goodwill && m.OpenPoints() > s.GoodwillCap {
				if err := caller.May(access.ExceedGoodwill); err != nil {
					return false, err
				}
			}
			if m.Reconciling() != nil || tx.FirstMoving(m.Source, m.Target) != "" {
				return false, ledger.Busy(m.Target)
			}
			if err := checkContested(tx, m, r.Orders); err != nil {
				return false, err
			}
			m.Reconciliations = append(m.Reconciliations, merge.Reconciliation{Correction: r.CorrectionID, Resolution: r.Resolution})
			m.Version++
			m.Plan(namesOf([]step{reconcileStep}), tx.Now)
			tx.Merges.Put(m)

			j := &job{Tx: tx, merge: m, step: m.Current(), budget: pageItems}
			for _, orderID := range slices.Sorted(maps.Keys(r.Orders)) {
				order, to := tx.Orders.Get(orderID), r.Orders[orderID]
				if tx.Representative(order.Origin) != tx.Representative(to) {
					if err := tx.GiveOrder(order, to); err != nil {
						return false, err
					}
					j.journal(merge.Given, to, merge.ItemID(orderID))
				}
			}
			j.advance()
			return true, nil
		}}, id.Check("correction_id", r.CorrectionID))
}

// checkContested refuses to give away an order that was not paid during the takeover.
func checkContested(tx *ledger.Tx, m *merge.Merge, given map[id.Order]id.Account) error {
	if len(given) == 0 {
		return nil
	}
	contested := map[id.Order]bool{}
	for _, page := range tx.JournalOf(m.ID, merge.Contested) {
		for _, item := range page.Items {
			contested[id.Order(item)] = true
		}
	}
	for orderID := range given {
		if err := id.Check("a name in orders", orderID); err != nil {
			return err
		}
		tx.Orders.Want(orderID)
	}
	for orderID, to := range given {
		if to != m.Source && to != m.Target {
			return problem.Invalid("orders.%s is neither account of merge %q: send %q or %q", orderID, m.ID, m.Source, m.Target)
		}
		order := tx.Orders.Get(orderID)
		if order == nil || !contested[orderID] {
			return problem.Invalid("orders.%s is not contested: name only orders that the merge's items list as contested", orderID)
		}
		if tx.FirstMoving(order.Origin) != "" {
			return ledger.Busy(order.Origin)
		}
	}
	return nil
}

// resolveCarriers hands each carried spend back to its spender, or to the company.
func resolveCarriers(j *job) bool {
	m, posting := j.merge, j.Posting("")
	defer posting.Close()
	resolve := map[merge.Resolution]func(*points.Use){merge.Collect: posting.Collect, merge.Goodwill: posting.Forgive}[m.Reconciling().Resolution]
	if j.blocked = j.FirstMoving(m.Source, m.Target) != ""; j.blocked {
		return false
	}
	done := resolve == nil || walk(j, j.Uses, store.Carriers.Of([]id.Account{m.Source, m.Target}, store.Filter{}), func(carrier *points.Use) {
		if carrier.Merge != m.ID {
			return
		}
		if j.blocked = j.FirstMoving(j.Bearers(carrier.For)...) != ""; !j.blocked {
			resolve(carrier)
			j.journal(merge.Resolved, carrier.For.Origin, merge.ItemID(carrier.For.String()))
		}
	})
	if done {
		m.Resolve()
	}
	return done
}
