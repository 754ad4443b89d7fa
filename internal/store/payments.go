package store

import (
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/payment"
	"github.com/onefold/onefold/internal/rules/tick"
)

var paymentTable = newTable(table[payment.Key, payment.Record]{
	name: "payments", keys: 2,
	key:  func(r *payment.Record) *payment.Key { return &r.Key },
	lock: func(tx *Tx) *Rows[payment.Key, payment.Record] { return tx.Payments },
	columns: columns[payment.Record]{
		text("order_id", func(r *payment.Record) *id.Order { return &r.Order }),
		text("provider", func(r *payment.Record) *payment.Provider { return &r.Provider }),
		text("customer", func(r *payment.Record) *payment.CustomerID { return &r.Customer }),
		number("waiting_since", func(r *payment.Record) *tick.Time { return &r.WaitingSince }),
		document("history", func(r *payment.Record) *payment.History { return &r.History }),
	},
})

var customerTable = newTable(table[payment.CustomerID, payment.Customer]{
	name: "customers", keys: 1,
	key:  func(c *payment.Customer) *payment.CustomerID { return &c.ID },
	lock: func(tx *Tx) *Rows[payment.CustomerID, payment.Customer] { return tx.Customers },
	columns: columns[payment.Customer]{
		text("id", func(c *payment.Customer) *payment.CustomerID { return &c.ID }),
		text("account", func(c *payment.Customer) *id.Account { return &c.Account }),
	},
})

// WaitingPayments returns the payments after the given one that wait for an account.
func (tx *Tx) WaitingPayments(after payment.Key, limit int) []*payment.Record {
	return paymentTable.all(tx, "WHERE waiting_since > 0 AND (order_id, provider) > ($1, $2) ORDER BY order_id, provider LIMIT $3",
		string(after.Order), string(after.Provider), int64(limit))
}

// PaymentsWaitingFor returns some of the payments that wait for a customer to be mapped.
func (tx *Tx) PaymentsWaitingFor(customer payment.CustomerID, limit int) []*payment.Record {
	return paymentTable.all(tx, "WHERE waiting_since > 0 AND customer = $1 LIMIT $2", string(customer), int64(limit))
}
