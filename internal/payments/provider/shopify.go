package provider

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strconv"
	"time"

	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/orders"
	"github.com/onefold/onefold/internal/rules/payment"
	"github.com/onefold/onefold/internal/rules/tick"
)

const shopifyHeader = "X-Shopify-Hmac-SHA256"

// A shopifyID is too large for a float. Zero is null.
type shopifyID uint64

func (n shopifyID) String() string {
	if n == 0 {
		return ""
	}
	return strconv.FormatUint(uint64(n), 10)
}

type shopifyOrder struct {
	ID          shopifyID  `json:"id"`
	Test        bool       `json:"test"`
	ProcessedAt time.Time  `json:"processed_at"`
	CancelledAt *time.Time `json:"cancelled_at"`
	Currency    string     `json:"currency"`
	Total       string     `json:"total_price"`
	Totals      struct {
		Presentment struct {
			Amount   string `json:"amount"`
			Currency string `json:"currency_code"`
		} `json:"presentment_money"`
	} `json:"total_price_set"`
	Customer struct {
		ID shopifyID `json:"id"`
	} `json:"customer"`
	Lines []struct {
		Product shopifyID `json:"product_id"`
	} `json:"line_items"`
}

// A shopifyPart has the fields that matter of a refund, a transaction or a dispute.
type shopifyPart struct {
	ID           shopifyID     `json:"id"`
	Order        shopifyID     `json:"order_id"`
	Type         string        `json:"type"`
	Kind         string        `json:"kind"`
	Status       string        `json:"status"`
	Amount       string        `json:"amount"`
	Currency     string        `json:"currency"`
	Transactions []shopifyPart `json:"transactions"`
}

func (c Connection) readShopify(d Delivery) (Report, error) {
	signature, err := base64.StdEncoding.DecodeString(d.Header.Get(shopifyHeader))
	if err != nil || !c.signed([][]byte{signature}, d.Body) {
		return Report{}, badSignature(shopifyHeader)
	}
	switch topic := d.Header.Get("X-Shopify-Topic"); topic {
	case "orders/paid", "orders/cancelled":
		var order shopifyOrder
		if err := decode("a Shopify order", d.Body, &order); err != nil {
			return Report{}, err
		}
		if order.Test && !c.TestOrders {
			return ignore("it is a test order, and the connection was added without --test-orders")
		}
		if topic == "orders/cancelled" {
			// The topic is not signed, so the body must say so too.
			return Report{Order: id.Order(order.ID.String()), Reports: payment.Reports{Cancelled: order.CancelledAt != nil}}, nil
		}
		return order.report()
	case "refunds/create", "order_transactions/create", "disputes/create", "disputes/update":
		var part shopifyPart
		if err := decode("what Shopify sends as "+topic, d.Body, &part); err != nil {
			return Report{}, err
		}
		return part.report(d.At)
	}
	return ignore("this topic says nothing about an order")
}

// report gives the amount in the customer's currency, which is the one that refunds are in.
func (o shopifyOrder) report() (Report, error) {
	currency := cmp.Or(o.Totals.Presentment.Currency, o.Currency)
	amount, err := payment.ParseMoney("total_price", cmp.Or(o.Totals.Presentment.Amount, o.Total), currency)
	r := Report{Order: id.Order(o.ID.String()), Customer: o.Customer.ID.String()}
	r.pay(amount, currency, o.ProcessedAt)
	for _, line := range o.Lines {
		if product := orders.Product(line.Product.String()); product != "" && !slices.Contains(r.Paid.Products, product) {
			r.Paid.Products = append(r.Paid.Products, product)
		}
	}
	return r, err
}

// report counts refunds by their transactions, each of which may be reported again when it fails.
func (p shopifyPart) report(now time.Time) (Report, error) {
	r := Report{Order: id.Order(p.Order.String()), Reports: payment.Reports{Refunds: map[string]payment.Refund{}}}
	switch {
	case r.Order == "":
		return ignore("it names no order")
	case p.Type == "inquiry":
		return ignore("an inquiry is not a dispute until it is escalated")
	case p.Status != "" && p.Kind == "": // the topic is not signed, so a dispute is known by its fields
		r.dispute(orders.DisputeID(p.ID.String()), p.Status)
		return r, nil
	}
	for _, transaction := range append(p.Transactions, p) {
		if transaction.Kind != "refund" {
			continue
		}
		amount, err := payment.ParseMoney("a transaction's amount", transaction.Amount, transaction.Currency)
		if err != nil {
			return Report{}, err
		}
		refund := payment.Refund{Amount: amount}
		if transaction.Status == "failure" || transaction.Status == "error" {
			refund.FailedAt = tick.Of(now)
		}
		r.Refunds[transaction.ID.String()] = refund
	}
	if len(r.Refunds) == 0 {
		return ignore("it returns no money")
	}
	return r, nil
}
