package merge

import (
	"slices"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/points"
)

// A Resolution is how an open adjustment was closed.
type Resolution string

// The resolutions. An operator chooses one of the first three.
const (
	// Collect puts the debtor into debt.
	Collect Resolution = "collect"
	// Goodwill has the company make the creditor whole.
	Goodwill Resolution = "goodwill"
	// WriteOff leaves things as they are.
	WriteOff Resolution = "write_off"
	// Repaid means that what was owed came back before anyone had to choose.
	Repaid Resolution = "repaid"
)

// An Adjustment is a difference between the two sides. A settled one has been made good.
type Adjustment struct {
	Asset    Asset         `json:"asset"`
	Wallet   points.Wallet `json:"wallet,omitempty"`
	Debtor   id.Account    `json:"debtor"`
	Creditor id.Account    `json:"creditor"`
	// Amount counts points, or for another asset its items.
	Amount points.Amount `json:"amount"`
	// Repaid is what restored spending has given back to the creditor while the adjustment was open.
	Repaid     points.Amount `json:"repaid,omitzero"`
	IsOpen     bool          `json:"open,omitzero"`
	Resolution Resolution    `json:"resolution,omitempty"`
}

// Outstanding is the amount that the adjustment is, or was last, open for.
func (a Adjustment) Outstanding() points.Amount {
	if a.Resolution == Repaid {
		return a.Amount
	}
	return a.Amount - a.Repaid
}

// A Reconciliation is an operator's answer to the open adjustments.
type Reconciliation struct {
	Correction id.Correction `json:"correction"`
	Resolution Resolution    `json:"resolution"`
	Done       bool          `json:"done,omitzero"`
}

// Reconciling returns the reconciliation that is being carried out, or nil.
func (m *Merge) Reconciling() *Reconciliation {
	if n := len(m.Reconciliations); n > 0 && !m.Reconciliations[n-1].Done {
		return &m.Reconciliations[n-1]
	}
	return nil
}

// HasOpenAdjustment reports whether the merge needs an operator.
func (m *Merge) HasOpenAdjustment() bool {
	return slices.ContainsFunc(m.Adjustments, func(a Adjustment) bool { return a.IsOpen })
}

// OpenPoints sums the points that goodwill would cost the company.
func (m *Merge) OpenPoints() (sum points.Amount) {
	for _, a := range m.Adjustments {
		if a.IsOpen && a.Asset == Points {
			sum += a.Outstanding()
		}
	}
	return sum
}

// Open adds to the open adjustment of that asset, wallet and creditor.
func (m *Merge) Open(more Adjustment) {
	if a := m.openFor(more.Asset, more.Wallet, more.Creditor); a != nil {
		a.Amount += more.Amount
		return
	}
	more.IsOpen = true
	m.Adjustments = append(m.Adjustments, more)
}

// Settle notes that the undo's differences gave the source's side this much more, or less.
func (m *Merge) Settle(wallet points.Wallet, sourceGained points.Amount) {
	i := slices.IndexFunc(m.Adjustments, func(a Adjustment) bool {
		return a.Asset == Points && a.Wallet == wallet && !a.IsOpen && a.Resolution == ""
	})
	if i >= 0 {
		if earlier := m.Adjustments[i]; earlier.Creditor == m.Source {
			sourceGained += earlier.Amount
		} else {
			sourceGained -= earlier.Amount
		}
		m.Adjustments = slices.Delete(m.Adjustments, i, i+1)
	}
	creditor := m.Source
	if sourceGained < 0 {
		creditor, sourceGained = m.Target, -sourceGained
	}
	if sourceGained > 0 {
		m.Adjustments = append(m.Adjustments,
			Adjustment{Asset: Points, Wallet: wallet, Debtor: m.Other(creditor), Creditor: creditor, Amount: sourceGained})
	}
}

// Repay notes that the creditor got back some of what it bore. Once all has come back, there is
// nothing left to reconcile.
func (m *Merge) Repay(wallet points.Wallet, creditor id.Account, amount points.Amount) {
	a := m.openFor(Points, wallet, creditor)
	if a == nil {
		return
	}
	if a.Repaid += amount; a.Repaid == a.Amount {
		a.IsOpen, a.Resolution = false, Repaid
	}
	if m.State == NeedsReconciliation && m.Reconciling() == nil && !m.HasOpenAdjustment() {
		m.Finish()
	}
}

// Resolve closes the open adjustments as the running reconciliation says.
func (m *Merge) Resolve() {
	reconciliation := m.Reconciling()
	reconciliation.Done = true
	m.closeAdjustments(reconciliation.Resolution)
}

func (m *Merge) closeAdjustments(resolution Resolution) {
	for i := range m.Adjustments {
		if a := &m.Adjustments[i]; a.IsOpen {
			a.IsOpen, a.Resolution = false, resolution
		}
	}
}

func (m *Merge) openFor(asset Asset, wallet points.Wallet, creditor id.Account) *Adjustment {
	for i := range m.Adjustments {
		if a := &m.Adjustments[i]; a.IsOpen && a.Asset == asset && a.Wallet == wallet && a.Creditor == creditor {
			return a
		}
	}
	return nil
}
