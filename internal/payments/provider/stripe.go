package provider

import (
	"cmp"
	"encoding/hex"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/orders"
	"github.com/onefold/onefold/internal/rules/payment"
	"github.com/onefold/onefold/internal/rules/tick"
)

const (
	stripeHeader    = "Stripe-Signature"
	stripeTolerance = 300 * time.Second
	// Before this version of the API, what a partial capture released counted as refunded.
	stripeBasil = "2025-03-31"
)

type stripeEvent struct {
	Type       string `json:"type"`
	Created    int64  `json:"created"`
	APIVersion string `json:"api_version"`
	Data       struct {
		Object jsontext.Value `json:"object"`
	} `json:"data"`
}

// A stripeObject has the fields that matter of a charge, payment intent, checkout session, refund
// or dispute. Objects in events are never expanded, so they name each other by ID.
type stripeObject struct {
	ID            string            `json:"id"`
	Created       int64             `json:"created"`
	Status        string            `json:"status"`
	PaymentStatus string            `json:"payment_status"`
	Customer      string            `json:"customer"`
	Charge        id.Order          `json:"charge"`
	PaymentIntent id.Order          `json:"payment_intent"`
	Metadata      map[string]string `json:"metadata"`

	// An intent names its charge as LatestCharge or, in old versions of the API, first in Charges.
	LatestCharge id.Order `json:"latest_charge"`
	Charges      struct {
		Data []struct {
			ID id.Order `json:"id"`
		} `json:"data"`
	} `json:"charges"`

	Currency       string        `json:"currency"`
	Paid           bool          `json:"paid"`
	Captured       bool          `json:"captured"`
	Amount         orders.Money  `json:"amount"`
	AmountCaptured *orders.Money `json:"amount_captured"`
	AmountRefunded orders.Money  `json:"amount_refunded"`
	AmountReceived orders.Money  `json:"amount_received"`
	AmountTotal    orders.Money  `json:"amount_total"`
}

var stripeReaders = map[string]func(stripeEvent, stripeObject) Report{
	"charge.succeeded": stripeCharge, "charge.captured": stripeCharge, "charge.updated": stripeCharge, "charge.refunded": stripeCharge,

	"payment_intent.succeeded":   stripeIntent,
	"checkout.session.completed": stripeCheckout, "checkout.session.async_payment_succeeded": stripeCheckout,

	"refund.failed": stripeRefund, "refund.updated": stripeRefund, "charge.refund.updated": stripeRefund,

	"charge.dispute.created": stripeDispute, "charge.dispute.updated": stripeDispute, "charge.dispute.closed": stripeDispute,
	"charge.dispute.funds_withdrawn": stripeDispute, "charge.dispute.funds_reinstated": stripeDispute,
}

func (c Connection) readStripe(d Delivery) (Report, error) {
	if !c.signedByStripe(d) {
		return Report{}, badSignature(stripeHeader)
	}
	var e stripeEvent
	if err := decode("a Stripe event", d.Body, &e); err != nil {
		return Report{}, err
	}
	read, known := stripeReaders[e.Type]
	if !known {
		return ignore("this type of event says nothing about an order")
	}
	var o stripeObject
	if err := decode("a Stripe event with its whole object", e.Data.Object, &o); err != nil {
		return Report{}, err
	}
	o.Currency = strings.ToUpper(o.Currency)
	r := read(e, o)
	if r.Paid != nil {
		r.Customer, r.Account = o.Customer, id.Account(o.Metadata[c.AccountKey])
	}
	return r, nil
}

// signedByStripe checks a header such as "t=1700000000,v1=HEX,v1=HEX".
func (c Connection) signedByStripe(d Delivery) bool {
	var signedAt string
	var signatures [][]byte
	for part := range strings.SplitSeq(d.Header.Get(stripeHeader), ",") {
		name, value, _ := strings.Cut(part, "=")
		if signature, err := hex.DecodeString(value); name == "v1" && err == nil {
			signatures = append(signatures, signature)
		} else if name == "t" {
			signedAt = value
		}
	}
	seconds, err := strconv.ParseInt(signedAt, 10, 64)
	return err == nil && d.At.Sub(time.Unix(seconds, 0)).Abs() <= stripeTolerance && c.signed(signatures, []byte(signedAt+"."), d.Body)
}

func stripeCharge(e stripeEvent, o stripeObject) Report {
	if !o.Paid || !o.Captured {
		return Report{Ignored: "the charge has not been captured"}
	}
	o.Charge = id.Order(o.ID)
	r, captured, refunded := o.report(), *cmp.Or(o.AmountCaptured, &o.Amount), o.AmountRefunded
	if released := o.Amount - captured; e.APIVersion < stripeBasil && refunded >= released {
		refunded -= released
	}
	r.pay(o.money(captured), o.Currency, e.at().UTC())
	r.Total = &payment.Total{Refunded: o.money(refunded), At: e.at()}
	if e.Type == "charge.succeeded" || e.Type == "charge.captured" {
		r.Total.At = 0 // these come before every refund, whatever their dates say
	}
	return r
}

func stripeIntent(e stripeEvent, o stripeObject) Report {
	r := Report{Order: id.Order(o.ID), Alias: o.LatestCharge}
	if r.Alias == "" && len(o.Charges.Data) > 0 {
		r.Alias = o.Charges.Data[0].ID
	}
	r.pay(o.money(o.AmountReceived), o.Currency, e.at().UTC())
	return r
}

func stripeCheckout(e stripeEvent, o stripeObject) Report {
	if o.PaymentStatus != "paid" || o.PaymentIntent == "" {
		return Report{Ignored: "the session has no payment of its own yet; its charge will report one"}
	}
	r := o.report()
	r.pay(o.money(o.AmountTotal), o.Currency, e.at().UTC())
	return r
}

func stripeRefund(e stripeEvent, o stripeObject) Report {
	if o.Status != "failed" && o.Status != "canceled" {
		return Report{Ignored: "charge.refunded reports the refunds that have not failed"}
	}
	r := o.report()
	r.Refunds = map[string]payment.Refund{o.ID: {Amount: o.money(o.Amount), MadeAt: tick.Of(time.Unix(o.Created, 0)), FailedAt: e.at()}}
	return r
}

func stripeDispute(_ stripeEvent, o stripeObject) Report {
	if strings.HasPrefix(o.Status, "warning_") {
		return Report{Ignored: "an inquiry is not a dispute until it is escalated"}
	}
	r := o.report()
	// Old versions of the API give a dispute no ID.
	r.dispute(cmp.Or(orders.DisputeID(o.ID), orders.DisputeID(r.Order)), o.Status)
	return r
}

// report names the order by the payment intent, or else by the charge.
func (o stripeObject) report() Report {
	if o.PaymentIntent == "" {
		return Report{Order: o.Charge}
	}
	return Report{Order: o.PaymentIntent, Alias: o.Charge}
}

// money converts the few currencies in which Stripe's unit is not ISO 4217's.
func (o stripeObject) money(amount orders.Money) orders.Money {
	switch o.Currency {
	case "ISK", "UGX":
		return amount / 100
	case "MGA":
		return amount * 100
	}
	return amount
}

func (e stripeEvent) at() tick.Time { return tick.Of(time.Unix(e.Created, 0)) }
