package event

import (
	"cmp"
	"maps"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/orders"
	"github.com/onefold/onefold/internal/rules/points"
)

const (
	maxReasonRunes = 2000
	// maxSubjectBytes leaves room above the 255 that OpenID Connect allows.
	maxSubjectBytes = 1024
)

// Normalize checks the event, and gives equal meanings one spelling.
func (e *Event) Normalize() error {
	if err := cmp.Or(id.Check("id", e.ID), id.Check("account_id", e.Account)); err != nil {
		return err
	}
	if e.Generation != nil && *e.Generation < 1 {
		return problem.Invalid("generation is %d: generations start at 1, so send the account's or none", *e.Generation)
	}
	return e.Data.normalize()
}

func unknownType() error {
	return problem.Invalid("type is missing or unknown: send one of %v", slices.Sorted(maps.Keys(Types)))
}

func (d *Payment) normalize() error {
	if len(d.Products) > orders.MaxParts {
		return problem.Invalid("data.products has %d items: send at most %d", len(d.Products), orders.MaxParts)
	}
	for _, product := range d.Products {
		if err := id.Check("an item of data.products", product); err != nil {
			return err
		}
	}
	return cmp.Or(id.Check("data.order_id", d.Order), checkMoney("data.amount", d.Amount), id.Check("data.currency", d.Currency),
		checkRange("data.points", d.Points, 0, points.MaxAmount), inUTC("data.points_expire_at", d.PointsExpireAt), defaultWallet(&d.Wallet))
}

func (d *Refund) normalize() error {
	return cmp.Or(id.Check("data.order_id", d.Order), checkMoney("data.refunded_total", d.Total))
}

func (d *Cancellation) normalize() error { return id.Check("data.order_id", d.Order) }

func (d *Dispute) normalize() error {
	return cmp.Or(id.Check("data.order_id", d.Order), id.Check("data.dispute_id", d.Dispute))
}

func (d *EntitlementGrant) normalize() error {
	return cmp.Or(id.Check("data.order_id", d.Order), id.Check("data.product", d.Product))
}

func (d *Grant) normalize() error {
	return cmp.Or(checkRange("data.amount", d.Amount, 1, points.MaxAmount), inUTC("data.expires_at", d.ExpiresAt), defaultWallet(&d.Wallet))
}

func (d *Spend) normalize() error {
	return cmp.Or(checkRange("data.amount", d.Amount, 1, points.MaxAmount), id.CheckOptional("data.order_id", d.Order), defaultWallet(&d.Wallet))
}

func (d *CouponGrant) normalize() error {
	return cmp.Or(id.Check("data.code", d.Code), inUTC("data.expires_at", d.ExpiresAt))
}

func (d *Redemption) normalize() error {
	return cmp.Or(id.Check("data.code", d.Code), id.CheckOptional("data.order_id", d.Order))
}

func (d *Imposition) normalize() error {
	if utf8.RuneCountInString(d.Reason) > maxReasonRunes {
		return problem.Invalid("data.reason is too long: shorten it to %d characters", maxReasonRunes)
	}
	return cmp.Or(id.Check("data.sanction_id", d.Name), id.Check("data.kind", d.Kind), inUTC("data.until", d.Until))
}

func (d *Lift) normalize() error { return id.Check("data.sanction_id", d.Name) }

func (d *Credential) normalize() error { return d.Check("data") }

// Check refuses a malformed login, which is the given field of a request.
func (d *Credential) Check(field string) error {
	if d.Subject == "" || len(d.Subject) > maxSubjectBytes {
		return problem.Invalid("%s.subject is missing or too long: give a string of 1 to %d bytes", field, maxSubjectBytes)
	}
	return id.Check(field+".provider", d.Provider)
}

func checkMoney(field string, amount *orders.Money) error {
	if amount == nil {
		return problem.Invalid("%s is missing: give a whole number in the currency's minor unit", field)
	}
	return checkRange(field, *amount, 0, orders.MaxMoney)
}

func checkRange[T ~int64](field string, value, least, most T) error {
	if value < least || value > most {
		return problem.Invalid("%s is missing or out of range: give a whole number from %d to %d", field, least, most)
	}
	return nil
}

func inUTC(field string, t *time.Time) error {
	if t == nil {
		return nil
	}
	// Year 1 is what some clients send for a time that they did not set.
	if *t = t.UTC(); t.Year() < 1900 || t.Year() > 9999 {
		return problem.Invalid("%s is outside the years 1900 to 9999 in UTC: leave it out if you mean never", field)
	}
	return nil
}

func defaultWallet(wallet *points.Wallet) error {
	*wallet = cmp.Or(*wallet, points.DefaultWallet)
	return id.Check("data.wallet", *wallet)
}
