package api_test

import (
	"net/http"
	"testing"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/merge"
)

// A payment lands in the middle of a merge and is resent, its points are spent, and the merge is
// undone twice. The total, the usage history and the adjustment ledger each change exactly once.
func TestAPaymentDuringAMergeCountsOnceThroughResendsAndUndos(t *testing.T) {
	each(t, func(w world) {
		w.Reserve("m", "A", "B")
		e := apitest.Event("A", "order.paid", payment("o", 10_000, 100))
		held := apitest.Read[ledger.Receipt](w.Post(e).Expect(http.StatusAccepted))
		equal(w, "the receipt", held, ledger.Receipt{ID: held.ID, Status: "held", Reason: "merging"})
		w.balances(0, 0)

		w.Work()
		w.ended("m", merge.Completed)
		for range 2 {
			resent := apitest.Read[ledger.Receipt](w.Post(e).Expect(http.StatusOK))
			equal(w, "the receipt", resent, ledger.Receipt{ID: held.ID, Status: "applied", AppliedTo: "B", Generation: 2, Replayed: true})
			w.entries("B", "grant 100")
		}
		w.spend("B", 60, "")

		undo := w.Correction("m", nil)
		for range 2 {
			w.Call(http.MethodPost, "/v1/merges/m/undo", undo).Expect(http.StatusAccepted)
			w.Work()
			w.balances(40, 0)
			w.entries("A", "grant 100", "spend -60")
			w.entries("B")
			w.ended("m", merge.NeedsReconciliation, "B owes A 60 points, open")
		}
		w.Correct("m", "undo", nil).Refused(http.StatusConflict, "wrong_state")
		equal(w, "the generation", w.Account("A").Generation, 3)
	})
}
