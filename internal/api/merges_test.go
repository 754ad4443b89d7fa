package api_test

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/rules/merge"
)

func (w world) propose(mergeID, source, target string) apitest.Response {
	w.t.Helper()
	return w.Call(http.MethodPost, "/v1/merges", JSON{"id": mergeID, "source": source, "target": target})
}

func TestProposalsAreRefusedInTheContractsOrder(t *testing.T) {
	each(t, func(w world) {
		w.propose("x", "A", "A").Refused(http.StatusUnprocessableEntity, "same_account")
		w.propose("x", "A", "nobody").Refused(http.StatusNotFound, "unknown_account")
		w.Propose("rival", "B", "C")
		rival := w.Preview("rival")
		w.Reserve("m", "A", "B")
		w.propose("m", "A", "B").Expect(http.StatusCreated)
		w.propose("m", "A", "C").Refused(http.StatusConflict, "merge_conflict")
		w.propose("x", "B", "A").Refused(http.StatusUnprocessableEntity, "same_account")
		w.propose("x", "C", "A").Refused(http.StatusConflict, "account_busy")
		w.Confirm("rival", rival).Refused(http.StatusConflict, "account_busy")
		w.Work()
		w.propose("x", "C", "A").Refused(http.StatusConflict, "already_merged")
		w.Confirm("rival", rival).Refused(http.StatusConflict, "proof_required") // B's generation has changed
	})
}

func TestProofsMustBeFreshAndTheAccountsOwn(t *testing.T) {
	each(t, func(w world) {
		w.Apply("C", "login.added", login("kakao", "c"))
		w.propose("m", "A", "B")
		prove := func(account string, age time.Duration) apitest.Response {
			proof := w.Proof(account)
			proof["authenticated_at"] = w.Now().Add(-age)
			return w.Call(http.MethodPost, "/v1/merges/m/proofs", proof)
		}
		for _, bad := range []apitest.Response{prove("A", 11*time.Minute), prove("A", -time.Minute), prove("C", 0), w.proveLogin("m", "A", login("kakao", "c"))} {
			bad.Refused(http.StatusUnprocessableEntity, "proof_invalid")
		}
		prove("A", 9*time.Minute).Expect(http.StatusOK)
		w.Call(http.MethodGet, "/v1/merges/m/preview", nil).Refused(http.StatusConflict, "proof_required")
		prove("B", 0).Expect(http.StatusOK)
		preview := w.Preview("m")
		w.Pass(22 * time.Minute)
		w.Confirm("m", preview).Refused(http.StatusConflict, "proof_required")
		prove("A", 0)
		w.Confirm("m", preview).Expect(http.StatusAccepted)
		w.Confirm("m", preview).Expect(http.StatusAccepted)
		equal(w, "the generation", w.Account("A").Generation, 2)
	})
}

func TestEveryAssetMovesByItsOwnRuleAsPreviewed(t *testing.T) {
	each(t, func(w world) {
		w.Apply("A", "order.paid", payment("o", 1000, 50, "film"))
		w.spend("A", 30, "")
		w.Apply("A", "order.cancelled", JSON{"order_id": "o"})
		w.grant("B", 100)
		w.Apply("B", "entitlement.granted", JSON{"order_id": "o", "product": "film"})
		for _, account := range []string{"A", "B"} {
			w.Apply(account, "coupon.granted", JSON{"code": "BOTH"})
			w.Apply(account, "coupon.granted", JSON{"code": "USED"})
		}
		w.Apply("A", "coupon.redeemed", JSON{"code": "USED"})
		w.Apply("A", "sanction.imposed", JSON{"sanction_id": "s", "kind": "ban"})

		w.Propose("m", "A", "B")
		preview := w.Preview("m")
		w.notices(preview.Warnings, "debt points", "sanction s", "coupon_lost BOTH", "coupon_lost USED")
		equal(w, "the points", preview.Points[0], merging.WalletResult{Wallet: "points", Source: -30, Target: 100, Balance: 70})
		equal(w, "the counts", [3]int64{preview.Orders, preview.Entitlements, preview.Coupons}, [3]int64{1, 1, 2})
		w.Confirm("m", preview).Expect(http.StatusAccepted)

		w.Worker.Runner.PageItems = 1
		for more := true; more; more, _ = w.Worker.Round(t.Context()) {
			equal(w, "the balance at every page", w.Balance("A"), 70)
			w.entitlements("B", "o film revoked")
			w.coupons("A", "BOTH available", "USED used")
			w.sanctions("B", "s true")
		}
		w.lots("B", "0/50", "70/100")
		w.Send("B", "coupon.redeemed", JSON{"code": "BOTH"}).Refused(http.StatusUnprocessableEntity, "sanctioned")
		expectList(w, "/v1/merges/m/items", func(i merging.Item) string { return fmt.Sprint(i.Step, " ", i.Action) },
			[]string{"points moved", "debt moved", "orders moved", "entitlements moved", "coupons moved", "coupons moved", "sanctions moved"})

		w.Undo("m", nil)
		w.ended("m", merge.Reverted, "A owes B 30 points, settled")
		w.balances(-30, 100)
		w.orders("B")
		w.coupons("A", "BOTH available", "USED used")
		w.coupons("B", "BOTH available", "USED available")
		w.sanctions("B")
	})
}

