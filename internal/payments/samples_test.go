package payments_test

import (
	"net/http"
	"os"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/onefold/onefold/internal/payments/provider"
	"github.com/onefold/onefold/internal/publicdata"
	"github.com/onefold/onefold/internal/rules/payment"
)

func TestPublishedSamples(t *testing.T) {
	publicdata.Path(t, "webhooks")
	eachWorld(t, func(t *testing.T, w world) {
		sample := func(name string) []byte {
			text, err := os.ReadFile(publicdata.Path(t, "webhooks/"+name+".json"))
			if err != nil {
				t.Fatal(err)
			}
			return text
		}
		w.assign("stripe/customers/cus_00000000000000", "A").Expect(http.StatusOK)
		w.assign("stripe/orders/pi_000000000000000000000000", "A").Expect(http.StatusOK)
		for _, name := range []string{
			"charge.dispute.created", "charge.dispute.closed", "charge.refund.updated", "payment_intent.succeeded", "charge.succeeded",
			"charge.refunded", "checkout.session.completed.payment_mode",
		} {
			w.stripe(sample("stripe/" + name))
		}
		w.expect("A", 269, "pi_00000000000000 25000 0 paid", "pi_000000000000000000000000 2000 100 partially_refunded")

		w.connect(provider.Connection{Provider: payment.Shopify, Secrets: []string{secret}, TestOrders: true})
		w.assign("shopify/customers/115310627314723950", "B").Expect(http.StatusOK)
		for _, name := range []string{"disputes.create", "refunds.create", "orders.paid"} {
			var delivery struct {
				Topic string         `json:"topic"`
				Body  jsontext.Value `json:"body"`
			}
			if err := json.Unmarshal(sample("shopify/"+name), &delivery); err != nil {
				t.Fatal(err)
			}
			w.shopify(delivery.Topic, delivery.Body)
		}
		w.expect("B", 388, "820982911946154500 38800 0 disputed")
	})
}
