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

// An asset is a kind of item that changes owner. A merge and its undo move the same items, those
// whose origin is on the source's side, in opposite directions.
type asset[K comparable, R any] struct {
	name  merge.Asset
	rows  func(*ledger.Tx) *store.Rows[K, R]
	owned *store.Index[K, R]
	// give sets the item's owner, and returns its origin and its name in the journal.
	give func(tx *ledger.Tx, item *R, to id.Account) (id.Account, merge.ItemID)
}

var assets = []interface{ steps() (forth, back step) }{
	asset[points.LotID, points.Lot]{merge.Points,
		func(tx *ledger.Tx) *store.Rows[points.LotID, points.Lot] { return tx.Lots }, store.OwnedLots,
		func(tx *ledger.Tx, lot *points.Lot, to id.Account) (id.Account, merge.ItemID) {
			points.MoveLot(tx.Books(), lot, to)
			return lot.Origin, merge.ItemID(lot.String())
		}},
	asset[points.UseID, points.Use]{merge.Debt,
		func(tx *ledger.Tx) *store.Rows[points.UseID, points.Use] { return tx.Uses }, store.OwnedDebts,
		func(tx *ledger.Tx, use *points.Use, to id.Account) (id.Account, merge.ItemID) {
			points.MoveDebt(tx.Books(), use, to)
			return use.Origin, merge.ItemID(use.String())
		}},
	asset[id.Order, orders.Order]{merge.Orders,
		func(tx *ledger.Tx) *store.Rows[id.Order, orders.Order] { return tx.Orders }, store.OwnedOrders,
		func(_ *ledger.Tx, order *orders.Order, to id.Account) (id.Account, merge.ItemID) {
			order.Owner = to
			return order.Origin, merge.ItemID(order.ID)
		}},
	asset[orders.EntitlementID, orders.Entitlement]{merge.Entitlements,
		func(tx *ledger.Tx) *store.Rows[orders.EntitlementID, orders.Entitlement] { return tx.Entitlements }, store.OwnedEntitlements,
		func(_ *ledger.Tx, e *orders.Entitlement, to id.Account) (id.Account, merge.ItemID) {
			e.Owner = to
			return e.Origin, merge.ItemID(string(e.Order) + ":" + string(e.Product))
		}},
	asset[restrictions.CouponID, restrictions.Coupon]{merge.Coupons,
		func(tx *ledger.Tx) *store.Rows[restrictions.CouponID, restrictions.Coupon] { return tx.Coupons }, store.OwnedCoupons,
		func(_ *ledger.Tx, coupon *restrictions.Coupon, to id.Account) (id.Account, merge.ItemID) {
			coupon.Owner = to
			return coupon.Origin, merge.ItemID(coupon.Code)
		}},
	asset[restrictions.SanctionID, restrictions.Sanction]{merge.Sanctions,
		func(tx *ledger.Tx) *store.Rows[restrictions.SanctionID, restrictions.Sanction] { return tx.Sanctions }, store.OwnedSanctions,
		func(_ *ledger.Tx, sanction *restrictions.Sanction, to id.Account) (id.Account, merge.ItemID) {
			sanction.Owner = to
			return sanction.Origin, merge.ItemID(sanction.Name)
		}},
	asset[logins.ID, logins.Login]{merge.Logins,
		func(tx *ledger.Tx) *store.Rows[logins.ID, logins.Login] { return tx.Logins }, store.OwnedLogins,
		func(_ *ledger.Tx, login *logins.Login, to id.Account) (id.Account, merge.ItemID) {
			login.Owner = to
			return login.Origin, merge.ItemID(login.String())
		}},
	asset[link.Legacy, link.Link]{merge.Links,
		func(tx *ledger.Tx) *store.Rows[link.Legacy, link.Link] { return tx.Links }, store.OwnedLinks,
		func(_ *ledger.Tx, l *link.Link, to id.Account) (id.Account, merge.ItemID) {
			l.Owner = to
			return l.Origin, merge.ItemID(l.Legacy)
		}},
}

var transferSteps, returnSteps = func() (forth, back []step) {
	for _, a := range assets {
		there, home := a.steps()
		forth, back = append(forth, there), append(back, home)
	}
	return append(forth, step{name: "repayment", run: repay}, step{name: "release", run: release}), back
}()

func (a asset[K, R]) steps() (forth, back step) {
	forth = a.move(merge.StepName(a.name), merge.Moved, func(m *merge.Merge) id.Account { return m.Source })
	back = a.move(merge.StepName("undo_"+a.name), merge.Returned, func(m *merge.Merge) id.Account { return m.Target })
	// Lots may stay on the source, as if left behind. Debt may not, and neither may stay on the
	// target, whose balance would then count another account's.
	forth.abandonable = a.name != merge.Debt
	back.abandonable = a.name != merge.Debt && a.name != merge.Points
	return forth, back
}

func (a asset[K, R]) move(name merge.StepName, action merge.Action, from func(*merge.Merge) id.Account) step {
	items := func(m *merge.Merge) store.Range[K, R] {
		r := a.owned.Of(m.Reservation.Side, store.Filter{Owners: ledger.Only(from(m))})
		r.Whole = true
		return r
	}
	return step{
		name: name,
		want: func(j *job, at *merge.Step) { a.rows(j.Tx).WantRange(items(j.merge).From(store.Cursor(at.Cursor))) },
		run: func(j *job) bool {
			rows, to := a.rows(j.Tx), j.merge.Other(from(j.merge))
			return walk(j, rows, items(j.merge), func(item *R) {
				origin, name := a.give(j.Tx, item, to)
				rows.Put(item)
				j.journal(action, origin, name)
			})
		},
	}
}

// repay pays either side's debt from the joint balance.
func repay(j *job) bool {
	for _, wallet := range walletsOf(j.target()) {
		limit := max(j.budget, 1)
		draws := j.Posting("").PayDebts(j.merge.Target, wallet, limit)
		if j.budget -= draws; draws == limit {
			return false
		}
	}
	return true
}

// release opens the merged account to events, starting with those that were held.
func release(j *job) bool {
	target := j.target()
	target.Moving = false
	j.Accounts.Put(target)
	return !j.Drain(target)
}
