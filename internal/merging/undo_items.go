package merging

import (
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/orders"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/rules/restrictions"
	"github.com/onefold/onefold/internal/store"
)

// maxUndoItems bounds what a preview lists of each asset and fate.
const maxUndoItems = 50

// A Fate is what an undo does to an item.
type Fate string

// The fates.
const (
	// GoesBack is to the source's side.
	GoesBack Fate = "goes_back"
	// Compensated changes a lot or a debt by the difference that the undo finds.
	Compensated Fate = "compensated"
	// StaysOpen is left for an operator.
	StaysOpen Fate = "stays_open"
)

// An UndoItem is one item in an undo's preview.
type UndoItem struct {
	Fate   Fate          `json:"fate" enum:"goes_back,compensated,stays_open"`
	Asset  merge.Asset   `json:"asset"`
	Origin id.Account    `json:"origin"`
	Name   string        `json:"name" doc:"The event that granted or spent the points, or the order, code, sanction, provider or legacy system."`
	Wallet points.Wallet `json:"wallet,omitempty"`
	Amount points.Amount `json:"amount,omitzero" doc:"The points that go back, that its origin gains or loses, or that stay open."`
}

// listItems adds the first rows of a range that describe gives a fate.
func listItems[K comparable, R any](p *UndoPreview, rows *store.Rows[K, R], r store.Range[K, R], describe func(*R) UndoItem) {
	listed := 0
	for row := range rows.Scan(r) {
		item := describe(row)
		if item.Fate == "" {
			continue
		}
		if listed++; listed > maxUndoItems {
			p.MoreItems = true
			return
		}
		p.Items = append(p.Items, item)
	}
}

// listDifferences must come before they are posted.
func (p *UndoPreview) listDifferences(j *job) {
	everyone := j.target().Members()
	listItems(p, j.Lots, store.ShiftedLots.Of(everyone, store.Filter{}), func(lot *points.Lot) UndoItem {
		return UndoItem{Compensated, merge.Points, lot.Origin, string(lot.Event), lot.Wallet, lot.Shift}
	})
	listItems(p, j.Uses, store.ShiftedUses.Of(everyone, store.Filter{}), func(use *points.Use) UndoItem {
		return UndoItem{Compensated, merge.Debt, use.Origin, string(use.Event), use.Wallet, -use.Shift}
	})
}

func (p *UndoPreview) listReturns(j *job) {
	side, moved := j.merge.Reservation.Side, store.Filter{Owners: ledger.Only(j.merge.Target)}
	back := func(asset merge.Asset, origin id.Account, name string) UndoItem {
		return UndoItem{Fate: GoesBack, Asset: asset, Origin: origin, Name: name}
	}
	listItems(p, j.Lots, store.OwnedLots.Of(side, moved), func(lot *points.Lot) UndoItem {
		return UndoItem{GoesBack, merge.Points, lot.Origin, string(lot.Event), lot.Wallet, lot.Available(j.TimeOf(j.target()))}
	})
	listItems(p, j.Uses, store.OwnedDebts.Of(side, moved), func(use *points.Use) UndoItem {
		return UndoItem{GoesBack, merge.Debt, use.Origin, string(use.Event), use.Wallet, -use.Owed}
	})
	listItems(p, j.Orders, store.OwnedOrders.Of(side, moved), func(o *orders.Order) UndoItem { return back(merge.Orders, o.Origin, string(o.ID)) })
	listItems(p, j.Entitlements, store.OwnedEntitlements.Of(side, moved), func(e *orders.Entitlement) UndoItem {
		return back(merge.Entitlements, e.Origin, string(e.Order)+":"+string(e.Product))
	})
	listItems(p, j.Coupons, store.OwnedCoupons.Of(side, moved), func(c *restrictions.Coupon) UndoItem { return back(merge.Coupons, c.Origin, string(c.Code)) })
	listItems(p, j.Sanctions, store.OwnedSanctions.Of(side, moved), func(s *restrictions.Sanction) UndoItem {
		return back(merge.Sanctions, s.Origin, string(s.Name))
	})
	listItems(p, j.Logins, store.OwnedLogins.Of(side, moved), func(l *logins.Login) UndoItem { return back(merge.Logins, l.Origin, string(l.Provider)) })
	listItems(p, j.Links, store.OwnedLinks.Of(side, moved), func(l *link.Link) UndoItem {
		if j.StateOf(l) == link.Reverted || l.Tick >= j.merge.Reservation.At {
			return UndoItem{}
		}
		return back(merge.Links, l.Origin, string(l.System))
	})
}

// listOpen has the spending that its own side cannot cover, the links that go to review, and a
// takeover's contested orders.
func (p *UndoPreview) listOpen(j *job) {
	m, everyone := j.merge, j.target().Members()
	listItems(p, j.Uses, store.Carriers.Of([]id.Account{m.Source, m.Target}, store.Filter{}), func(carrier *points.Use) UndoItem {
		if carrier.Merge != m.ID {
			return UndoItem{}
		}
		return UndoItem{StaysOpen, merge.Points, carrier.For.Origin, string(j.Uses.Get(carrier.For).Event), carrier.Wallet, carrier.Amount}
	})
	listItems(p, j.Links, store.AllLinks.Of(everyone, store.Filter{}), func(l *link.Link) UndoItem {
		if j.StateOf(l) == link.Reverted || l.Tick < m.Reservation.At {
			return UndoItem{}
		}
		return UndoItem{Fate: StaysOpen, Asset: merge.Links, Origin: l.Origin, Name: string(l.System)}
	})
	if m.Undo.Victim == "" {
		return
	}
	listItems(p, j.Orders, store.OrdersSince.Of(everyone, store.Filter{Tick: m.Reservation.At}), func(o *orders.Order) UndoItem {
		if o.Payment == nil {
			return UndoItem{}
		}
		return UndoItem{Fate: StaysOpen, Asset: merge.Orders, Origin: o.Origin, Name: string(o.ID)}
	})
}
