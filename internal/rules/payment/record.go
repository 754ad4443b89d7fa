package payment

import (
	"fmt"

	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/orders"
	"github.com/onefold/onefold/internal/rules/tick"
)

// A Key names one provider's payment by the order that it becomes.
type Key struct {
	Order    id.Order
	Provider Provider
}

// A CustomerID is a keyed hash of a provider and of its own ID for a customer.
type CustomerID string

// A Customer is a provider's customer. Its account is empty until the company names it.
type Customer struct {
	ID      CustomerID
	Account id.Account
}

// A Record is what has been reported of a payment, and how much of that the ledger has been told.
type Record struct {
	Key
	Customer CustomerID
	// WaitingSince is when the payment began to wait for an account, or zero if it does not.
	WaitingSince tick.Time
	History
}

// History is the part of a record that no query looks into.
type History struct {
	// Into is the order that this one turned out to be another name for.
	Into    id.Order `json:"into,omitempty"`
	Reports Reports  `json:"reports,omitzero"`
	Told    Told     `json:"told,omitzero"`
}

// Told is what the events so far have said.
type Told struct {
	Events     int                                 `json:"events,omitzero"`
	Paid       bool                                `json:"paid,omitzero"`
	Refunded   orders.Money                        `json:"refunded,omitzero"`
	RefundedAt tick.Time                           `json:"refunded_at,omitzero"`
	Cancelled  bool                                `json:"cancelled,omitzero"`
	Disputes   map[orders.DisputeID]orders.Outcome `json:"disputes,omitempty"`
}

var disputeEvents = map[orders.Outcome]event.Type{
	orders.Opened: event.OrderDisputed, orders.Won: event.OrderDisputeWon, orders.Lost: event.OrderDisputeLost,
}

// EventID names the payment's nth event, from 1.
func (k Key) EventID(nth int) id.Event {
	return id.Event(fmt.Sprintf("%s:%s:%d", k.Provider, k.Order, nth))
}

// Tell returns the events that the ledger has yet to hear, and notes them as told. Only the payment
// names an account, and waits until it can. The rest are facts about the order, whoever comes to
// own it. They go first, so that a payment which is already void never earns.
func (r *Record) Tell(now tick.Time) (events []*event.Event) {
	reports, told := &r.Reports, &r.Told
	tell := func(t event.Type, data event.Data) *event.Event {
		told.Events++
		e := &event.Event{ID: r.EventID(told.Events), Type: t, Data: data}
		events = append(events, e)
		return e
	}
	if refunded := reports.Refunded(); refunded != told.Refunded {
		// The ledger keeps the latest total, so each must be later than the one that it corrects.
		told.Refunded, told.RefundedAt = refunded, max(now, told.RefundedAt+1)
		tell(event.OrderRefunded, &event.Refund{Order: r.Order, Total: &refunded}).OccurredAt = new(told.RefundedAt.UTC())
	}
	if reports.Cancelled && !told.Cancelled {
		told.Cancelled = true
		tell(event.OrderCancelled, &event.Cancellation{Order: r.Order})
	}
	for _, dispute := range sortedKeys(reports.Disputes) {
		if outcome := reports.Disputes[dispute]; outcome != told.Disputes[dispute] {
			tell(disputeEvents[outcome], &event.Dispute{Order: r.Order, Dispute: dispute})
		}
	}
	told.Disputes = reports.Disputes

	switch paid := reports.Paid; {
	case paid == nil || told.Paid:
		r.WaitingSince = 0
	case reports.Account == "":
		r.WaitingSince = earliest(r.WaitingSince, now)
	default:
		told.Paid, r.WaitingSince = true, 0
		tell(event.OrderPaid, &event.Payment{
			Order: r.Order, Amount: &paid.Amount, Currency: paid.Currency, Products: paid.Products,
			Points: paid.Points, Wallet: paid.Wallet, PointsExpireAt: paid.PointsExpireAt,
		}).Account = reports.Account
	}
	return events
}
