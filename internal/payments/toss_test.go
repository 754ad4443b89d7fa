package payments_test

import (
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"github.com/onefold/onefold/internal/payments/provider"
	"github.com/onefold/onefold/internal/rules/payment"
)

func TestOnlyWhatTossItselfSaysCounts(t *testing.T) {
	eachWorld(t, func(t *testing.T, w world) {
		var state atomic.Pointer[object]
		toss := httptest.NewServer(http.HandlerFunc(func(answer http.ResponseWriter, r *http.Request) {
			switch key, password, _ := r.BasicAuth(); {
			case key != secret || password != "":
				answer.WriteHeader(http.StatusUnauthorized)
			case r.URL.Path != "/v1/payments/key1" && r.URL.Path != "/v1/payments/orders/order1":
				answer.WriteHeader(http.StatusNotFound)
			case state.Load() == nil:
				answer.WriteHeader(http.StatusInternalServerError)
			default:
				_, _ = answer.Write(encode(state.Load()))
			}
		}))
		defer toss.Close()
		w.connect(provider.Connection{Provider: payment.Toss, Secrets: []string{secret}, APIURL: toss.URL})
		w.assign("toss/orders/order1", "A").Expect(http.StatusOK)
		claim := func(key string) []byte {
			return encode(object{"eventType": "PAYMENT_STATUS_CHANGED", "data": object{"paymentKey": key, "orderId": "order1", "status": "DONE", "totalAmount": 9e6}})
		}
		for key, want := range map[string]int{"key1": http.StatusServiceUnavailable, "madeUp": http.StatusNotFound, "../key1": http.StatusUnprocessableEntity} {
			if status, _ := w.post("toss", claim(key)); status != want {
				t.Errorf("the key %s was answered %d, want %d", key, status, want)
			}
		}
		report := func(status string, balance int, approvedAt any, body []byte) {
			state.Store(&object{"orderId": "order1", "status": status, "currency": "KRW", "totalAmount": 30000, "balanceAmount": balance, "approvedAt": approvedAt})
			w.accepted(w.post("toss", body))
		}
		const approved = "2027-03-01T18:00:00+09:00"
		deposit := encode(object{"orderId": "order1", "status": "DONE", "secret": "ps_1"})

		report("WAITING_FOR_DEPOSIT", 30000, nil, claim("key1"))
		w.expect("A", 0)
		report("DONE", 30000, approved, deposit)
		w.expect("A", 300, "order1 30000 0 paid")
		report("WAITING_FOR_DEPOSIT", 30000, nil, deposit)
		w.expect("A", 0, "order1 30000 30000 refunded")
		report("DONE", 30000, approved, claim("key1"))
		w.expect("A", 300, "order1 30000 0 paid")
		report("PARTIAL_CANCELED", 20000, approved, claim("key1"))
		w.expect("A", 200, "order1 30000 10000 partially_refunded")
		report("CANCELED", 0, approved, claim("key1"))
		w.expect("A", 0, "order1 30000 30000 refunded")
	})
}
