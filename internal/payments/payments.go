// Package payments turns payment providers' webhooks into facts about orders.
//
// Each report is folded into one record for its payment, and whatever is new about that goes to the
// ledger in the same transaction. Nothing depends on a provider's event IDs.
package payments

import (
	"cmp"
	"context"
	"net/http"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/payments/provider"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/orders"
	"github.com/onefold/onefold/internal/rules/payment"
	"github.com/onefold/onefold/internal/vault"
)

// Connections is the company's accounts at providers, by the name in their webhooks' path.
const Connections ledger.Systems[provider.Connection] = "payment connection"

const customerPurpose vault.Purpose = "payment customer"

// An Acknowledgement says what became of a report, which is durable by then.
type Acknowledgement struct {
	Status  string   `json:"status" enum:"recorded,waiting,ignored" doc:"A payment is waiting until its account is known."`
	OrderID id.Order `json:"order_id,omitempty"`
	Reason  string   `json:"reason,omitempty" doc:"Why it was ignored."`
}

// Receive verifies a webhook that was sent to a connection, and records what it says.
func Receive(ctx context.Context, l *ledger.Ledger, name string, header http.Header, body []byte) (Acknowledgement, error) {
	all, err := Connections.Read(ctx, l)
	if err != nil {
		return Acknowledgement{}, err
	}
	connection, exists := all[name]
	if !exists {
		return Acknowledgement{}, problem.New(problem.NotFound, `no payment connection has this name: add it with "onefold payments add"`)
	}
	report, err := connection.Read(ctx, provider.Delivery{Header: header, Body: body, At: l.Now().UTC()})
	if err != nil || report.Ignored != "" {
		return Acknowledgement{Status: "ignored", Reason: report.Ignored}, err
	}
	key, alias := payment.Key{Order: report.Order, Provider: connection.Provider}, payment.Key{Order: report.Alias, Provider: connection.Provider}
	customer := customerID(l.Vault, connection.Provider, report.Customer)
	want := func(tx *ledger.Tx) {
		tx.Payments.Want(key)
		if tx.Orders.Want(key.Order); alias.Order != "" {
			tx.Payments.Want(alias)
			tx.Orders.Want(alias.Order)
		}
		if customer != "" {
			tx.Customers.Want(customer)
		}
	}
	return ledger.Write(ctx, l, want, func(tx *ledger.Tx) (_ Acknowledgement, err error) {
		r := recordOf(tx, key)
		if alias.Order != "" {
			if r, err = unite(tx, r, recordOf(tx, alias)); err != nil {
				return Acknowledgement{}, err
			}
		}
		r.Customer = cmp.Or(r.Customer, customer)
		r.Reports.Add(report.Reports)
		return settle(tx, r)
	})
}

func customerID(keys *vault.Vault, at payment.Provider, customer string) payment.CustomerID {
	if customer == "" {
		return ""
	}
	return payment.CustomerID(keys.Fingerprint(customerPurpose, string(at), customer))
}

// recordOf returns the record of an order by any of its names, or a new one that is not yet put.
func recordOf(tx *ledger.Tx, key payment.Key) *payment.Record {
	r := cmp.Or(tx.Payments.Get(key), &payment.Record{Key: key})
	for r.Into != "" { // unite points only to a record that points nowhere, so this ends
		r = tx.Payments.Get(payment.Key{Order: r.Into, Provider: key.Provider})
	}
	return r
}

// unite makes one record of what was reported under two names, such as a dispute that knew only the
// charge. It keeps the first name, unless only the other is an order already.
func unite(tx *ledger.Tx, r, other *payment.Record) (*payment.Record, error) {
	if r.Key == other.Key {
		return r, nil
	}
	if isOrder(tx, other) && !isOrder(tx, r) {
		r, other = other, r
	}
	r.Customer = cmp.Or(r.Customer, other.Customer)
	r.Reports.Add(other.Reports)
	if isOrder(tx, other) { // both have earned, since nothing linked them in time
		other.Reports.Cancelled = true
		if _, err := settle(tx, other); err != nil {
			return nil, err
		}
	}
	other.Into, other.WaitingSince = r.Order, 0
	tx.Payments.Put(other)
	return r, nil
}

// isOrder reports whether the ledger has been told of the payment, by a webhook or by the company itself.
func isOrder(tx *ledger.Tx, r *payment.Record) bool {
	order := tx.Orders.Get(r.Order)
	return r.Told.Paid || order != nil && order.Payment != nil
}

// settle saves a record, and tells the ledger what is new in it.
func settle(tx *ledger.Tx, r *payment.Record) (Acknowledgement, error) {
	if len(r.Reports.Refunds) > orders.MaxParts {
		tx.Payments.Put(r) // so that the refusal rolls back what was added
		return Acknowledgement{}, problem.Invalid("order %q has %d refunds already: check the order's ID", r.Order, orders.MaxParts)
	}
	if r.Reports.Account == "" && r.Customer != "" {
		customer := tx.Customers.Get(r.Customer)
		if customer == nil {
			// The row is what MapCustomer will lock, so neither can miss the other.
			customer = &payment.Customer{ID: r.Customer}
			tx.Customers.Put(customer)
		}
		r.Reports.Account = customer.Account
	}
	r.Told.Paid = isOrder(tx, r)
	events := r.Tell(tx.Now)
	tx.Payments.Put(r)
	for _, e := range events {
		if err := tx.Report(e); err != nil {
			return Acknowledgement{}, err
		}
	}
	if r.WaitingSince != 0 {
		return Acknowledgement{Status: "waiting", OrderID: r.Order}, nil
	}
	return Acknowledgement{Status: "recorded", OrderID: r.Order}, nil
}
