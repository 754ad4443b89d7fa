package store

import "github.com/onefold/onefold/internal/rules/tick"

// A Delivery is a webhook's place in the feed.
type Delivery struct {
	Webhook string
	// Seq is the last change that needs no more sending.
	Seq int64
	// Due is when a worker may take the webhook: after a lease, or after a failure's pause.
	Due      tick.Time
	Lease    int64
	Failures int
	Error    string
}

var deliveryTable = newTable(table[string, Delivery]{
	name: "deliveries", keys: 1,
	key:  func(d *Delivery) *string { return &d.Webhook },
	lock: func(tx *Tx) *Rows[string, Delivery] { return tx.Deliveries },
	columns: columns[Delivery]{
		text("webhook", func(d *Delivery) *string { return &d.Webhook }),
		number("seq", func(d *Delivery) *int64 { return &d.Seq }),
		number("due", func(d *Delivery) *tick.Time { return &d.Due }),
		number("lease", func(d *Delivery) *int64 { return &d.Lease }),
		number("failures", func(d *Delivery) *int { return &d.Failures }),
		text("error", func(d *Delivery) *string { return &d.Error }),
	},
})

// DeliveriesBehind returns the webhooks that have changes to send.
func (tx *Tx) DeliveriesBehind() []*Delivery {
	return deliveryTable.all(tx, "WHERE seq < (SELECT max(seq) FROM changes) ORDER BY webhook")
}
