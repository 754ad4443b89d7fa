package api_test

import (
	"net/http"
	"slices"
	"testing"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/rules/merge"
)

func (w world) undoPreview(mergeID string) merging.UndoPreview {
	w.t.Helper()
	return apitest.Get[merging.UndoPreview](w.Client, apitest.MergePath(mergeID)+"/undo-preview")
}

// overspend leaves A with 40 of its 100 points, and B owing it the 60 that it spent on order o.
func (w world) overspend() {
	w.t.Helper()
	w.grant("A", 100)
	w.Complete("m", "A", "B")
	w.spend("B", 60, "o")
	equal(w, "the class", w.undoPreview("m").Class, merging.Reconcile)
	w.Undo("m", nil)
	w.balances(40, 0)
}

func TestCancellingReleasesAtOnce(t *testing.T) {
	each(t, func(w world) {
		w.Reserve("m", "A", "B")
		w.Send("A", "points.granted", JSON{"amount": 5}).Expect(http.StatusAccepted)
		equal(w, "the class", w.undoPreview("m").Class, merging.Cancel)
		w.Correct("m", "undo", JSON{"expected_version": 1}).Refused(http.StatusConflict, "version_conflict")
		w.Correct("m", "undo", nil).Expect(http.StatusAccepted)
		w.ended("m", merge.Cancelled)
		w.balances(5, 0)
		equal(w, "the generations", [2]int64{int64(w.Account("A").Generation), int64(w.Account("B").Generation)}, [2]int64{3, 3})
		w.Complete("again", "B", "A")
	})
}

func TestSpendingGoesBackToItsOwnSide(t *testing.T) {
	each(t, func(w world) {
		w.grant("A", 100)
		w.grant("B", 500)
		w.Complete("m", "A", "B")
		w.spend("B", 60, "o")
		preview := w.undoPreview("m")
		equal(w, "the preview", preview.Points[0], merging.WalletSplit{Wallet: "points", Source: 100, Target: 440})
		equal(w, "the class", preview.Class, merging.Compensate)
		w.Undo("m", nil)
		w.balances(100, 440)
		w.ended("m", merge.Reverted, "B owes A 60 points, settled")
		w.entries("B", "grant 500", "adjustment -60")
		w.Apply("B", "order.cancelled", JSON{"order_id": "o"})
		w.balances(100, 500)
	})
}

func TestSpendingIsBookedOnTheLotsAsTheyStood(t *testing.T) {
	each(t, func(w world) {
		w.grantFor("A", 100, 2*day)
		w.grantFor("B", 50, 3*day)
		w.Complete("m", "A", "B")
		w.spend("B", 80, "")
		w.Pass(4 * day)
		w.Work()
		w.grant("B", 20)
		w.Undo("m", nil)
		// B's 50 covered it before they expired, then its later 20. A bore 10 with points now dead.
		w.balances(0, 0)
		w.ended("m", merge.NeedsReconciliation, "B owes A 10 points, open", "B owes A 70 points, settled")
	})
}

func TestAnUncoveredClawbackIsItsOriginsDebt(t *testing.T) {
	each(t, func(w world) {
		w.Apply("A", "order.paid", payment("o", 100, 100))
		w.spend("A", 100, "")
		w.grant("B", 300)
		w.Complete("m", "A", "B")
		w.refund("B", "o", 100)
		w.Undo("m", nil)
		w.balances(-100, 300)
		w.ended("m", merge.Reverted, "A owes B 100 points, settled")
	})
}

func TestEachResolutionAndALaterRestoreRepayWhoeverBoreIt(t *testing.T) {
	for resolution, want := range map[string][]int64{"collect": {100, -60}, "goodwill": {100, 0}, "write_off": {40, 0}} {
		t.Run(resolution, func(t *testing.T) {
			each(t, func(w world) {
				w.overspend()
				w.Propose("blocked", "A", "C")
				w.notices(w.Preview("blocked").Blockers, "open_adjustment m")
				request := w.Correction("m", JSON{"resolution": resolution})
				for range 2 {
					w.Call(http.MethodPost, "/v1/merges/m/reconcile", request).Expect(http.StatusOK)
					w.balances(want...)
				}
				w.ended("m", merge.Reconciled, "B owes A 60 points, settled")
				w.notices(w.Preview("blocked").Blockers)
				w.Apply("B", "order.cancelled", JSON{"order_id": "o"})
				w.balances(100, 0)
			})
		})
	}
}

func TestARefundThatWasReversedLeavesTheUndoAsIfItNeverCame(t *testing.T) {
	each(t, func(w world) {
		w.grant("A", 100)
		w.Complete("m", "A", "B")
		w.spend("B", 60, "o")
		w.Apply("B", "order.paid", payment("o", 1000, 0))
		w.refund("B", "o", 1000)
		w.refund("B", "o", 0)
		w.Undo("m", nil)
		w.balances(40, 0)
		w.ended("m", merge.NeedsReconciliation, "B owes A 60 points, open")
	})
}

func TestAnUndoNeverDrawsOnAnAccountThatHasLeft(t *testing.T) {
	each(t, func(w world) {
		w.grant("C", 100)
		w.grant("B", 100)
		w.Complete("ab", "A", "B")
		w.Complete("cb", "C", "B")
		w.spend("B", 60, "o")
		w.Apply("B", "order.paid", payment("o", 1000, 0))
		w.refund("B", "o", 1000)
		w.refund("B", "o", 0)
		w.Undo("cb", nil)
		w.Undo("ab", nil)
		w.balances(0, 40, 100)
	})
}

