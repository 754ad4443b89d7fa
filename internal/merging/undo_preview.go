package merging

import (
	"context"
	"math"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/rules/tick"
	"github.com/onefold/onefold/internal/store"
)

// An UndoClass says how much an undo has to do.
type UndoClass string

// The classes of undo.
const (
	// Cancel means that nothing has moved.
	Cancel UndoClass = "cancel"
	// Compensate means that each side can be made whole.
	Compensate UndoClass = "compensate"
	// Reconcile means that an operator will have to settle what is left.
	Reconcile UndoClass = "reconcile"
)

// An UndoPreview is the result of an undo, were it asked for now.
type UndoPreview struct {
	Class        UndoClass     `json:"class" enum:"cancel,compensate,reconcile"`
	Version      merge.Version `json:"version" doc:"Send this as expected_version."`
	Points       []WalletSplit `json:"points"`
	Orders       int64         `json:"orders" doc:"How many the source will have again."`
	Entitlements int64         `json:"entitlements" doc:"How many the source will have again."`
	Coupons      int64         `json:"coupons" doc:"How many the source will have again, used or not."`
	Links        int           `json:"links" doc:"How many legacy accounts' history the source will see again."`
	Adjustments  []Adjustment  `json:"adjustments"`
}

// A WalletSplit is both sides' balances after the undo.
type WalletSplit struct {
	Wallet points.Wallet `json:"wallet"`
	Source points.Amount `json:"source"`
	Target points.Amount `json:"target"`
}

// PreviewUndo runs the undo's own steps in memory, and shows where they lead.
func (s *Merges) PreviewUndo(ctx context.Context, caller access.Caller, mergeID id.Merge, victim id.Account) (UndoPreview, error) {
	return read(ctx, s, caller, mergeID, func(tx *ledger.Tx, m *merge.Merge) (UndoPreview, error) {
		if err := checkUndoable(m, victim); err != nil {
			return UndoPreview{}, err
		}
		p := UndoPreview{Class: Cancel, Version: m.Version}
		if m.State == merge.Proposed {
			return p, nil
		}
		if later := laterMerges(tx, m); len(later) > 0 && victim != "" {
			return UndoPreview{}, problem.New(problem.LaterMerge, "a takeover undo of %q first undoes %d later merges, and its result depends on theirs: "+
				"preview %q, or send the undo without a preview", m.ID, len(later), later[0].ID)
		} else if len(later) > 0 {
			return UndoPreview{}, laterMerge(m, later[0])
		}
		if m.State == merge.Reserved {
			return p, nil
		}
		m.AwaitUndo("")
		m.Undo.Victim = victim
		j := &job{Tx: tx, merge: m, budget: math.MaxInt}
		working := len(rebookSteps) - postingSteps
		j.dryRun(rebookSteps[:working]...)
		for _, wallet := range walletsOf(tx.Accounts.Get(m.Source), j.target()) {
			p.Points = append(p.Points, WalletSplit{wallet, j.balanceAfter(m.Source, wallet), j.balanceAfter(m.Target, wallet)})
		}
		if j.dryRun(rebookSteps[working:]...); victim != "" {
			j.dryRun(step{run: contestOrders})
		}

		both := store.Owners{m.Source, m.Target}
		held := tx.CountHoldings(m.Reservation.Side, both, both)
		p.Orders, p.Entitlements, p.Coupons = held.Orders, held.Entitlements, held.Coupons
		p.Links = len(tx.LiveLinks(m.Reservation.Side, both))
		if p.Class, p.Adjustments = Compensate, viewOf(m).Adjustments; m.HasOpenAdjustment() {
			p.Class = Reconcile
		}
		return p, nil
	})
}

func (j *job) dryRun(plan ...step) {
	for _, s := range plan {
		j.step = &merge.Step{Name: s.name}
		s.run(j)
	}
}

// balanceAfter is what a side has once the differences, which are not posted yet, are.
func (j *job) balanceAfter(side id.Account, wallet points.Wallet) points.Amount {
	members, now := j.membersOf(side), j.TimeOf(j.target())
	filter := store.Filter{Owners: store.Owners{j.merge.Source, j.merge.Target}, Wallet: wallet}
	balance := j.SumLive(members, filter, now, tick.Never)
	for lot := range j.Lots.Scan(store.ShiftedLots.Of(members, store.Filter{})) {
		if lot.Wallet == wallet && lot.ExpiresAt > now && filter.Owners.Has(lot.Owner) {
			balance += lot.Shift
		}
	}
	for debt := range j.Uses.Scan(store.WalletDebts.Of(members, store.Filter{Wallet: wallet})) {
		balance -= debt.Owed
	}
	return balance
}
