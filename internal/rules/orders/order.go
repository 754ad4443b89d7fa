// Package orders holds the rules of orders and the entitlements that they buy. An order's state
// depends on the set of facts about it, not on their order of arrival.
package orders

import (
	"math/bits"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/rules/tick"
)

// Money is an amount in a currency's minor unit.
type Money int64

const (
	// MaxMoney is the largest amount of an order or a refund.
	MaxMoney Money = 1e15
	// MaxParts bounds an order's products, its disputes and the spends on it, each.
	MaxParts = 1000
)

// A Status sums up the facts about an order.
type Status string

// The statuses. The first that holds is the order's.
const (
	ChargedBack       Status = "charged_back"
	Cancelled         Status = "cancelled"
	Refunded          Status = "refunded"
	Disputed          Status = "disputed"
	Pending           Status = "pending"
	PartiallyRefunded Status = "partially_refunded"
	Paid              Status = "paid"
)

// A DisputeID names one dispute of an order.
type DisputeID string

// An Outcome is how far a dispute has got. The greater one wins.
type Outcome int

// The outcomes of a dispute.
const (
	Opened Outcome = iota + 1
	Won
	Lost
)

// A Payment is what the first order.paid fixed.
type Payment struct {
	Amount   Money         `json:"amount"`
	Currency string        `json:"currency"`
	Products []Product     `json:"products,omitempty"`
	Points   points.Amount `json:"points,omitzero"`
	Wallet   points.Wallet `json:"wallet,omitempty"`
}

// A Refund is the cumulative amount refunded as of a time.
type Refund struct {
	Total Money     `json:"total"`
	At    tick.Time `json:"at,omitzero"`
}

// An Order has no origin while only spends have named it, and a provisional one until it is paid.
type Order struct {
	ID            id.Order
	Origin, Owner id.Account
	// Tick is when the order got its origin.
	Tick tick.Time
	Facts
}

// Facts is what has happened to an order, and what has been posted for it.
type Facts struct {
	Payment   *Payment              `json:"payment,omitempty"`
	Refund    *Refund               `json:"refund,omitempty"`
	Cancelled bool                  `json:"cancelled,omitzero"`
	Disputes  map[DisputeID]Outcome `json:"disputes,omitempty"`

	Opening Opening `json:"opening,omitzero"`
	// Purged says that some of the events about the order have gone with an erased account's books.
	Purged bool `json:"purged,omitzero"`

	// Lot is the tick of the lot that the order earned, in full. Clawbacks hold the excess.
	Lot       tick.Time      `json:"lot,omitzero"`
	Clawbacks []points.UseID `json:"clawbacks,omitempty"`
	Spends    []Spend        `json:"spends,omitempty"`
}

// NoteRefund keeps the latest refund, and of two at one time the larger.
func (o *Order) NoteRefund(refund Refund) {
	if old := o.Refund; old == nil || refund.At > old.At || refund.At == old.At && refund.Total > old.Total {
		o.Refund = &refund
	}
}

// NoteDispute keeps the dispute's furthest outcome.
func (o *Order) NoteDispute(dispute DisputeID, outcome Outcome) {
	if o.Disputes == nil {
		o.Disputes = map[DisputeID]Outcome{}
	}
	o.Disputes[dispute] = max(o.Disputes[dispute], outcome)
}

// Refunded returns the amount refunded, which is at most the amount paid.
func (o *Order) Refunded() Money {
	switch {
	case o.Refund == nil:
		return 0
	case o.Payment == nil:
		return o.Refund.Total
	}
	return min(o.Refund.Total, o.Payment.Amount)
}

// Status returns the first status that holds.
func (o *Order) Status() Status {
	switch {
	case o.hasDispute(Lost):
		return ChargedBack
	case o.Cancelled:
		return Cancelled
	case o.fullyRefunded():
		return Refunded
	case o.hasDispute(Opened):
		return Disputed
	case o.Payment == nil:
		return Pending
	case o.Refunded() > 0:
		return PartiallyRefunded
	}
	return Paid
}

// Earned returns floor(points × unrefunded ÷ amount), or nothing once the order is void.
func (o *Order) Earned() points.Amount {
	switch {
	case o.Payment == nil || o.void():
		return 0
	case o.Refunded() == 0:
		return o.Payment.Points
	}
	high, low := bits.Mul64(uint64(o.Payment.Points), uint64(o.Payment.Amount-o.Refunded()))
	earned, _ := bits.Div64(high, low, uint64(o.Payment.Amount))
	return points.Amount(earned)
}

func (o *Order) void() bool { return o.hasDispute(Lost) || o.Cancelled || o.fullyRefunded() }

// fullyRefunded needs a refund to have been seen, or an order paid wholly in points would count.
func (o *Order) fullyRefunded() bool {
	return o.Payment != nil && o.Refund != nil && o.Refund.Total >= o.Payment.Amount
}

func (o *Order) hasDispute(outcome Outcome) bool {
	for _, reached := range o.Disputes {
		if reached == outcome {
			return true
		}
	}
	return false
}
