package api_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/api"
	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/ledger"
)

// Large batches overlap, each on the accounts as the one before leaves them. Some repeat another's events.
func TestBatchesSideBySideCountEachEventOnce(t *testing.T) {
	each(t, func(w world) {
		const batches, size = 6, 150
		var sending sync.WaitGroup
		for batch := range batches + 2 {
			events := make([]JSON, size)
			for i := range events {
				events[i] = JSON{"id": fmt.Sprint(batch%batches, "/", i), "type": "points.granted", "account_id": "AB"[i%2 : i%2+1], "data": JSON{"amount": 1}}
			}
			sending.Go(func() { w.Call(http.MethodPost, "/v1/events/batch", JSON{"events": events}).Expect(http.StatusOK) })
		}
		sending.Wait()
		w.balances(batches*size/2, batches*size/2)
	})
}

func TestALookUpInAGroupSeesEveryEarlierCommit(t *testing.T) {
	each(t, func(w world) {
		var readers sync.WaitGroup
		for _, account := range []string{"A", "B", "C"} {
			readers.Go(func() {
				for round := range 10 {
					w.Call(http.MethodPost, apitest.AccountPath(account)+[]string{"/freeze", "/unfreeze"}[round%2], JSON{"reason": "a test"}).Expect(http.StatusOK)
					if got := w.Account(account); string(got.ID) != account || got.Frozen != (round%2 == 0) {
						w.t.Errorf("in round %d, %s is %+v", round, account, got)
					}
					w.Call(http.MethodGet, "/v1/accounts/nobody", nil).Refused(http.StatusNotFound, "unknown_account")
				}
			})
		}
		readers.Wait()
	})
}

func TestAResendChangesNothingAndAnotherEventUnderItsIDConflicts(t *testing.T) {
	each(t, func(w world) {
		send := func(account, data string) apitest.Response {
			return w.Call(http.MethodPost, "/v1/events", fmt.Sprintf(`{"id":"e","type":"points.granted","account_id":%q,"data":%s}`, account, data))
		}
		send("A", `{"amount":5,"expires_at":"2030-01-01T09:00:00+09:00"}`).Expect(http.StatusOK)
		resent := send("A", `{ "wallet": "points", "expires_at": "2030-01-01T00:00:00Z", "amount": 5 }`).Expect(http.StatusOK)
		equal(w, "replayed", apitest.Read[ledger.Receipt](resent).Replayed, true)
		send("A", `{"amount":5}`).Refused(http.StatusConflict, "event_conflict")
		send("B", `{"amount":5,"expires_at":"2030-01-01T00:00:00Z"}`).Refused(http.StatusConflict, "event_conflict")
		w.balances(5, 0)
	})
}

func TestARefusedDecisionStaysRefused(t *testing.T) {
	each(t, func(w world) {
		spend := apitest.Event("A", "points.spent", JSON{"amount": 5})
		w.Post(spend).Refused(http.StatusUnprocessableEntity, "insufficient_points")
		w.grant("A", 10)
		w.Post(spend).Refused(http.StatusUnprocessableEntity, "insufficient_points")
		equal(w, "its status", apitest.Get[ledger.Receipt](w.Client, fmt.Sprint("/v1/events/", spend["id"])).Status, "refused")
		w.balances(10)
	})
}

func TestUnrecordedRefusalsCanBeSentAgain(t *testing.T) {
	each(t, func(w world) {
		w.grant("A", 10)
		w.Send("nobody", "points.spent", JSON{"amount": 1}).Refused(http.StatusNotFound, "unknown_account")
		w.Reserve("m", "A", "B")
		spend := apitest.Event("A", "points.spent", JSON{"amount": 3})
		equal(w, "Retry-After", w.Post(spend).Refused(http.StatusConflict, "account_busy").Header.Get("Retry-After"), "1")
		w.Work()

		spend["generation"] = 1
		stale := apitest.Read[api.Problem](w.Post(spend).Refused(http.StatusConflict, "stale_generation"))
		equal(w, "the representative", stale.Representative, "B")
		spend["generation"] = stale.Generation
		w.Post(spend).Expect(http.StatusOK)
		spend["generation"] = 1
		w.Post(spend).Expect(http.StatusOK) // only a new event's generation counts
		w.balances(7, 7)
	})
}

func TestFactsWaitForTheirAccountInOrderOfArrival(t *testing.T) {
	each(t, func(w world) {
		for _, amount := range []int{1, 2, 3} {
			w.Send("D", "order.paid", payment("o", 100, amount)).Expect(http.StatusAccepted)
		}
		w.Call(http.MethodGet, "/v1/accounts/D", nil).Refused(http.StatusNotFound, "unknown_account")
		expectList(w, "/v1/events?status=held", func(h ledger.HeldFact) string { return string(h.Reason) },
			[]string{"unknown_account", "unknown_account", "unknown_account"})
		w.Create("D")
		w.entries("D", "grant 1")
		expectList(w, "/v1/events?status=held", func(h ledger.HeldFact) string { return string(h.ID) }, nil)
	})
}

