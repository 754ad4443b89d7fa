package payments_test

import (
	"crypto/rand"
	"fmt"
	"maps"
	random "math/rand/v2"
	"net/http"
	"sync"
	"testing"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/payments"
)

// stripeEvent gives each event an ID of its own, even a repeat.
func stripeEvent(kind string, at int, fields ...object) []byte {
	o := object{"currency": "usd"}
	for _, more := range fields {
		maps.Copy(o, more)
	}
	return encode(object{"id": "evt_" + rand.Text(), "type": kind, "created": at, "api_version": "2025-03-31.basil", "data": object{"object": o}})
}

// charge is a payment of $100 by the customer cus_N.
func charge(n any) object {
	return object{
		"id": fmt.Sprint("ch_", n), "payment_intent": fmt.Sprint("pi_", n), "customer": fmt.Sprint("cus_", n),
		"paid": true, "captured": true, "amount": 10000, "amount_captured": 10000,
	}
}

func dispute(n any, status string) object {
	return object{"id": "dp_1", "charge": fmt.Sprint("ch_", n), "payment_intent": nil, "status": status}
}

func TestAnyOrderWithRepeatsGivesOneState(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		shuffle := random.New(random.NewPCG(2, 7))
		for n := range 8 {
			account, intent := fmt.Sprint("payer", n), fmt.Sprint("pi_", n)
			w.Create(account)
			send := func(kind string, at int, fields ...object) func() {
				return func() { w.stripe(stripeEvent(kind, at, fields...)) }
			}
			outcome, balance, status := "won", int64(75), "partially_refunded"
			if n%4 >= 2 {
				outcome, balance, status = "lost", 0, "charged_back"
			}
			calls := []func(){
				func() { w.assign(fmt.Sprint("stripe/customers/cus_", n), account).Expect(http.StatusOK) },
				send("checkout.session.completed", 10, object{"payment_intent": intent, "payment_status": "paid", "amount_total": 10000}),
				send("payment_intent.succeeded", 10, object{"id": intent, "amount_received": 10000, "customer": nil}),
				send("charge.succeeded", 10, charge(n)),
				send("charge.refunded", 20, charge(n), object{"amount_refunded": 2500}),
				send("charge.refunded", 30, charge(n), object{"amount_refunded": 6500}),
				send("refund.failed", 40, object{"id": "re_2", "charge": fmt.Sprint("ch_", n), "amount": 4000, "created": 30, "status": "failed"}),
				send("charge.dispute.created", 50, dispute(n, "needs_response")),
				send("charge.dispute.closed", 60, dispute(n, outcome)),
			}
			var together sync.WaitGroup
			for _, i := range shuffle.Perm(2 * len(calls)) {
				if together.Go(calls[i/2]); n%2 == 0 {
					together.Wait()
				}
			}
			together.Wait()
			w.expect(account, balance, intent+" 10000 2500 "+status)
		}
		if left := w.waiting(); len(left) > 0 {
			t.Fatalf("%+v still wait", left)
		}
	})
}

func TestAChargeThatOmitsItsIntentIsStillOneOrder(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		for n, order := range []string{"sir", "sri", "isr", "irs", "rsi", "ris", "crs"} {
			account, intent, chargeID := fmt.Sprint("payer", n), fmt.Sprint("pi_", n), fmt.Sprint("ch_", n)
			w.Create(account)
			w.assign(fmt.Sprint("stripe/customers/cus_", n), account).Expect(http.StatusOK)
			link := []object{{"latest_charge": chargeID}, {"charges": object{"data": []object{{"id": chargeID}}}}}[n%2]
			events := map[rune][]byte{
				's': stripeEvent("charge.succeeded", 30, charge(n)),
				'i': stripeEvent("payment_intent.succeeded", 30, charge(n), link, object{"id": intent, "amount_received": 10000}),
				'r': stripeEvent("charge.refunded", 20, charge(n), object{"payment_intent": nil, "amount_refunded": 2500}),
				'c': stripeEvent("checkout.session.completed", 30, charge(n), object{"payment_status": "paid", "amount_total": 10000}),
			}
			for _, kind := range order + order {
				w.stripe(events[kind])
			}
			const refunded = " 10000 2500 partially_refunded"
			switch order[0] {
			case 'r':
				w.expect(account, 75, chargeID+refunded)
			case 'c': // a session does not name its charge, so both had earned
				w.expect(account, 75, chargeID+" 10000 2500 cancelled", intent+refunded)
			default:
				w.expect(account, 75, intent+refunded)
			}
		}
	})
}

