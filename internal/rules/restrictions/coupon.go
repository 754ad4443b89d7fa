// Package restrictions holds the rules of one-time coupons and sanctions: what must not be shed by
// merging or by undoing a merge.
//
// A use or a sanction binds every ID of the merged account that accepted it, so it is written once
// for each of them. An account's rows for one code or sanction are folded when read.
package restrictions

import (
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/tick"
)

// A Code names a one-time coupon.
type Code string

// A CouponID names one ID's row for one code.
type CouponID struct {
	Origin id.Account
	Code   Code
}

// A Coupon is one ID's grant or use of a code.
type Coupon struct {
	CouponID
	Owner id.Account
	// Tick is when an event last gave the row its owner.
	Tick tick.Time
	// ExpiresAt is zero if this ID was never granted the code.
	ExpiresAt tick.Time
	// UsedBy is the event that redeemed the code.
	UsedBy id.Event
}

// A CouponStatus says whether a code can be redeemed.
type CouponStatus string

// The statuses of a coupon.
const (
	Available CouponStatus = "available"
	Used      CouponStatus = "used"
	Expired   CouponStatus = "expired"
)

// FoldCoupons returns the status of one code, and its latest expiry, from an account's rows for it.
// owns tells the unused rows that the account may use from those left behind; a use always counts.
// The status is empty if no row counts.
func FoldCoupons(rows []*Coupon, owns func(id.Account) bool, now tick.Time) (status CouponStatus, expiresAt tick.Time) {
	used := false
	for _, row := range rows {
		used = used || row.UsedBy != ""
		if owns(row.Owner) {
			expiresAt = max(expiresAt, row.ExpiresAt)
		}
	}
	switch {
	case used:
		return Used, expiresAt
	case expiresAt > now:
		return Available, expiresAt
	case expiresAt != 0:
		return Expired, expiresAt
	}
	return "", 0
}
