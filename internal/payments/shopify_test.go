package payments_test

import (
	"encoding/base64"
	"net/http"
	"testing"
)

// An odd number above 2^53, which a float would round.
const shopifyOrder, shopifyOrderText = 9007199254740993, "9007199254740993"

func shopifyPaid() object {
	return object{
		"id": shopifyOrder, "currency": "USD", "total_price": "110.00", "customer": object{"id": 9007199254740995},
		"total_price_set": object{"presentment_money": object{"amount": "100.00", "currency_code": "EUR"}},
		"line_items":      []object{{"product_id": 7}, {"product_id": 7}, {"product_id": nil}},
	}
}

func refundTransaction(n int, amount, status string) object {
	return object{"id": n, "order_id": shopifyOrder, "kind": "refund", "status": status, "amount": amount, "currency": "EUR"}
}

func TestShopifyRefundsAreSummedOnceEach(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		refund := func(n int, amount, status string) {
			w.shopify("refunds/create", encode(object{"id": 100 + n, "order_id": shopifyOrder, "transactions": []object{refundTransaction(n, amount, status)}}))
		}
		w.assign("shopify/customers/9007199254740995", "A").Expect(http.StatusOK)
		w.shopify("order_transactions/create", encode(refundTransaction(3, "50.00", "failure")))
		refund(1, "10.00", "success")
		w.shopify("orders/paid", encode(shopifyPaid()))
		refund(2, "19.99", "pending")
		refund(1, "10.00", "success")
		refund(3, "50.00", "pending")
		w.shopify("order_transactions/create", encode(refundTransaction(2, "19.99", "success")))
		w.shopify("disputes/create", encode(object{"id": 1, "order_id": shopifyOrder, "type": "inquiry", "status": "needs_response"}))
		w.expect("A", 70, shopifyOrderText+" 10000 2999 partially_refunded")

		for _, status := range []string{"accepted", "needs_response"} {
			w.shopify("disputes/update", encode(object{"id": 1, "order_id": shopifyOrder, "type": "chargeback", "status": status}))
		}
		w.expect("A", 0, shopifyOrderText+" 10000 2999 charged_back")
	})
}

func TestACancellationRestoresPointsSpentOnAnOrderThatNobodyOwns(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		w.Apply("A", "points.granted", object{"amount": 50})
		w.Apply("A", "points.spent", object{"amount": 20, "order_id": shopifyOrderText})
		w.shopify("orders/cancelled", encode(object{"id": shopifyOrder, "cancelled_at": "2027-03-01T04:00:00-05:00"}))
		w.expect("A", 50, shopifyOrderText+" 0 0 cancelled")
	})
}

func TestShopifyRefusesWhatIsUnsignedOrMalformed(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		post := func(key string, body []byte) int {
			status, _ := w.post("shopify", body, "X-Shopify-Topic", "orders/paid", "X-Shopify-Hmac-Sha256", base64.StdEncoding.EncodeToString(mac(key, body)))
			return status
		}
		order := shopifyPaid()
		if status := post("other", encode(order)); status != http.StatusUnauthorized {
			t.Errorf("a wrong signature was answered %d", status)
		}
		for _, body := range []string{"<order/>", `{"id": 1, "currency": "USD", "total_price": "1.234"}`, `{"currency": "USD", "total_price": "1"}`} {
			if status := post(secret, []byte(body)); status != http.StatusUnprocessableEntity {
				t.Errorf("%s was answered %d", body, status)
			}
		}
		order["test"] = true
		if outcome := w.shopify("orders/paid", encode(order)); outcome != "ignored" || len(w.waiting()) > 0 {
			t.Errorf("a test order is %s, and %v wait", outcome, w.waiting())
		}
	})
}
