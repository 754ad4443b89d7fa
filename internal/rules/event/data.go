package event

import (
	"time"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/orders"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/rules/restrictions"
)

// A Type names a kind of event.
type Type string

// The types of event.
const (
	OrderPaid          Type = "order.paid"
	OrderRefunded      Type = "order.refunded"
	OrderCancelled     Type = "order.cancelled"
	OrderDisputed      Type = "order.disputed"
	OrderDisputeWon    Type = "order.dispute_won"
	OrderDisputeLost   Type = "order.dispute_lost"
	EntitlementGranted Type = "entitlement.granted"
	PointsGranted      Type = "points.granted"
	PointsSpent        Type = "points.spent"
	CouponGranted      Type = "coupon.granted"
	CouponRedeemed     Type = "coupon.redeemed"
	SanctionImposed    Type = "sanction.imposed"
	SanctionLifted     Type = "sanction.lifted"
	LoginAdded         Type = "login.added"
	LoginRemoved       Type = "login.removed"
)

// Types gives each type's empty data.
var Types = map[Type]func() Data{
	OrderPaid:          func() Data { return new(Payment) },
	OrderRefunded:      func() Data { return new(Refund) },
	OrderCancelled:     func() Data { return new(Cancellation) },
	OrderDisputed:      func() Data { return new(Dispute) },
	OrderDisputeWon:    func() Data { return new(Dispute) },
	OrderDisputeLost:   func() Data { return new(Dispute) },
	EntitlementGranted: func() Data { return new(EntitlementGrant) },
	PointsGranted:      func() Data { return new(Grant) },
	PointsSpent:        func() Data { return new(Spend) },
	CouponGranted:      func() Data { return new(CouponGrant) },
	CouponRedeemed:     func() Data { return new(Redemption) },
	SanctionImposed:    func() Data { return new(Imposition) },
	SanctionLifted:     func() Data { return new(Lift) },
	LoginAdded:         func() Data { return new(Credential) },
	LoginRemoved:       func() Data { return new(Credential) },
}

// IsDecision tells decisions from facts.
func (t Type) IsDecision() bool { return t == PointsSpent || t == CouponRedeemed || t == LoginAdded }

// Data is the part of an event that depends on its type.
type Data interface {
	// normalize checks the data, and gives equal meanings one spelling.
	normalize() error
}

// Payment is the data of order.paid.
type Payment struct {
	Order          id.Order         `json:"order_id"`
	Amount         *orders.Money    `json:"amount" minimum:"0" nullable:"false" doc:"In the currency's minor unit."`
	Currency       string           `json:"currency" example:"KRW"`
	Products       []orders.Product `json:"products,omitempty"`
	Points         points.Amount    `json:"points,omitzero" minimum:"0" doc:"What the order earns while nothing is refunded."`
	PointsExpireAt *time.Time       `json:"points_expire_at,omitzero"`
	Wallet         points.Wallet    `json:"wallet,omitempty" doc:"points, unless set."`
}

// Refund is the data of order.refunded.
type Refund struct {
	Order id.Order      `json:"order_id"`
	Total *orders.Money `json:"refunded_total" minimum:"0" nullable:"false" doc:"All that is refunded so far. The latest occurred_at wins."`
}

// Cancellation is the data of order.cancelled.
type Cancellation struct {
	Order id.Order `json:"order_id"`
}

// Dispute is the data of order.disputed, order.dispute_won and order.dispute_lost.
type Dispute struct {
	Order   id.Order         `json:"order_id"`
	Dispute orders.DisputeID `json:"dispute_id"`
}

// EntitlementGrant is the data of entitlement.granted.
type EntitlementGrant struct {
	Order   id.Order       `json:"order_id"`
	Product orders.Product `json:"product"`
}

// Grant is the data of points.granted.
type Grant struct {
	Amount    points.Amount `json:"amount" minimum:"1"`
	ExpiresAt *time.Time    `json:"expires_at,omitzero"`
	Wallet    points.Wallet `json:"wallet,omitempty" doc:"points, unless set."`
}

// Spend is the data of points.spent.
type Spend struct {
	Amount points.Amount `json:"amount" minimum:"1"`
	Order  id.Order      `json:"order_id,omitempty" doc:"The points come back if this order is cancelled or fully refunded."`
	Wallet points.Wallet `json:"wallet,omitempty" doc:"points, unless set."`
}

// CouponGrant is the data of coupon.granted.
type CouponGrant struct {
	Code      restrictions.Code `json:"code"`
	ExpiresAt *time.Time        `json:"expires_at,omitzero"`
}

// Redemption is the data of coupon.redeemed.
type Redemption struct {
	Code  restrictions.Code `json:"code"`
	Order id.Order          `json:"order_id,omitempty"`
}

// Imposition is the data of sanction.imposed.
type Imposition struct {
	Name   restrictions.Name `json:"sanction_id"`
	Kind   restrictions.Kind `json:"kind" doc:"Kind ban refuses decisions."`
	Until  *time.Time        `json:"until,omitzero"`
	Reason string            `json:"reason,omitempty" maxLength:"2000"`
}

// Lift is the data of sanction.lifted.
type Lift struct {
	Name restrictions.Name `json:"sanction_id"`
}

// Credential is the data of login.added and login.removed.
type Credential struct {
	Provider logins.Provider `json:"provider"`
	Subject  logins.Subject  `json:"subject"`
}

// OrderOf returns the order whose state the data can change, if any.
func OrderOf(data Data) id.Order {
	switch data := data.(type) {
	case *Payment:
		return data.Order
	case *Refund:
		return data.Order
	case *Cancellation:
		return data.Order
	case *Dispute:
		return data.Order
	case *Spend:
		return data.Order
	case *PastOrder:
		return data.Order
	case *PastLot:
		return data.Order
	}
	return ""
}