func TestPaymentsOfUnknownCustomersWait(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		const many = 101 // more than a page
		var together sync.WaitGroup
		for n := range many {
			together.Go(func() { w.stripe(stripeEvent("charge.succeeded", 10, charge(n), object{"customer": "cus_new"})) })
		}
		together.Wait()
		if outcome := w.stripe(stripeEvent("charge.succeeded", 10, charge("guest"), object{"customer": nil, "payment_intent": nil})); outcome != "waiting" {
			t.Fatalf("a guest's payment is %s", outcome)
		}
		w.stripe(stripeEvent("charge.succeeded", 10, charge("named"), object{"metadata": object{"onefold_account_id": "later"}}))
		if n := len(w.waiting()); n != many+1 {
			t.Fatalf("%d payments wait, want %d", n, many+1)
		}

		w.assign("stripe/customers/cus_new", "nobody").Refused(http.StatusNotFound, "unknown_account")
		mapping := apitest.Read[payments.Mapping](w.assign("stripe/customers/cus_new", "A").Expect(http.StatusOK))
		if mapping.Released != many || w.Balance("A") != many*100 {
			t.Fatalf("mapping the customer gave %+v and %d points", mapping, w.Balance("A"))
		}
		w.assign("stripe/orders/ch_guest", "B").Expect(http.StatusOK)
		w.assign("stripe/orders/ch_guest", "B").Expect(http.StatusOK)
		w.assign("stripe/orders/ch_guest", "A").Refused(http.StatusConflict, "wrong_state")
		w.expect("B", 100, "ch_guest 10000 0 paid")
		w.Create("later")
		w.Work()
		w.expect("later", 100, "pi_named 10000 0 paid")
	})
}

func TestAnOldIDsPaymentReachesTheRepresentativeAndItsRefundClawsBack(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		w.assign("stripe/customers/cus_1", "A").Expect(http.StatusOK)
		w.Reserve("m", "A", "B")
		w.stripe(stripeEvent("charge.succeeded", 10, charge(1))) // held while the merge runs
		w.stripe(stripeEvent("charge.refunded", 20, charge(1), object{"amount_refunded": 1000}))
		w.Work()
		w.expect("B", 90, "pi_1 10000 1000 partially_refunded")
		w.stripe(stripeEvent("charge.succeeded", 30, charge(2), object{"customer": "cus_1"}))
		w.stripe(stripeEvent("charge.refunded", 40, charge(1), object{"amount_refunded": 10000}))
		w.expect("B", 100, "pi_1 10000 10000 refunded", "pi_2 10000 0 paid")
		w.Undo("m", nil)
		w.expect("A", 100, "pi_1 10000 10000 refunded", "pi_2 10000 0 paid")
		w.expect("B", 0)
	})
}

func TestADisputeWaitsForAnOrderThatTheCompanySendsItself(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		w.stripe(stripeEvent("charge.dispute.closed", 50, dispute(1, "lost"), object{"payment_intent": "pi_1"}))
		w.stripe(stripeEvent("charge.succeeded", 10, charge(1)))
		w.Verify()
		w.Apply("A", "order.paid", object{"order_id": "pi_1", "amount": 10000, "currency": "USD", "points": 7})
		w.expect("A", 0, "pi_1 10000 0 charged_back")
		if left := w.waiting(); len(left) > 0 {
			t.Fatalf("%+v still wait", left)
		}
	})
}

func TestOnlyMoneyThatMovedCounts(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		w.assign("stripe/customers/cus_1", "A").Expect(http.StatusOK)
		for _, body := range [][]byte{
			stripeEvent("charge.succeeded", 10, charge(1), object{"captured": false, "amount_captured": 0}),
			stripeEvent("checkout.session.completed", 10, object{"payment_intent": "pi_1", "payment_status": "unpaid"}),
			stripeEvent("charge.dispute.created", 50, dispute(1, "warning_needs_response")),
			stripeEvent("customer.created", 10, object{"amount": "any shape"}),
		} {
			if outcome := w.stripe(body); outcome != "ignored" {
				t.Errorf("%s is %s", body, outcome)
			}
		}
		partial := charge(1)
		partial["currency"], partial["amount_captured"], partial["amount_refunded"] = "usd", 6000, 4000
		w.stripe(encode(object{"type": "charge.captured", "created": 20, "api_version": "2024-06-20", "data": object{"object": partial}}))
		w.stripe(stripeEvent("charge.succeeded", 10, charge(2), object{"customer": "cus_1", "currency": "isk"}))
		w.expect("A", 60, "pi_1 6000 0 paid", "pi_2 100 0 paid")
	})
}

func TestStripeSignatures(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		body, now := stripeEvent("charge.succeeded", 10, charge(1)), w.Now().Unix()
		for _, header := range []string{
			"", "t=,v1=", stripeSignature("whsec_other", now, body), stripeSignature(secret, now-302, body),
			stripeSignature(secret, now, append([]byte(" "), body...)),
		} {
			if status, _ := w.post("stripe", body, "Stripe-Signature", header); status != http.StatusUnauthorized {
				t.Errorf("the signature %q was answered %d", header, status)
			}
		}
		if status, _ := w.post("other", body); status != http.StatusNotFound || len(w.waiting()) > 0 {
			t.Fatalf("an unknown connection answered %d, and %v wait", status, w.waiting())
		}
		w.accepted(w.post("stripe", body, "Stripe-Signature", "v0=00,v1=00,"+stripeSignature(oldSecret, now-290, body)))
	})
}
