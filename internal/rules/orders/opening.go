package orders

import "github.com/onefold/onefold/internal/rules/points"

// An Opening is how far an order had been reversed when it was loaded. The old system answered for
// that, so onefold claws back only what later facts add.
type Opening struct {
	Refunded Money `json:"refunded,omitzero"`
	Void     bool  `json:"void,omitzero"`
}

// Open makes a loaded order paid, given the order as the old system left it.
func (o *Order) Open(past *Order) {
	o.Payment, o.Opening = past.Payment, Opening{Refunded: past.Refunded(), Void: past.void()}
}

// Adopt makes a loaded lot the one that the order earned. gone is what had left the lot already.
// Adopt books what the order had lost of its points against that, and returns the rest.
func (o *Order) Adopt(posting *points.Posting, lot *points.Lot, gone points.Amount) points.Amount {
	o.Lot, o.Payment.Points, o.Payment.Wallet = lot.Tick, lot.Amount, lot.Wallet
	past := Order{Facts: Facts{Payment: o.Payment, Cancelled: o.Opening.Void}}
	if o.Opening.Refunded > 0 {
		past.Refund = &Refund{Total: o.Opening.Refunded}
	}
	lost := lot.Amount - past.Earned()
	if lost == 0 {
		return gone
	}
	// What this lot did not bear, the opening balances have accounted for elsewhere, or let go.
	borne := min(lost, gone)
	clawback := posting.Take(points.Clawback, lot.Origin, lot.Wallet, borne, lot.LotID)
	clawback.Amount, clawback.Forgiven = lost, lost-borne
	o.Clawbacks = append(o.Clawbacks, clawback.UseID)
	return gone - borne
}
