package store

import (
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/orders"
	"github.com/onefold/onefold/internal/rules/tick"
)

// An order is locked so that two accounts cannot both give it an origin. Once it has one, whoever
// changes it also holds that origin's lock, so a merge may scan it without locking it.
var orderTable = newTable(table[id.Order, orders.Order]{
	name: "orders", keys: 1,
	key:  func(o *orders.Order) *id.Order { return &o.ID },
	lock: func(tx *Tx) *Rows[id.Order, orders.Order] { return tx.Orders },
	columns: columns[orders.Order]{
		text("id", func(o *orders.Order) *id.Order { return &o.ID }),
		text("origin", func(o *orders.Order) *id.Account { return &o.Origin }),
		text("owner", func(o *orders.Order) *id.Account { return &o.Owner }),
		number("tick", func(o *orders.Order) *tick.Time { return &o.Tick }),
		document("facts", func(o *orders.Order) *orders.Facts { return &o.Facts }),
	},
})

// The indexes of orders, by ID.
var (
	// AllOrders is an origin's orders.
	AllOrders = newIndex(index[id.Order, orders.Order]{table: orderTable, name: "orders_by_origin", order: []string{"id"}})
	// OwnedOrders is those that the owners have.
	OwnedOrders = newIndex(index[id.Order, orders.Order]{
		table: orderTable, name: "orders_by_origin", order: []string{"id"}, where: owned,
		holds: func(f Filter, o *orders.Order) bool { return f.Owners.Has(o.Owner) },
	})
	// OrdersSince is those that got their origin after the tick.
	OrdersSince = newIndex(index[id.Order, orders.Order]{
		table: orderTable, name: "orders_by_origin", order: []string{"id"}, where: "tick > $5",
		holds: func(f Filter, o *orders.Order) bool { return o.Tick > f.Tick },
	})
)

type entitlement = orders.Entitlement

var entitlementTable = newTable(table[orders.EntitlementID, entitlement]{
	name: "entitlements", keys: 3,
	key:   func(e *entitlement) *orders.EntitlementID { return &e.EntitlementID },
	guard: func(e orders.EntitlementID) id.Account { return e.Origin },
	columns: columns[entitlement]{
		text("origin", func(e *entitlement) *id.Account { return &e.Origin }),
		text("order_id", func(e *entitlement) *id.Order { return &e.Order }),
		text("product", func(e *entitlement) *orders.Product { return &e.Product }),
		text("owner", func(e *entitlement) *id.Account { return &e.Owner }),
		number("tick", func(e *entitlement) *tick.Time { return &e.Tick }),
	},
})

// OwnedEntitlements is the owners' entitlements, by order and product.
var OwnedEntitlements = newIndex(index[orders.EntitlementID, entitlement]{
	table: entitlementTable, order: []string{"order_id", "product"}, where: owned,
	holds: func(f Filter, e *entitlement) bool { return f.Owners.Has(e.Owner) },
})
