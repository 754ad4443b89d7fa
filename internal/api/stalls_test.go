package api_test

import (
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/store"
)

// forbid makes the database refuse rows of the table that meet the condition, until mended.
func (w world) forbid(table, column, value string) (mend func()) {
	exec := func(statements ...string) {
		err := w.Ledger.DB.Write(w.t.Context(), func(tx *store.Tx) error {
			for _, sql := range statements {
				tx.Exec(sql)
			}
			return nil
		})
		if err != nil {
			w.t.Fatal(err)
		}
	}
	if store.IsPostgres(w.location) {
		exec(fmt.Sprintf("ALTER TABLE %s ADD CONSTRAINT broken CHECK (%s <> '%s') NOT VALID", table, column, value))
		return func() { exec("ALTER TABLE " + table + " DROP CONSTRAINT broken") }
	}
	for _, change := range []string{"INSERT", "UPDATE"} {
		exec(fmt.Sprintf("CREATE TRIGGER broken_%s BEFORE %[1]s ON %s WHEN new.%s = '%s' BEGIN SELECT RAISE(ABORT, 'broken'); END", change, table, column, value))
	}
	return func() { exec("DROP TRIGGER broken_INSERT", "DROP TRIGGER broken_UPDATE") }
}

// struggle gives the worker enough rounds and time to exhaust its retries.
func (w world) struggle() {
	for range 20 {
		_, _ = w.Worker.Round(w.t.Context())
		w.Pass(time.Minute)
	}
}

// stall stalls merge m of A into B at its coupons, after A's points have moved.
func (w world) stall() (mend func()) {
	w.grant("A", 10)
	w.Apply("A", "coupon.granted", JSON{"code": "X"})
	w.Create("D")
	mend = w.forbid("coupons", "owner", "B")
	w.Reserve("m", "A", "B")
	w.Reserve("neighbour", "C", "D")
	w.Send("A", "points.granted", JSON{"amount": 1}).Expect(http.StatusAccepted)
	w.struggle()
	w.ended("neighbour", merge.Completed)
	w.ended("m", merge.Stalled)
	for _, step := range w.Merge("m").Steps {
		equal(w, "step "+string(step.Name)+" has failed", step.State == merge.StepFailed && step.Error != "", step.Name == "coupons")
	}
	return mend
}

func TestAStalledMergeCanBeResumed(t *testing.T) {
	each(t, func(w world) {
		w.stall()()
		w.Call(http.MethodPost, "/v1/merges/m/resume", nil).Expect(http.StatusAccepted)
		w.Work()
		w.ended("m", merge.Completed)
		w.balances(11, 11)
		w.coupons("B", "X available")
	})
}

func TestAStalledMergeCanBeUndone(t *testing.T) {
	each(t, func(w world) {
		w.stall()
		w.Undo("m", nil)
		w.ended("m", merge.Reverted)
		w.balances(11, 0)
	})
}

func TestAStalledStepCanBeAbandonedToReconciliation(t *testing.T) {
	each(t, func(w world) {
		w.stall()
		w.Correct("m", "abandon", nil).Expect(http.StatusAccepted)
		w.Work()
		w.ended("m", merge.NeedsReconciliation, "B owes A 0 step:coupons, open")
		w.balances(11, 11)
		w.coupons("B")
		w.reconcile("m", "write_off")
		equal(w, "the state", w.Merge("m").State, merge.Completed)
		w.Undo("m", nil)
		w.coupons("A", "X available")
	})
}

func TestAHeldFactThatKeepsFailingIsParkedAndBlocksNoOthers(t *testing.T) {
	each(t, func(w world) {
		w.Reserve("m", "A", "B")
		poison := apitest.Event("A", "coupon.granted", JSON{"code": "X"})
		for _, fact := range []JSON{apitest.Event("A", "points.granted", JSON{"amount": 1}), poison, apitest.Event("A", "points.granted", JSON{"amount": 2})} {
			w.Post(fact).Expect(http.StatusAccepted)
		}
		mend := w.forbid("coupons", "code", "X")
		w.struggle()
		w.ended("m", merge.Completed)
		w.spend("B", 1, "")
		w.entries("B", "grant 1", "grant 2", "spend -1")
		expectList(w, "/v1/parked", func(h ledger.HeldFact) string { return fmt.Sprint(h.ID, " ", h.Attempts) }, []string{fmt.Sprint(poison["id"], " 3")})

		mend()
		w.Call(http.MethodPost, fmt.Sprint("/v1/events/", poison["id"], "/retry"), JSON{"reason": "mended"}).Expect(http.StatusOK)
		w.coupons("B", "X available")
	})
}

func TestAFailingEventDoesNotFailItsNeighbours(t *testing.T) {
	each(t, func(w world) {
		w.forbid("coupons", "code", "X")
		grant := func() JSON { return apitest.Event("A", "points.granted", JSON{"amount": 1}) }
		w.Call(http.MethodPost, "/v1/events/batch", JSON{"events": []JSON{grant(), apitest.Event("A", "coupon.granted", JSON{"code": "X"}), grant()}}).Expect(http.StatusOK)
		w.balances(2)
		w.coupons("A")
	})
}