func TestALongBacklogGoesBeforeNewerEvents(t *testing.T) {
	each(t, func(w world) {
		w.Reserve("m", "A", "B")
		for range 3 {
			var events []JSON
			for range 800 {
				events = append(events, apitest.Event("A", "points.granted", JSON{"amount": 1}))
			}
			w.Call(http.MethodPost, "/v1/events/batch", JSON{"events": events}).Expect(http.StatusOK)
		}
		w.Correct("m", "undo", nil).Expect(http.StatusAccepted)
		w.Send("A", "points.granted", JSON{"amount": 7}).Expect(http.StatusAccepted)
		w.Work()
		lots := apitest.All[ledger.Lot](w.Client, "/v1/accounts/A/points/lots", 1000)
		equal(w, "the lots", len(lots), 2401)
		equal(w, "the last lot", lots[2400].Amount, 7)
	})
}

func TestAFactWaitsForEveryAccountThatItReaches(t *testing.T) {
	each(t, func(w world) {
		w.grant("A", 50)
		w.spend("A", 50, "o")
		w.Apply("C", "order.paid", payment("o", 100, 10))
		w.Reserve("m", "A", "B")
		w.Send("C", "order.cancelled", JSON{"order_id": "o"}).Expect(http.StatusAccepted)
		w.grant("C", 1)
		w.Work()
		w.balances(50, 50, 1)
	})
}

func TestABatchAnswersEachEventAsIfAlone(t *testing.T) {
	each(t, func(w world) {
		grant := `{"id":"g","type":"points.granted","account_id":"A","data":{"amount":10}}`
		results := apitest.Read[struct {
			Results []JSON `json:"results"`
		}](w.Call(http.MethodPost, "/v1/events/batch", `{"events":[`+strings.Join([]string{
			grant,
			`{"id":"s1","type":"points.spent","account_id":"A","data":{"amount":8}}`,
			`{"id":"s2","type":"points.spent","account_id":"A","data":{"amount":8}}`,
			`{"id":"x","type":"points.granted","account_id":"A","data":{"amount":1,"amount":2}}`,
			grant,
			`{"id":"h","type":"points.granted","account_id":"nobody","data":{"amount":1}}`,
		}, ",")+`]}`).Expect(http.StatusOK)).Results
		var got []string
		for _, r := range results {
			got = append(got, fmt.Sprint(r["status"], " ", r["code"], " ", r["replayed"]))
		}
		equal(w, "the results", strings.Join(got, "; "),
			"applied <nil> false; applied <nil> false; 422 insufficient_points <nil>; 422 invalid_request <nil>; applied <nil> true; held <nil> false")
		w.balances(2)
	})
}

func TestOldIDsRetireButSanctionsAndKnownOrdersStillApply(t *testing.T) {
	const retention = 24 * time.Hour
	each(t, func(w world) {
		w.Apply("A", "order.paid", payment("o", 100, 10))
		w.Complete("m", "A", "B")
		w.Pass(retention)
		w.Call(http.MethodGet, "/v1/accounts/A", nil).Refused(http.StatusGone, "retired_account")
		w.Send("A", "points.spent", JSON{"amount": 1}).Refused(http.StatusGone, "retired_account")
		w.refund("A", "o", 50)
		w.Apply("A", "sanction.imposed", JSON{"sanction_id": "s", "kind": "mute"})
		w.sanctions("B", "s true")

		retried, rerouted := apitest.Event("A", "points.granted", JSON{"amount": 100}), apitest.Event("A", "points.granted", JSON{"amount": 7})
		for _, e := range []JSON{retried, rerouted} {
			equal(w, "the reason", apitest.Read[ledger.Receipt](w.Post(e).Expect(http.StatusAccepted)).Reason, "retired_account")
		}
		w.Work()
		equal(w, "B's balance", w.Balance("B"), 5)
		equal(w, "the parked facts", len(apitest.All[ledger.HeldFact](w.Client, "/v1/parked", 1)), 2)
		for range 2 {
			w.Call(http.MethodPost, fmt.Sprint("/v1/events/", retried["id"], "/retry"), JSON{"reason": "a late coupon"}).Expect(http.StatusOK)
			w.Call(http.MethodPost, fmt.Sprint("/v1/events/", rerouted["id"], "/reroute"), JSON{"account_id": "C", "reason": "the ID was reused"}).Expect(http.StatusOK)
		}
		equal(w, "B's balance", w.Balance("B"), 105)
		equal(w, "where the resend says it went", apitest.Read[ledger.Receipt](w.Post(rerouted).Expect(http.StatusOK)).AppliedTo, "C")
		w.entries("C", "grant 7")
	}, func(c *ledger.Config) { c.Retention = retention })
}
