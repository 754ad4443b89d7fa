package api_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/ledger"
)

const day = 24 * time.Hour

func (w world) grantFor(account string, amount int, life time.Duration) {
	w.t.Helper()
	w.Apply(account, "points.granted", JSON{"amount": amount, "expires_at": w.Now().Add(life)})
}

func (w world) payFor(account, order string, points int, life time.Duration) {
	w.t.Helper()
	paid := payment(order, 1000, points)
	paid["points_expire_at"] = w.Now().Add(life)
	w.Apply(account, "order.paid", paid)
}

func TestSpendingTakesWhatExpiresFirstAndExpiredPointsNeverCount(t *testing.T) {
	each(t, func(w world) {
		w.grant("A", 100)
		w.grantFor("A", 20, 2*day)
		w.grantFor("A", 10, day)
		w.spend("A", 15, "o")
		w.lots("A", "100/100", "15/20", "0/10")

		w.Pass(2 * day)
		equal(w, "the balance before the sweep", w.Balance("A"), 100)
		w.Send("A", "points.spent", JSON{"amount": 101}).Refused(http.StatusUnprocessableEntity, "insufficient_points")
		w.Work()
		w.entries("A", "grant 100", "grant 20", "grant 10", "spend -15", "expire -15")
		w.Apply("A", "order.cancelled", JSON{"order_id": "o"})
		w.balances(100) // restored points keep their old expiry
	})
}

func TestAClawbackIsOffsetByExpiryThenTakesItsLotThenOthersThenIsDebt(t *testing.T) {
	each(t, func(w world) {
		w.payFor("A", "o", 100, day)
		w.spend("A", 70, "")
		w.grant("A", 50)
		w.Pass(day)
		w.refund("A", "o", 300)
		w.balances(50) // 30 expired unspent
		w.refund("A", "o", 1000)
		w.balances(-20)
		w.grant("A", 25)
		w.lots("A", "0/100", "0/50", "5/25")

		w.refund("A", "o", 0)
		w.lots("A", "0/100", "50/50", "25/25")
		w.balances(75)
	})
}

func TestSpentPointsComeBackOnceAndLeaveAgainIfTheRefundIsReversed(t *testing.T) {
	each(t, func(w world) {
		w.grant("A", 100)
		w.spend("A", 60, "o")
		w.orders("A")
		w.Apply("B", "order.paid", payment("o", 1000, 0))
		w.refund("B", "o", 999)
		w.balances(40, 0)
		w.refund("B", "o", 1000)
		w.refund("B", "o", 1000)
		w.balances(100, 0)
		w.spend("A", 90, "")
		w.refund("B", "o", 0)
		w.balances(-50, 0)
		w.Apply("B", "order.cancelled", JSON{"order_id": "o"})
		w.spend("A", 10, "o")
		w.balances(10, 0)
	})
}

func TestAnOrderDependsOnItsFactsAndNotOnTheirOrder(t *testing.T) {
	each(t, func(w world) {
		earlier, later := w.Now(), w.Now()
		for i, account := range []string{"A", "B"} {
			order := "o" + account
			refund := func(total int, at time.Time) JSON {
				e := apitest.Event("C", "order.refunded", JSON{"order_id": order, "refunded_total": total})
				e["occurred_at"] = at
				return e
			}
			facts := []JSON{
				apitest.Event(account, "order.paid", payment(order, 3, 100, "film")),
				apitest.Event("C", "order.disputed", JSON{"order_id": order, "dispute_id": "d"}),
				refund(3, earlier), refund(1, later), refund(0, later),
				apitest.Event("C", "order.dispute_won", JSON{"order_id": order, "dispute_id": "d"}),
			}
			for n := range facts {
				w.Post(facts[[]int{n, len(facts) - 1 - n}[i]]).Expect(http.StatusOK)
			}
			w.orders(account, order+" partially_refunded")
			w.entitlements(account, order+" film active")
		}
		w.balances(66, 66, 0)
		w.orders("C")

		w.Apply("A", "order.disputed", JSON{"order_id": "oA", "dispute_id": "again"})
		w.entitlements("A", "oA film suspended")
		w.Apply("A", "order.dispute_lost", JSON{"order_id": "oA", "dispute_id": "again"})
		w.orders("A", "oA charged_back")
		w.entitlements("A", "oA film revoked")
		w.balances(0)
	})
}

func TestWalletsNeverMix(t *testing.T) {
	each(t, func(w world) {
		w.Apply("A", "points.granted", JSON{"amount": 30, "wallet": "miles"})
		w.grant("B", 500)
		w.Complete("m", "A", "B")
		w.Send("B", "points.spent", JSON{"amount": 31, "wallet": "miles"}).Refused(http.StatusUnprocessableEntity, "insufficient_points")
		w.Apply("B", "points.spent", JSON{"amount": 10, "wallet": "miles"})
		w.Undo("m", nil)
		w.ended("m", "needs_reconciliation", "B owes A 10 points, open")
		w.balances(0, 500)
		equal(w, "A's miles", apitest.Get[ledger.Balance](w.Client, "/v1/accounts/A/points?wallet=miles").Balance, 20)
	})
}

func TestAnUndoPostsEachWalletsDebtToThatWallet(t *testing.T) {
	each(t, func(w world) {
		for _, wallet := range []string{"points", "miles"} {
			w.Apply("B", "points.granted", JSON{"amount": 50, "wallet": wallet})
			w.Apply("A", "order.paid", JSON{"order_id": wallet, "amount": 1, "currency": "KRW", "points": 10, "wallet": wallet})
			w.Apply("A", "points.spent", JSON{"amount": 10, "wallet": wallet})
			w.refund("A", wallet, 1)
		}
		w.Complete("m", "A", "B")
		w.Undo("m", nil)
		w.balances(-10, 50)
	})
}

func TestAmountsCannotOverflow(t *testing.T) {
	each(t, func(w world) {
		const most = 1_000_000_000_000_000
		w.Apply("A", "order.paid", payment("o", most, most))
		w.refund("A", "o", 1)
		w.balances(most - 1)
		for range 8 {
			w.grant("A", most)
		}
		w.Send("A", "points.granted", JSON{"amount": 1}).Refused(http.StatusUnprocessableEntity, "invalid_request")
		w.Send("B", "points.granted", JSON{"amount": most + 1}).Refused(http.StatusUnprocessableEntity, "invalid_request")
		w.balances(9*most-1, 0)
	})
}