func TestRestoredSpendingClosesItsAdjustment(t *testing.T) {
	each(t, func(w world) {
		w.overspend()
		w.Apply("B", "order.cancelled", JSON{"order_id": "o"})
		w.balances(100, 0)
		w.ended("m", merge.Reconciled, "B owes A 60 points, settled")
	})
}

func TestLimitsOfRoles(t *testing.T) {
	each(t, func(w world) {
		w.grant("A", 100)
		w.Complete("m", "A", "B")
		w.spend("B", 60, "")
		w.Pass(31 * day)
		support := w.As(access.Support)
		w.As(access.Service).Correct("m", "undo", nil).Refused(http.StatusForbidden, "forbidden")
		support.Correct("m", "undo", nil).Expect(http.StatusAccepted)
		w.Work()
		w.Merges.GoodwillCap = 59
		support.Correct("m", "reconcile", JSON{"resolution": "goodwill"}).Refused(http.StatusForbidden, "forbidden")
		w.balances(40, 0)
		w.Merges.GoodwillCap = 60
		support.Correct("m", "reconcile", JSON{"resolution": "goodwill"}).Expect(http.StatusOK)
		w.balances(100, 0)
	})
}

func TestChainsUndoNewestFirstAndRestrictionsBindThroughout(t *testing.T) {
	each(t, func(w world) {
		w.grant("A", 1)
		w.grant("B", 10)
		w.Apply("C", "coupon.granted", JSON{"code": "X"})
		w.Complete("ab", "A", "B")
		w.Complete("bc", "B", "C")
		equal(w, "A's representative", w.Account("A").Representative, "C")
		w.grant("A", 100)
		w.Apply("B", "coupon.redeemed", JSON{"code": "X"})
		w.Apply("C", "sanction.imposed", JSON{"sanction_id": "s", "kind": "mute"})

		w.Correct("ab", "undo", nil).Refused(http.StatusConflict, "later_merge")
		w.Undo("bc", nil)
		w.balances(111, 111, 0)
		w.Undo("ab", nil)
		w.balances(101, 10, 0)
		for _, account := range []string{"A", "B", "C"} {
			w.coupons(account, "X used")
			w.sanctions(account, "s true")
		}
		w.Apply("C", "sanction.lifted", JSON{"sanction_id": "s"})
		w.sanctions("A", "s false")
	})
}

func TestALiftBeatsItsImpositionButOnlyOnItsOwnAccount(t *testing.T) {
	each(t, func(w world) {
		w.Apply("A", "sanction.lifted", JSON{"sanction_id": "1"})
		w.sanctions("A")
		for _, account := range []string{"A", "B"} {
			w.Apply(account, "sanction.imposed", JSON{"sanction_id": "1", "kind": "ban", "until": w.Now().Add(day)})
		}
		w.sanctions("A", "1 false")
		w.sanctions("B", "1 true")
		w.Pass(day)
		w.sanctions("B", "1 false")
	})
}

func TestATakeoverUndoMakesTheVictimWhole(t *testing.T) {
	each(t, func(w world) {
		w.grant("A", 100)
		w.Apply("A", "login.added", login("kakao", "stolen"))
		w.Apply("A", "login.added", login("naver", "removed"))
		w.Propose("theft", "A", "B")
		w.proveLogin("theft", "A", login("kakao", "stolen")).Expect(http.StatusOK)
		w.finish("theft")
		w.Apply("B", "login.removed", login("naver", "removed"))
		w.Complete("cover", "B", "C")
		w.spend("A", 70, "")
		w.Apply("B", "order.paid", payment("o", 100, 5, "film"))
		w.Apply("C", "sanction.imposed", JSON{"sanction_id": "fraud", "kind": "ban"})

		w.Call(http.MethodGet, "/v1/merges/theft/undo-preview", nil).Refused(http.StatusConflict, "later_merge")
		preview := apitest.Get[merging.UndoPreview](w.Client, "/v1/merges/theft/undo-preview?victim=A")
		equal(w, "what is undone first", preview.LaterMerges[0].ID, "cover")
		equal(w, "the previewed points", preview.Points[0], merging.WalletSplit{Wallet: "points", Source: 35, Target: 0})

		w.Undo("theft", JSON{"victim": "A"})
		w.balances(35, 0, 0)
		equal(w, "the previewed adjustments", slices.Equal(preview.Adjustments, apitest.Get[merging.Merge](w.Client, "/v1/merges/theft").Adjustments), true)
		w.ended("cover", merge.Reverted)
		w.ended("theft", merge.NeedsReconciliation, "B owes A 65 points, open", "B owes A 5 points, settled", "B owes A 1 orders, open")
		w.logins("A", "stolen unproven", "removed active")
		w.sanctions("A", "fraud false")
		w.sanctions("B", "fraud true")

		w.Correct("theft", "reconcile", JSON{"resolution": "collect", "orders": JSON{"other": "A"}}).Refused(http.StatusUnprocessableEntity, "invalid_request")
		w.Correct("theft", "reconcile", JSON{"resolution": "collect", "orders": JSON{"o": "A"}}).Expect(http.StatusOK)
		w.balances(105, -70, 0)
		w.entitlements("A", "o film active")
		w.entitlements("B")
		w.refund("B", "o", 100)
		w.balances(100, -70, 0)
	})
}
