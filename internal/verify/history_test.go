package verify_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/rules/event"
	"github.com/onefold/onefold/internal/testdb"
)

type data = apitest.JSON

func TestMain(m *testing.M) { testdb.Main(m) }

// furnish gives an account some of every asset. Its events are named ACCOUNT/WHAT.
func furnish(w *apitest.World, account string) {
	w.Create(account)
	soon, later := w.Now().Add(time.Hour), w.Now().Add(1000*time.Hour)
	order := func(name string) string { return account + "-" + name }
	for _, e := range []struct {
		name, kind string
		data       data
	}{
		{"grant", "points.granted", data{"amount": 100, "expires_at": later}},
		{"fleeting", "points.granted", data{"amount": 7, "expires_at": soon, "wallet": "stamps"}},
		{"pay", "order.paid", data{"order_id": order("kept"), "amount": 1000, "currency": "KRW", "points": 50, "products": []string{"book"}}},
		{"spend", "points.spent", data{"amount": 30}},
		{"refund", "order.refunded", data{"order_id": order("kept"), "refunded_total": 400}},
		{"dispute", "order.disputed", data{"order_id": order("kept"), "dispute_id": "d"}},
		{"spend-on", "points.spent", data{"amount": 5, "order_id": order("dropped")}},
		{"cancel", "order.cancelled", data{"order_id": order("dropped")}},
		{"pay-miles", "order.paid", data{"order_id": order("lost"), "amount": 10, "currency": "KRW", "points": 9, "wallet": "miles"}},
		{"spend-miles", "points.spent", data{"amount": 9, "wallet": "miles"}},
		{"lose", "order.dispute_lost", data{"order_id": order("lost"), "dispute_id": "d"}},
		{"repay", "points.granted", data{"amount": 4, "wallet": "miles"}},
		{"restore", "entitlement.granted", data{"order_id": "elsewhere", "product": "app"}},
		{"coupon", "coupon.granted", data{"code": "FRESH", "expires_at": later}},
		{"welcome", "coupon.granted", data{"code": "WELCOME"}},
		{"redeem", "coupon.redeemed", data{"code": "WELCOME"}},
		{"mute", "sanction.imposed", data{"sanction_id": "mute", "kind": "mute", "until": later}},
		{"warn", "sanction.imposed", data{"sanction_id": "warning", "kind": "warning"}},
		{"lift", "sanction.lifted", data{"sanction_id": "warning"}},
		{"login", "login.added", data{"provider": account + "-id", "subject": "1"}},
	} {
		w.Post(data{"id": account + "/" + e.name, "type": e.kind, "account_id": account, "data": e.data}).Expect(http.StatusOK)
	}
}

// newHistory makes a database in which plain was never merged, source stands merged into target,
// lender's merge into spender was undone with 60 points open, and a fact is held for nobody.
func newHistory(t *testing.T, location string) *apitest.World {
	w := apitest.NewWorld(t, location)
	for _, account := range []string{"plain", "source", "target"} {
		furnish(w, account)
	}
	w.Complete("standing", "source", "target")
	w.Apply("target", "coupon.redeemed", data{"code": "FRESH"})
	w.Apply("target", "sanction.imposed", data{"sanction_id": "shared", "kind": "ban"})

	w.Create("lender", "spender")
	w.Apply("lender", "points.granted", data{"amount": 100})
	w.Complete("undone", "lender", "spender")
	w.Apply("spender", "points.spent", data{"amount": 60})
	w.Undo("undone", nil)

	w.Ledger.BringIn(t.Context(), []*event.Event{
		{ID: "old debt", Type: event.OpeningDebt, Account: "loaded", Data: &event.PastDebt{Amount: 8, Wallet: "points"}},
		{ID: "old coupon", Type: event.OpeningCouponUse, Account: "loaded", Data: &event.PastCouponUse{Code: "OLD"}},
	})

	w.Post(data{"id": "waiting", "type": "points.granted", "account_id": "nobody", "data": data{"amount": 1}}).Expect(http.StatusAccepted)
	w.Pass(2 * time.Hour)
	w.Work()
	return w
}
