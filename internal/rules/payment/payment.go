// Package payment folds what a payment provider reports into the facts of one order. Adding a
// report is commutative and idempotent, so repeats and the order of arrival change nothing.
package payment

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/orders"
	"github.com/onefold/onefold/internal/rules/tick"
)

// A Provider is a company that takes payments.
type Provider string

// The providers.
const (
	Stripe  Provider = "stripe"
	Shopify Provider = "shopify"
	Toss    Provider = "toss"
)

// Reports is the sum of a provider's reports about one order. A single report is one too.
type Reports struct {
	// Account is the ID that the company named for the payment.
	Account   id.Account                          `json:"account,omitempty"`
	Paid      *Paid                               `json:"paid,omitempty"`
	Total     *Total                              `json:"total,omitempty"`
	Refunds   map[string]Refund                   `json:"refunds,omitempty"`
	Cancelled bool                                `json:"cancelled,omitzero"`
	Disputes  map[orders.DisputeID]orders.Outcome `json:"disputes,omitempty"`
}

// Paid is the payment itself, with the points that it earns.
type Paid struct {
	orders.Payment
	PointsExpireAt *time.Time `json:"points_expire_at,omitzero"`
}

// A Total is all that had been refunded at a time.
type Total struct {
	Refunded orders.Money `json:"refunded"`
	At       tick.Time    `json:"at"`
	// Unpaid says that no money was there at that time, whatever had been reported before.
	Unpaid bool `json:"unpaid,omitzero"`
}

// A Refund is one return of money. It counts unless it has failed.
type Refund struct {
	Amount   orders.Money `json:"amount"`
	MadeAt   tick.Time    `json:"made_at,omitzero"`
	FailedAt tick.Time    `json:"failed_at,omitzero"`
}

// Add folds more into r. Reports of one payment agree on its account and amount, so the first stays.
func (r *Reports) Add(more Reports) {
	r.Account, r.Paid, r.Cancelled = cmp.Or(r.Account, more.Account), cmp.Or(r.Paid, more.Paid), r.Cancelled || more.Cancelled
	if t := more.Total; t != nil && (r.Total == nil || cmp.Or(cmp.Compare(t.At, r.Total.At), cmp.Compare(t.Refunded, r.Total.Refunded)) > 0) {
		r.Total = t
	}
	r.Refunds = join(r.Refunds, more.Refunds, func(a, b Refund) Refund {
		return Refund{max(a.Amount, b.Amount), earliest(a.MadeAt, b.MadeAt), earliest(a.FailedAt, b.FailedAt)}
	})
	r.Disputes = join(r.Disputes, more.Disputes, func(a, b orders.Outcome) orders.Outcome { return max(a, b) })
}

// Refunded returns what has gone back to the customer. Where the provider gives totals, that is the
// latest one, less the refunds in it that have failed since. Otherwise it is the sum of the refunds.
func (r *Reports) Refunded() (sum orders.Money) {
	switch total := r.Total; {
	case total == nil:
		for _, refund := range r.Refunds {
			if refund.FailedAt == 0 {
				sum += refund.Amount
			}
		}
	case !total.Unpaid:
		sum = total.Refunded
		for _, refund := range r.Refunds {
			if refund.FailedAt != 0 && (refund.MadeAt == total.At || refund.MadeAt < total.At && total.At < refund.FailedAt) {
				sum -= refund.Amount
			}
		}
	case r.Paid != nil:
		sum = r.Paid.Amount
	}
	return min(max(sum, 0), orders.MaxMoney)
}

func join[K comparable, V any](a, b map[K]V, both func(V, V) V) map[K]V {
	if len(b) == 0 {
		return a
	}
	joined := make(map[K]V, len(a)+len(b))
	maps.Copy(joined, a)
	for key, value := range b {
		joined[key] = both(joined[key], value)
	}
	return joined
}

// earliest treats zero as unknown.
func earliest(a, b tick.Time) tick.Time { return cmp.Or(min(a, b), a, b) }

func sortedKeys[K cmp.Ordered, V any](m map[K]V) []K { return slices.Sorted(maps.Keys(m)) }