func TestOnlyWhatTheCustomerAgreedToMakesAPreviewStale(t *testing.T) {
	each(t, func(w world) {
		w.Propose("m", "A", "B")
		for _, change := range []func(){
			func() { w.Apply("A", "sanction.imposed", JSON{"sanction_id": "s", "kind": "mute"}) },
			func() { w.Apply("B", "login.added", login("apple", "stranger")) },
			func() { w.choose("m", JSON{"leave_behind": []string{"coupons"}}) },
			func() {
				w.Call(http.MethodPost, "/v1/accounts/A/freeze", JSON{"reason": "reported"}).Expect(http.StatusOK)
			},
		} {
			preview := w.Preview("m")
			change()
			w.Confirm("m", preview).Refused(http.StatusConflict, "preview_stale")
		}
		w.Confirm("m", w.Preview("m")).Refused(http.StatusConflict, "blocked")
		w.Send("A", "points.spent", JSON{"amount": 1}).Refused(http.StatusUnprocessableEntity, "frozen")
		w.Call(http.MethodPost, "/v1/accounts/A/unfreeze", JSON{"reason": "cleared"}).Expect(http.StatusOK)

		preview := w.Preview("m")
		w.Apply("A", "order.paid", payment("o", 10, 10))
		w.spend("A", 3, "")
		w.Confirm("m", preview).Expect(http.StatusAccepted)
	})
}

func TestOnlyProvenLoginsReachTheMergedAccount(t *testing.T) {
	each(t, func(w world) {
		w.Apply("A", "login.added", login("kakao", "a-kakao"))
		w.Apply("A", "login.added", login("naver", "a-naver"))
		w.Apply("B", "login.added", login("kakao", "b-kakao"))
		w.Send("C", "login.added", login("kakao", "b-kakao")).Refused(http.StatusUnprocessableEntity, "login_taken")
		w.Propose("m", "A", "B")
		w.proveLogin("m", "A", login("kakao", "a-kakao")).Expect(http.StatusOK)
		w.notices(w.Preview("m").Blockers, "login_conflict kakao")
		w.choose("m", JSON{"logins": JSON{"kakao": "source"}})
		w.notices(w.Preview("m").Warnings, "login_lost naver", "login_lost kakao")
		w.Confirm("m", w.Preview("m")).Expect(http.StatusAccepted)
		w.logins("B", "a-kakao active", "a-naver unproven", "b-kakao dropped")
		w.Work()

		w.Apply("B", "login.added", login("apple", "new"))
		w.Undo("m", nil)
		w.logins("A", "a-kakao active", "a-naver active")
		w.logins("B", "b-kakao active", "new unproven")
		w.Apply("B", "login.removed", login("kakao", "b-kakao"))
		w.Apply("C", "login.added", login("kakao", "b-kakao"))
	})
}

func TestTheCustomerChoosesWhoStaysAndWhatIsLeftBehind(t *testing.T) {
	each(t, func(w world) {
		w.grant("A", 5)
		w.Apply("B", "order.paid", payment("o", 100, 100, "film"))
		w.Apply("B", "coupon.granted", JSON{"code": "X"})
		w.Apply("B", "login.added", login("kakao", "b"))
		w.Propose("m", "A", "B")
		swapped := w.choose("m", JSON{"representative": "A", "leave_behind": []string{"points", "entitlements", "coupons", "logins"}})
		equal(w, "the source", swapped.Source, "B")
		w.propose("m", "A", "B").Expect(http.StatusCreated)
		equal(w, "the previewed balance", w.Preview("m").Points[0].Balance, 5)
		w.finish("m")

		w.refund("A", "o", 40)
		w.balances(5, 5)
		w.orders("A", "o partially_refunded")
		w.entitlements("A")
		w.logins("A")
		w.Send("B", "coupon.redeemed", JSON{"code": "X"}).Refused(http.StatusUnprocessableEntity, "coupon_unavailable")

		w.Undo("m", nil)
		w.balances(5, 60)
		w.entitlements("B", "o film active")
		w.coupons("B", "X available")
		w.logins("B", "b active")
	})
}

func TestNoSessionSurvivesAMergeOrItsUndo(t *testing.T) {
	each(t, func(w world) {
		stands := func(account string, issued time.Time) bool {
			return apitest.Get[ledger.Session](w.Client, "/v1/accounts/"+account+"/session?issued_at="+url.QueryEscape(issued.Format(time.RFC3339Nano))).Valid
		}
		before := w.Now()
		equal(w, "a session before the merge", stands("A", before), true)
		w.Reserve("m", "A", "B")
		equal(w, "A while reserved", w.Account("A").State, "merging")
		w.Work()
		between := w.Now()
		equal(w, "sessions after the merge", [3]bool{stands("A", before), stands("B", before), stands("A", between)}, [3]bool{false, false, true})
		equal(w, "the states", [2]string{string(w.Account("A").State), string(w.Account("B").State)}, [2]string{"merged", "active"})
		w.Undo("m", nil)
		equal(w, "sessions after the undo", [3]bool{stands("A", between), stands("B", between), stands("A", w.Now())}, [3]bool{false, false, true})
	})
}
