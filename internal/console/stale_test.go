package console_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/demo"
	"github.com/onefold/onefold/internal/rules/merge"
)

const changed, tooLate = "changed after you opened the page", "may have dealt with it already"

func TestAStalePageChangesNothing(t *testing.T) {
	each(t, true, func(w *world) {
		ours, theirs := w.signIn("ours", access.Admin), w.signIn("theirs", access.Admin)
		// race opens a dialog twice, sends the second, and expects the first to be refused.
		race := func(address, refusal string, pairs ...string) {
			w.t.Helper()
			stale := ours.get(address).expect(http.StatusOK, "What will happen")
			theirs.get(address).submit(append(pairs, "reason", "first")...).expect(http.StatusOK)
			stale.submit(append(pairs, "reason", "second")...).expect(http.StatusConflict, refusal)
		}
		regular := "/console/accounts/" + string(demo.Regular)
		ours.get(regular+"/freeze").submit("reason", " ").expect(http.StatusUnprocessableEntity, "Say why")
		ours.get(regular+"/freeze").submit("reason", strings.Repeat("가", 2001)).expect(http.StatusUnprocessableEntity, "too long")
		race(regular+"/freeze", tooLate)
		race(regular+"/unfreeze", tooLate)
		race(ours.get(regular).follow("/unlink").address, tooLate)
		race(ours.get("/console/facts").follow("/retry").address, tooLate)
		race(ours.get("/console/facts?show=held").follow("/reroute").address, tooLate, "account", string(demo.Regular))
		race(ours.get("/console/approvals").follow("/reject").address, tooLate)
		race(ours.get("/console/reports").follow("/close").address, tooLate)
		race("/console/merges/"+string(w.newest(merge.Proposed).ID)+"/undo", tooLate)
		race("/console/merges/"+string(w.newest(merge.Stalled).ID)+"/abandon", tooLate)
		race("/console/merges/"+string(w.newest(merge.NeedsReconciliation).ID)+"/reconcile", tooLate, "resolution", "collect")
		w.audited("merge.reconcile", "theirs", "collect: first")

		// Spending changes what an undo leaves open, and not the merge's version.
		merges, err := w.Merges.Of(w.t.Context(), root, demo.Regular)
		check(w.t, err)
		ours.get("/console/merges/"+string(merges[1].ID)+"/undo").expect(http.StatusOK, "undo it first").lacks("Undo the merge")
		undo := ours.get("/console/merges/"+string(merges[0].ID)+"/undo").expect(http.StatusOK, "Stays open")
		w.Apply(string(demo.Regular), "points.spent", apitest.JSON{"amount": w.Balance(string(demo.Regular))})
		undo = undo.submit("reason", "kept as typed").expect(http.StatusConflict, changed, "kept as typed")
		equal(w.t, "the state", w.Account(string(demo.Regular)).State, "active")
		undo.submit("reason", "now").expect(http.StatusOK, "The undo has begun")

		review := ours.get("/console/reviews").follow("/reviews/")
		review.submit("nobody", "yes", "seen", "99").expect(http.StatusConflict, changed)
		theirs.get(review.address).submit("nobody", "yes").expect(http.StatusOK, "closed without a link")
		review.submit("account", string(demo.Regular)).expect(http.StatusConflict, "theirs closed this without a link")
		taken := theirs.get("/console/reviews").submit()
		ours.get(taken.address).submit("nobody", "yes").expect(http.StatusConflict, "A colleague has taken this case")

		sample, release := ours.get("/console/batches/2/sample"), ours.get("/console/batches/2/release")
		release.submit("reason", "early").expect(http.StatusConflict, "The sample has not passed")
		sampled := strings.TrimPrefix(sample.follow("/accounts/").address, "/console/accounts/")
		w.edit(sampled, apitest.JSON{"name": "남궁다른"})
		sample.submit("verdict", "right").expect(http.StatusConflict, changed)
		sample = ours.get(sample.address)
		sample.submit("verdict", "wrong").expect(http.StatusOK, "its rule is held back")
		sample.submit("verdict", "right").expect(http.StatusConflict, changed)
		release.submit("reason", "early", "override", "yes").expect(http.StatusConflict, changed)
		race("/console/batches/2/revert", tooLate)
	})
}
