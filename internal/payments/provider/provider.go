// Package provider verifies payment providers' webhooks, and reads each into a report about one
// order. It keeps IDs and amounts, and none of the personal data that comes with them.
package provider

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"net/http"
	"slices"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/orders"
	"github.com/onefold/onefold/internal/rules/payment"
)

// DefaultAccountKey is the metadata key under which the company names the account of a payment.
const DefaultAccountKey = "onefold_account_id"

// A Connection is one of the company's accounts at a provider.
type Connection struct {
	Provider payment.Provider `json:"provider"`
	// Secrets sign webhooks: any one of them will do. For Toss there is one, the API's secret key.
	Secrets    []string `json:"secrets"`
	AccountKey string   `json:"account_key,omitempty"`
	// CustomerIsAccount says that the provider's customer IDs are the company's account IDs.
	CustomerIsAccount bool   `json:"customer_is_account,omitzero"`
	TestOrders        bool   `json:"test_orders,omitzero"`
	APIURL            string `json:"api_url,omitempty"`
	payment.Earning
}

// A Delivery is a webhook as it arrived.
type Delivery struct {
	Header http.Header
	Body   []byte
	At     time.Time
}

// A Report is what one webhook says.
type Report struct {
	// Ignored says why the webhook concerns no order, if so.
	Ignored string
	Order   id.Order
	// Alias is another name by which other webhooks may call the order.
	Alias    id.Order
	Customer string
	payment.Reports

	paidAt time.Time
}

func ignore(why string) (Report, error) { return Report{Ignored: why}, nil }

// Read verifies a delivery, and returns what it says.
func (c Connection) Read(ctx context.Context, d Delivery) (r Report, err error) {
	switch c.Provider {
	case payment.Stripe:
		r, err = c.readStripe(d)
	case payment.Shopify:
		r, err = c.readShopify(d)
	default:
		r, err = c.readToss(ctx, d)
	}
	if err != nil || r.Ignored != "" {
		return r, err
	}
	if c.CustomerIsAccount {
		r.Account = cmp.Or(r.Account, id.Account(r.Customer))
	}
	if r.Paid != nil {
		c.Reward(r.Paid, cmp.Or(r.paidAt, d.At))
	}
	return r, cmp.Or(id.Check("the order's ID", r.Order), id.CheckOptional("the charge's ID", r.Alias), id.CheckOptional("the account's ID", r.Account))
}

func (r *Report) pay(amount orders.Money, currency string, at time.Time) {
	r.Paid, r.paidAt = &payment.Paid{Payment: orders.Payment{Amount: amount, Currency: currency}}, at
}

// dispute notes an outcome. A status that is not listed means that the dispute is open.
func (r *Report) dispute(dispute orders.DisputeID, status string) {
	// One that was prevented, or ended by a refund, takes no money of its own.
	closed := map[string]orders.Outcome{
		"won": orders.Won, "prevented": orders.Won, "charge_refunded": orders.Won, "lost": orders.Lost, "accepted": orders.Lost,
	}
	r.Disputes = map[orders.DisputeID]orders.Outcome{dispute: cmp.Or(closed[status], orders.Opened)}
}

// signed reports whether a signature is the HMAC-SHA256 of the parts under one of the secrets.
func (c Connection) signed(signatures [][]byte, parts ...[]byte) bool {
	return slices.ContainsFunc(c.Secrets, func(secret string) bool {
		mac := hmac.New(sha256.New, []byte(secret))
		for _, part := range parts {
			mac.Write(part)
		}
		sum := mac.Sum(nil)
		return slices.ContainsFunc(signatures, func(signature []byte) bool { return hmac.Equal(signature, sum) })
	})
}

func badSignature(header string) error {
	return problem.New(problem.BadSignature, `%s is missing, too old or does not match: give "onefold payments add" this endpoint's secret, and pass the body on unchanged`, header)
}

// decode ignores unknown fields, which providers add freely. Its error does not quote the text.
func decode(what string, text []byte, into any) error {
	if json.Unmarshal(text, into) != nil {
		return problem.Invalid("the body is not %s: subscribe to webhooks in JSON", what)
	}
	return nil
}
