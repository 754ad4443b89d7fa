package orders

import (
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/tick"
)

// A Product is something that an order gives the right to.
type Product string

// An EntitlementID names one ID's right to one product of one order.
type EntitlementID struct {
	Origin  id.Account
	Order   id.Order
	Product Product
}

// An Entitlement has no state of its own: that follows the order.
type Entitlement struct {
	EntitlementID
	Owner id.Account
	Tick  tick.Time
}

// An EntitlementStatus says whether the product may be used.
type EntitlementStatus string

// The statuses of an entitlement.
const (
	Active    EntitlementStatus = "active"
	Suspended EntitlementStatus = "suspended"
	Revoked   EntitlementStatus = "revoked"
)

// Entitles returns the status of an entitlement to the order, which is nil if no fact has named it.
func Entitles(order *Order) EntitlementStatus {
	switch {
	case order == nil:
		return Active
	case order.void():
		return Revoked
	case order.hasDispute(Opened):
		return Suspended
	}
	return Active
}
