package ledger

import (
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/orders"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/rules/tick"
)

// order returns the order, or a new one that is not yet put.
func (tx *Tx) order(orderID id.Order) *orders.Order {
	if order := tx.Orders.Get(orderID); order != nil {
		return order
	}
	return &orders.Order{ID: orderID}
}

func (a *application) spend(data *event.Spend) problem.Code {
	use := a.posting.Spend(a.event.Account, data.Wallet, data.Amount)
	if use == nil {
		return problem.InsufficientPoints
	}
	if data.Order != "" {
		order := a.order(data.Order)
		order.Spends = append(order.Spends, orders.Spend{Use: use.UseID, Amount: data.Amount})
		order.Settle(a.posting)
		a.Orders.Put(order)
	}
	return ""
}

func (a *application) pay(data *event.Payment) {
	order := a.order(data.Order)
	if order.Payment != nil {
		return
	}
	order.Payment = &orders.Payment{Amount: *data.Amount, Currency: data.Currency, Products: data.Products}
	if data.Points > 0 {
		order.Payment.Points, order.Payment.Wallet = data.Points, data.Wallet
	}
	a.deliver(a.posting, order, a.event.Account, a.at, tick.Or(data.PointsExpireAt, tick.Never))
}

// deliver gives a paid order, with its points and products, to an origin.
func (tx *Tx) deliver(posting *points.Posting, order *orders.Order, origin id.Account, at, pointsExpireAt tick.Time) {
	order.Origin, order.Owner, order.Tick = origin, tx.Representative(origin).ID, at
	if paid := order.Payment; paid.Points > 0 {
		order.Lot = tx.Grant(posting, origin, paid.Wallet, paid.Points, pointsExpireAt).Tick
	}
	for _, product := range order.Payment.Products {
		tx.Entitle(orders.EntitlementID{Origin: origin, Order: order.ID, Product: product}, at)
	}
	order.Settle(posting)
	tx.Orders.Put(order)
}

// note records a fact about an order, whichever account it was addressed to.
func (a *application) note(orderID id.Order, fact func(*orders.Order)) {
	order := a.order(orderID)
	if order.Origin == "" {
		order.Origin, order.Owner, order.Tick = a.event.Account, a.to.ID, a.at
	}
	fact(order)
	order.Settle(a.posting)
	a.Orders.Put(order)
}

// Entitle gives the origin's account a product, even one that a merge had left behind.
func (tx *Tx) Entitle(key orders.EntitlementID, at tick.Time) {
	row := tx.Entitlements.Get(key)
	if row == nil {
		row = &orders.Entitlement{EntitlementID: key}
	}
	if owner := tx.Representative(key.Origin).ID; row.Owner != owner {
		row.Owner, row.Tick = owner, at
		tx.Entitlements.Put(row)
	}
}

// GiveOrder takes a paid order, its products and the points that it earned from its origin, and
// gives them to another account. It is the one case in which an order's origin changes.
func (tx *Tx) GiveOrder(order *orders.Order, to id.Account) error {
	if err := tx.CheckGrant(to, order.Payment.Wallet, order.Payment.Points); err != nil {
		return err
	}
	posting, expiresAt := tx.Posting(""), tick.Never
	if order.Lot != 0 {
		expiresAt = tx.Lots.Get(order.LotID()).ExpiresAt
		order.Forfeit(posting)
	}
	for _, product := range order.Payment.Products {
		if row := tx.Entitlements.Get(orders.EntitlementID{Origin: order.Origin, Order: order.ID, Product: product}); row != nil {
			tx.Entitlements.Delete(row)
		}
	}
	tx.deliver(posting, order, to, tx.Tick(to), expiresAt)
	posting.Close()
	return nil
}
