package loading_test

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/loading"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/testdb"
)

func TestMain(m *testing.M) { testdb.Main(m) }

type JSON = apitest.JSON

type world struct {
	*apitest.World
	t *testing.T
}

func each(t *testing.T, test func(w world)) {
	t.Parallel()
	testdb.Each(t, func(t *testing.T, location string) { test(world{apitest.NewWorld(t, location), t}) })
}

func (w world) try(text string) (loading.Totals, error) {
	path := filepath.Join(w.t.TempDir(), "holdings")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		w.t.Fatal(err)
	}
	quiet := func(string, int64) func(int) { return func(int) {} }
	return loading.Load(w.t.Context(), w.Ledger, access.CommandLine, loading.File{Path: path, Zone: time.UTC, Progress: quiet})
}

func (w world) load(text string) loading.Totals {
	w.t.Helper()
	totals, err := w.try(text)
	if err != nil {
		w.t.Fatal(err)
	}
	return totals
}

func (w world) expect(what string, got, want any) {
	w.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		w.t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func (w world) refund(order string, total int) {
	event := apitest.Event("A", "order.refunded", JSON{"order_id": order, "refunded_total": total})
	event["occurred_at"] = w.Now()
	w.Post(event).Expect(http.StatusOK)
}

const holdings = `{"type":"lot","account_id":"A","order_id":"o","amount":100,"remaining":60}
{"type":"order","account_id":"A","order_id":"o","amount":1000,"currency":"KRW","refunded":250}
{"type":"lot","account_id":"A","id":"gift","amount":50}
{"type":"lot","account_id":"A","id":"dead","amount":9,"remaining":4,"expires_at":"2020-01-01T00:00:00Z"}
{"type":"debt","account_id":"B","amount":30}
{"type":"entitlement","account_id":"A","order_id":"o","product":"film"}
{"type":"coupon","account_id":"A","code":"OLD","status":"used"}
{"type":"coupon","account_id":"A","code":"NEW"}
{"type":"sanction","account_id":"B","id":"s","kind":"ban"}
{"type":"login","account_id":"B","provider":"kakao","subject":"42"}
{"type":"account","account_id":"C"}
`

func TestALoadBringsInEveryAssetOnceHoweverOftenItRuns(t *testing.T) {
	each(t, func(w world) {
		first, again := w.load(holdings), w.load(holdings)
		w.expect("the first run's lots", *first.Rows["lot"], loading.RowCounts{Read: 3, New: 3})
		w.expect("the second run's lots", *again.Rows["lot"], loading.RowCounts{Read: 3, Before: 3})
		w.expect("new accounts", []int{first.NewAccounts, again.NewAccounts}, []int{3, 0})
		sums := again.Wallets["points"]
		w.expect("the sums", []string{sums.Granted.String(), sums.Remaining.String(), sums.Debt.String()}, []int{159, 114, 30})

		w.expect("the balances", []int64{w.Balance("A"), w.Balance("B"), w.Balance("C")}, []int{110, -30, 0})
		w.expect("the orders", apitest.All[ledger.Order](w.Client, "/v1/accounts/A/orders", 9), "[{o A 1000 KRW 250 partially_refunded}]")
		w.expect("the entitlements", apitest.All[ledger.Entitlement](w.Client, "/v1/accounts/A/entitlements", 9), "[{o film active}]")
		w.expect("the logins", apitest.All[ledger.Login](w.Client, "/v1/accounts/B/logins", 9), "[{kakao 42 active}]")
		w.Apply("A", "coupon.granted", JSON{"code": "OLD"})
		w.Send("A", "coupon.redeemed", JSON{"code": "OLD"}).Refused(http.StatusUnprocessableEntity, "coupon_unavailable")
		w.Apply("A", "coupon.redeemed", JSON{"code": "NEW"})
		w.Send("B", "points.spent", JSON{"amount": 1}).Refused(http.StatusUnprocessableEntity, "sanctioned")
	})
}

func TestLaterFactsChangeOnlyWhatTheyAdd(t *testing.T) {
	each(t, func(w world) {
		w.load(holdings)
		w.Apply("A", "order.paid", JSON{"order_id": "o", "amount": 1000, "currency": "KRW", "points": 100})
		for _, step := range []struct{ refunded, balance int }{{250, 110}, {500, 85}, {1000, 35}, {0, 135}} {
			w.refund("o", step.refunded)
			w.expect(fmt.Sprint("the balance with ", step.refunded, " refunded"), w.Balance("A"), step.balance)
		}
	})
}

func TestFactsThatCameBeforeTheLoadCountOnce(t *testing.T) {
	each(t, func(w world) {
		w.Create("A")
		w.Apply("A", "order.paid", JSON{"order_id": "paid", "amount": 10, "currency": "KRW", "points": 7})
		w.refund("refunded", 5)
		w.load("type,account_id,order_id,amount,currency\norder,A,paid,10,KRW\norder,A,refunded,10,KRW\n")
		totals := w.load("type,account_id,order_id,amount\nlot,A,paid,7\nlot,A,refunded,100\n")
		w.expect("lots left out", totals.AlreadyEarned, 1)
		w.expect("the balance", w.Balance("A"), 57)
	})
}

func TestALoadWaitsForAMergeAndSurvivesItsUndo(t *testing.T) {
	each(t, func(w world) {
		w.Create("A", "B")
		w.Reserve("m", "A", "B")
		w.expect("the held lots", w.load(holdings).Rows["lot"].Held, 3)
		w.Work()
		w.expect("the joint balance", w.Balance("B"), 80)
		w.Undo("m", nil)
		w.expect("the balances", []int64{w.Balance("A"), w.Balance("B")}, []int{110, -30})
	})
}

func TestALoadThatWasCutShortResumes(t *testing.T) {
	each(t, func(w world) {
		var file strings.Builder
		file.WriteString("type,account_id,id,amount\n")
		for n := range 2500 {
			fmt.Fprintf(&file, "lot,A,%d,2\n", n)
		}
		commits := 0
		w.Ledger.DB.AroundCommit = func(commit func() error) error {
			if commits++; commits > 3 { // the audit record, the account, and one page
				return errors.New("the power went")
			}
			return commit()
		}
		_, err := w.try(file.String())
		w.Ledger.DB.AroundCommit = nil
		w.expect("the first run failed", err != nil, true)
		w.expect("the second run", *w.load(file.String()).Rows["lot"], loading.RowCounts{Read: 2500, New: 1500, Before: 1000})
		w.expect("the balance", w.Balance("A"), 5000)
	})
}

func TestABadRowIsReportedByLineBeforeAnythingIsWritten(t *testing.T) {
	each(t, func(w world) {
		w.load(holdings)
		w.Apply("A", "order.paid", JSON{"order_id": "live", "amount": 100, "currency": "KRW"})
		for row, cause := range map[string]string{
			`{"type":"lot","account_id":"N","id":"2","amount":5,"remaining":6}`:                "remaining",
			`{"type":"lot","account_id":"N","id":"2","amount":"5.5"}`:                          "whole number",
			`{"type":"lot","account_id":"N","id":"2","amount":5,"expires_at":"soon"}`:          "not a time",
			`{"type":"lot","account_id":"N","id":"2","amount":5,"expire_at":"2030-01-01"}`:     "expire_at",
			`{"type":"lot","account_id":"N","id":"2","amount":5,"until":"2030-01-01"}`:         "no use",
			`{"type":"lot","account_id":"N","amount":5}`:                                       "needs an id",
			`{"type":"lot","account_id":"N","id":"1","amount":5}`:                              "line 1 too",
			`{"type":"lot","account_id":"N","order_id":"unknown","amount":5}`:                  "not an order",
			`{"type":"lot","account_id":"A","id":"gift","amount":51}`:                          "other values",
			`{"type":"order","account_id":"N","order_id":"p","currency":"KRW"}`:                "amount",
			`{"type":"order","account_id":"N","order_id":"o","amount":1000,"currency":"KRW"}`:  "other values",
			`{"type":"login","account_id":"N","provider":"kakao","subject":"42"}`:              "other values",
			`{"type":"coupon","account_id":"N","code":"X","status":"gone"}`:                    "status",
			`{"type":"order","account_id":"A","order_id":"live","amount":9,"currency":"KRW"}`:  "other values",
			`{"type":"lot","account_id":"N","id":"2","amount":5,"remaining":"N/A"}`:            "whole number",
			`{"type":"points","account_id":"N"}`:                                               "type of row",
			`{"type":"debt","amount":1}`:                                                       "account_id",
			`{"type":"lot","account_id":"N","id":"2","amount":1000000000000001,"remaining":0}`: "out of range",
		} {
			_, err := w.try(`{"type":"lot","account_id":"N","id":"1","amount":5}` + "\n" + row + "\n")
			if problem.CodeOf(err) != problem.InvalidRequest || !strings.Contains(err.Error(), "holdings:2:") || !strings.Contains(err.Error(), cause) {
				t.Errorf("%s: got %v, want a problem on line 2 that says %q", row, err, cause)
			}
		}
		var crowd strings.Builder
		for n := range 1001 {
			fmt.Fprintf(&crowd, `{"type":"login","account_id":"N","provider":"naver","subject":"%d"}`+"\n", n)
		}
		if _, err := w.try(crowd.String()); err == nil || !strings.Contains(err.Error(), "holdings:1001: the account has more than 1000 logins") {
			t.Errorf("a crowd of logins got %v", err)
		}
		w.Call(http.MethodGet, "/v1/accounts/N", nil).Refused(http.StatusNotFound, "unknown_account")
	})
}

func TestLotsFollowTheirOrdersAcrossPagesAndAccounts(t *testing.T) {
	each(t, func(w world) {
		var lots, orders strings.Builder
		for n := range 1400 {
			account := "large" // over a page of them
			if n%2 == 0 {
				account = fmt.Sprint("small", n%100)
			}
			fmt.Fprintf(&lots, "lot,%s,o%d,3,\n", account, n)
			fmt.Fprintf(&orders, "order,%s,o%d,100,KRW\n", account, n)
		}
		totals := w.load("type,account_id,order_id,amount,currency\n" + lots.String() + orders.String())
		w.expect("the lots", *totals.Rows["lot"], loading.RowCounts{Read: 1400, New: 1400})
		w.expect("new accounts", totals.NewAccounts, 51)
		w.expect("the balances", []int64{w.Balance("large"), w.Balance("small0"), w.Balance("small98")}, []int{2100, 42, 42})
	})
}

func TestALoadLeavesOutWhatWasErased(t *testing.T) {
	each(t, func(w world) {
		const login = `{"type":"login","account_id":"A","provider":"kakao","subject":"7"}` + "\n"
		w.load(holdings)
		w.Call(http.MethodPost, "/v1/accounts/A/erase", JSON{"reason": "asked", "keep_until": w.Now()}).Expect(http.StatusOK)
		w.expect("the logins", *w.load(holdings + login).Rows["login"], loading.RowCounts{Read: 2, Before: 1, Erased: 1})
		w.Pass(time.Hour)
		w.Work()
		totals := w.load(holdings + `{"type":"lot","account_id":"C","id":"new","amount":5}`)
		w.expect("the lots", *totals.Rows["lot"], loading.RowCounts{Read: 4, New: 1, Erased: 3})
		w.expect("the orders", *totals.Rows["order"], loading.RowCounts{Read: 1, Erased: 1})
	})
}
