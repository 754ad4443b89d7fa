package event

import (
	"cmp"
	"time"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/orders"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/rules/restrictions"
)

// Opening facts say what an account held before onefold. Only a load sends them.
const (
	OpeningOrder     Type = "opening.order"
	OpeningLot       Type = "opening.lot"
	OpeningDebt      Type = "opening.debt"
	OpeningCouponUse Type = "opening.coupon_use"
	OpeningLogin     Type = "opening.login"
)

var openingTypes = map[Type]func() Data{
	OpeningOrder:     func() Data { return new(PastOrder) },
	OpeningLot:       func() Data { return new(PastLot) },
	OpeningDebt:      func() Data { return new(PastDebt) },
	OpeningCouponUse: func() Data { return new(PastCouponUse) },
	OpeningLogin:     func() Data { return new(Credential) },
}

// PastOrder is a paid order, with all that had happened to it. Its points come as a PastLot.
type PastOrder struct {
	Order      id.Order         `json:"order_id"`
	Amount     *orders.Money    `json:"amount"`
	Currency   string           `json:"currency"`
	Refunded   *orders.Money    `json:"refunded_total,omitzero"`
	RefundedAt *time.Time       `json:"refunded_at,omitzero"`
	Cancelled  bool             `json:"cancelled,omitzero"`
	Dispute    orders.DisputeID `json:"dispute_id,omitempty"`
	Outcome    orders.Outcome   `json:"dispute_outcome,omitzero"`
}

// PastLot is a lot as it was granted, and what was left of it.
type PastLot struct {
	Amount    points.Amount `json:"amount"`
	Remaining points.Amount `json:"remaining"`
	ExpiresAt *time.Time    `json:"expires_at,omitzero"`
	Order     id.Order      `json:"order_id,omitempty"`
	Wallet    points.Wallet `json:"wallet"`
}

// PastDebt is points that the account owed.
type PastDebt struct {
	Amount points.Amount `json:"amount"`
	Wallet points.Wallet `json:"wallet"`
}

// PastCouponUse is a code that the account had redeemed.
type PastCouponUse struct {
	Code restrictions.Code `json:"code"`
}

func (d *PastOrder) normalize() error {
	if err := cmp.Or(checkMoney("data.amount", d.Amount), id.Check("data.order_id", d.Order), id.Check("data.currency", d.Currency),
		id.CheckOptional("data.dispute_id", d.Dispute), inUTC("data.refunded_at", d.RefundedAt)); err != nil || d.Refunded == nil {
		return err
	}
	return checkRange("data.refunded", *d.Refunded, 0, *d.Amount)
}

func (d *PastLot) normalize() error {
	if d.Remaining > d.Amount {
		return problem.Invalid("data.remaining is more than data.amount: give the amount as it was first granted")
	}
	return cmp.Or(checkRange("data.amount", d.Amount, 1, points.MaxAmount), id.CheckOptional("data.order_id", d.Order),
		inUTC("data.expires_at", d.ExpiresAt), defaultWallet(&d.Wallet))
}

func (d *PastDebt) normalize() error {
	return cmp.Or(checkRange("data.amount", d.Amount, 1, points.MaxAmount), defaultWallet(&d.Wallet))
}

func (d *PastCouponUse) normalize() error { return id.Check("data.code", d.Code) }
