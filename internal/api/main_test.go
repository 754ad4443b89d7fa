package api_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/testdb"
)

func TestMain(m *testing.M) { testdb.Main(m) }

type JSON = apitest.JSON

// A world has accounts A, B and C. Its expectations read lists two items at a time, so every test
// also tests paging.
type world struct {
	*apitest.World
	t        *testing.T
	location string
}

func each(t *testing.T, test func(w world), configure ...func(*ledger.Config)) {
	t.Parallel()
	testdb.Each(t, func(t *testing.T, location string) {
		w := world{apitest.NewWorld(t, location, configure...), t, location}
		w.Create("A", "B", "C")
		test(w)
	})
}

func equal[T comparable](w world, what string, got, want T) {
	w.t.Helper()
	if got != want {
		w.t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func expectList[T any](w world, path string, show func(T) string, want []string) {
	w.t.Helper()
	var got []string
	for _, item := range apitest.All[T](w.Client, path, 2) {
		got = append(got, show(item))
	}
	if !slices.Equal(got, want) {
		w.t.Fatalf("%s:\n got %q\nwant %q", path, got, want)
	}
}

func (w world) grant(account string, amount int) {
	w.t.Helper()
	w.Apply(account, "points.granted", JSON{"amount": amount})
}

func (w world) spend(account string, amount int, order string) {
	w.t.Helper()
	w.Apply(account, "points.spent", JSON{"amount": amount, "order_id": order})
}

func payment(order string, amount, points int, products ...string) JSON {
	return JSON{"order_id": order, "amount": amount, "currency": "KRW", "points": points, "products": products}
}

func (w world) refund(account, order string, total int) {
	w.t.Helper()
	event := apitest.Event(account, "order.refunded", JSON{"order_id": order, "refunded_total": total})
	event["occurred_at"] = w.Now()
	w.Post(event).Expect(http.StatusOK)
}

// balances checks A, B and so on, and that each one's entries sum to its balance.
func (w world) balances(want ...int64) {
	w.t.Helper()
	for i, balance := range want {
		account := string(rune('A' + i))
		equal(w, account+"'s balance", w.Balance(account), balance)
		var sum int64
		for _, entry := range apitest.All[ledger.Entry](w.Client, apitest.AccountPath(account)+"/points/entries", 3) {
			sum += int64(entry.Amount)
		}
		equal(w, "the sum of "+account+"'s entries", sum, balance)
	}
}

func (w world) entries(account string, want ...string) {
	w.t.Helper()
	expectList(w, apitest.AccountPath(account)+"/points/entries", func(e ledger.Entry) string { return fmt.Sprint(e.Kind, " ", e.Amount) }, want)
}

func (w world) lots(account string, want ...string) {
	w.t.Helper()
	expectList(w, apitest.AccountPath(account)+"/points/lots", func(l ledger.Lot) string { return fmt.Sprintf("%d/%d", l.Remaining, l.Amount) }, want)
}

func (w world) orders(account string, want ...string) {
	w.t.Helper()
	expectList(w, apitest.AccountPath(account)+"/orders", func(o ledger.Order) string { return fmt.Sprint(o.OrderID, " ", o.Status) }, want)
}

func (w world) entitlements(account string, want ...string) {
	w.t.Helper()
	expectList(w, apitest.AccountPath(account)+"/entitlements",
		func(e ledger.Entitlement) string { return fmt.Sprint(e.OrderID, " ", e.Product, " ", e.Status) }, want)
}

func (w world) coupons(account string, want ...string) {
	w.t.Helper()
	expectList(w, apitest.AccountPath(account)+"/coupons", func(c ledger.Coupon) string { return fmt.Sprint(c.Code, " ", c.Status) }, want)
}

func (w world) sanctions(account string, want ...string) {
	w.t.Helper()
	expectList(w, apitest.AccountPath(account)+"/sanctions", func(s ledger.Sanction) string { return fmt.Sprint(s.SanctionID, " ", s.Active) }, want)
}

func (w world) logins(account string, want ...string) {
	w.t.Helper()
	expectList(w, apitest.AccountPath(account)+"/logins", func(l ledger.Login) string { return fmt.Sprint(l.Subject, " ", l.Status) }, want)
}

func login(provider, subject string) JSON { return JSON{"provider": provider, "subject": subject} }

func (w world) proveLogin(mergeID, account string, used JSON) apitest.Response {
	w.t.Helper()
	proof := w.Proof(account)
	proof["login"] = used
	return w.Call(http.MethodPost, apitest.MergePath(mergeID)+"/proofs", proof)
}

func (w world) choose(mergeID string, choices JSON) merging.Merge {
	w.t.Helper()
	return apitest.Read[merging.Merge](w.Call(http.MethodPut, apitest.MergePath(mergeID)+"/choices", choices).Expect(http.StatusOK))
}

// finish confirms a proven merge, and completes it.
func (w world) finish(mergeID string) {
	w.t.Helper()
	w.Confirm(mergeID, w.Preview(mergeID)).Expect(http.StatusAccepted)
	w.Work()
}

func (w world) notices(got []merge.Notice, want ...string) {
	w.t.Helper()
	var codes []string
	for _, notice := range got {
		codes = append(codes, notice.Code+" "+notice.Subject)
	}
	if !slices.Equal(codes, want) {
		w.t.Fatalf("notices: got %q, want %q", codes, want)
	}
}

// ended checks a merge's state and adjustments.
func (w world) ended(mergeID string, state merge.State, adjustments ...string) {
	w.t.Helper()
	m := w.Merge(mergeID)
	var got []string
	for _, a := range m.Adjustments {
		got = append(got, fmt.Sprintf("%s owes %s %d %s, %s", a.Debtor, a.Creditor, a.Amount, a.Asset, a.State))
	}
	if m.State != state || !slices.Equal(got, adjustments) {
		w.t.Fatalf("merge %s is %s with %q, want %s with %q; its steps: %v", mergeID, m.State, got, state, adjustments, m.Steps)
	}
}

func (w world) reconcile(mergeID, resolution string) {
	w.t.Helper()
	w.Correct(mergeID, "reconcile", JSON{"resolution": resolution}).Expect(http.StatusOK)
}
