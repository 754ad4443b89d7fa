package api_test

import (
	"net/http"
	"testing"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/ledger"
)

func TestCollectingALaterMergeSparesTheVictim(t *testing.T) {
	each(t, func(w world) {
		w.grant("C", 95)
		w.Complete("takeover", "A", "B")
		w.Complete("later", "B", "C")
		w.Apply("A", "points.spent", JSON{"amount": 95})
		w.Undo("takeover", JSON{"victim": "A"})
		w.Correct("later", "reconcile", JSON{"resolution": "collect"}).Expect(http.StatusOK)
		equal(w, "balances", [3]int64{w.Balance("A"), w.Balance("B"), w.Balance("C")}, [3]int64{0, -95, 95})
	})
}

func TestAReversedRefundSparesTheVictim(t *testing.T) {
	each(t, func(w world) {
		refund := func(total int) {
			e := apitest.Event("B", "order.refunded", JSON{"order_id": "o", "refunded_total": total})
			e["occurred_at"] = w.Now()
			w.Post(e).Expect(http.StatusOK)
		}
		w.grant("A", 100)
		w.grant("B", 50)
		w.Apply("B", "order.paid", JSON{"order_id": "o", "amount": 10, "currency": "KRW"})
		w.Complete("takeover", "A", "B")
		w.Apply("A", "points.spent", JSON{"amount": 18, "order_id": "o"})
		refund(10)
		refund(0)
		w.Undo("takeover", JSON{"victim": "A"})
		equal(w, "balances after the undo", [2]int64{w.Balance("A"), w.Balance("B")}, [2]int64{100, 32})
		refund(10)
		refund(0)
		equal(w, "balances after another reversal", [2]int64{w.Balance("A"), w.Balance("B")}, [2]int64{100, 32})
	})
}

func TestAnotherAccountsLiftDoesNotEndASanction(t *testing.T) {
	each(t, func(w world) {
		w.Apply("A", "sanction.imposed", JSON{"sanction_id": "1", "kind": "ban"})
		w.Apply("B", "sanction.lifted", JSON{"sanction_id": "1"})
		w.Complete("m", "A", "B")
		equal(w, "the ban is in force", apitest.All[ledger.Sanction](w.Client, "/v1/accounts/B/sanctions", 2)[0].Active, true)
	})
}
