package merging

import (
	"context"
	"math"
	"slices"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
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
	Items        []UndoItem    `json:"items" doc:"The first 50 of each asset and fate."`
	MoreItems    bool          `json:"more_items,omitzero"`
	LaterMerges  []LaterUndo   `json:"later_merges,omitempty" doc:"What a takeover's undo undoes first, newest first. The other fields show the result after these."`
}

// A LaterUndo is a merge that is undone on the way to a takeover.
type LaterUndo struct {
	ID          id.Merge     `json:"id"`
	Source      id.Account   `json:"source"`
	Target      id.Account   `json:"target"`
	Adjustments []Adjustment `json:"adjustments"`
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
		if m.State == merge.Proposed || m.State == merge.Reserved {
			return p, nil
		}
		later, err := beginUndo(tx, m, "", victim)
		if err != nil {
			return UndoPreview{}, err
		}
		// What is stored may belong to any account of the chain.
		owners := []id.Account{m.Source, m.Target}
		for _, undone := range later {
			j := &job{Tx: tx, merge: undone, budget: math.MaxInt}
			if undone.Undo.SplitAt == 0 {
				j.advance() // to its split, which starts the next undo
			}
			owners = append(owners, undone.Target)
			p.LaterMerges = append(p.LaterMerges, LaterUndo{undone.ID, undone.Source, undone.Target, viewOf(undone).Adjustments})
		}
		p.work(&job{Tx: tx, merge: m, budget: math.MaxInt}, owners)
		if p.Class = Compensate; slices.ContainsFunc(append(later, m), (*merge.Merge).HasOpenAdjustment) {
			p.Class = Reconcile
		}
		return p, nil
	})
}

// work runs those steps of the undo that decide something. The others only move what is counted here.
func (p *UndoPreview) work(j *job, owners []id.Account) {
	m, working := j.merge, len(rebookSteps)-postingSteps
	j.dryRun(rebookSteps[:working]...)
	for _, wallet := range walletsOf(j.Accounts.Get(m.Source), j.target()) {
		stored := len(p.LaterMerges) == 0
		p.Points = append(p.Points, WalletSplit{wallet, j.balanceAfter(m.Source, wallet, stored), j.balanceAfter(m.Target, wallet, stored)})
	}
	p.listDifferences(j)
	if j.dryRun(rebookSteps[working:]...); m.Undo.Victim != "" {
		j.dryRun(step{run: contestOrders})
	}
	p.listReturns(j)
	p.listOpen(j)
	held := j.CountHoldings(m.Reservation.Side, owners, owners)
	p.Orders, p.Entitlements, p.Coupons = held.Orders, held.Entitlements, held.Coupons
	p.Links = len(j.LiveLinks(m.Reservation.Side, store.Owners{m.Source, m.Target}))
	p.Adjustments = viewOf(m).Adjustments
}

func (j *job) dryRun(plan ...step) {
	for _, s := range plan {
		j.step = &merge.Step{Name: s.name}
		s.run(j)
	}
}

// balanceAfter is what a side has once the differences, which are not posted yet, are. While its
// lots are as stored, the database sums them, so that they need not fit in memory.
func (j *job) balanceAfter(side id.Account, wallet points.Wallet, stored bool) (balance points.Amount) {
	members, now := j.membersOf(side), j.TimeOf(j.target())
	filter := store.Filter{Owners: store.Owners{j.merge.Source, j.merge.Target}, Wallet: wallet}
	if stored {
		balance = j.SumLive(members, filter, now, tick.Never)
	} else {
		for lot := range j.Lots.Scan(store.WalletLots.Of(members, filter)) {
			balance += lot.Available(now)
		}
	}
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
