package orders

import (
	"github.com/onefold/onefold/internal/rules/points"
)

// A Spend is points that someone spent on an order.
type Spend struct {
	Use    points.UseID  `json:"use"`
	Amount points.Amount `json:"amount"`
	// Restored says that the points went back, and RestoredTo to which lots.
	Restored   bool           `json:"restored,omitzero"`
	RestoredTo []points.LotID `json:"restored_to,omitempty"`
}

// LotID returns the lot that the order earned. Its tick is zero if there is none.
func (o *Order) LotID() points.LotID { return points.LotID{Origin: o.Origin, Tick: o.Lot} }

// Settle posts the difference between what the order should have restored and earned, and what it
// has.
func (o *Order) Settle(posting *points.Posting) {
	for i := range o.Spends {
		o.Spends[i].settle(posting, o.Cancelled || o.fullyRefunded())
	}
	if o.Lot != 0 {
		o.clawBackTo(posting, o.Earned())
	}
}

// Forfeit takes back all that the order earned, for good, before it changes hands.
func (o *Order) Forfeit(posting *points.Posting) {
	o.clawBackTo(posting, 0)
	o.Lot, o.Clawbacks = 0, nil
}

func (s *Spend) settle(posting *points.Posting, restore bool) {
	if restore == s.Restored {
		return
	}
	use := posting.Books.Use(s.Use)
	if s.Restored = restore; restore {
		s.RestoredTo = use.Lots()
		posting.Restore(use, use.Amount)
		return
	}
	s.Use = posting.Respend(use, s.Amount, s.RestoredTo).UseID
	s.RestoredTo = nil
}

func (o *Order) clawBackTo(posting *points.Posting, earned points.Amount) {
	excess := o.Payment.Points - earned
	for _, clawback := range o.Clawbacks {
		excess -= posting.Books.Use(clawback).Amount
	}
	if excess > 0 {
		o.Clawbacks = append(o.Clawbacks, posting.Take(points.Clawback, o.Origin, o.Payment.Wallet, excess, o.LotID()).UseID)
	}
	for excess < 0 {
		last := posting.Books.Use(o.Clawbacks[len(o.Clawbacks)-1])
		part := min(-excess, last.Amount)
		posting.Restore(last, part)
		if excess += part; last.Amount == 0 {
			o.Clawbacks = o.Clawbacks[:len(o.Clawbacks)-1]
		}
	}
}
