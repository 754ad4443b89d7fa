package linking_test

import (
	"net/http"
	"testing"
)

const (
	ann, annNow = "L1,a@x.example,Ann Lee", "C1,a@x.example,Ann Lee"
	bob, bobNow = "L2,b@x.example,Bob Ray", "C2,b@x.example,Bob Ray"
	theirOrders = "O1,L1,2024-01-01;O2,L2,2025-01-01"
)

var (
	mergeL1  = files{legacy: "id,status,merged_into;L1,merged,L2"}
	detachL1 = files{legacy: "id,status,merged_into;L1,active,"}
)

func (w world) revert(batch string) {
	w.T.Helper()
	w.Call(http.MethodPost, "/v1/batches/"+batch+"/revert", JSON{"reason": "wrong export"}).Expect(http.StatusOK)
}

func TestTakingBackALegacyMergeEndsOnlyTheLinkThatCameThroughIt(t *testing.T) {
	for name, begin := range map[string]func(w world){
		"a stranger":        func(w world) { w.release(files{ann + ";" + bob, annNow, theirOrders}) },
		"a blank survivor":  func(w world) { w.release(files{ann + ";L2", annNow, theirOrders}) },
		"merged from start": func(w world) { w.release(files{ann + ",,,,merged,L2;L2", annNow, theirOrders}) },
		"a link by hand": func(w world) {
			w.release(files{"L1;L2", annNow, theirOrders})
			w.Call(http.MethodPost, w.legacyPath("L1")+"/link", JSON{"account_id": "C1", "reason": "receipt"}).Expect(http.StatusOK)
		},
	} {
		t.Run(name, func(t *testing.T) {
			each(t, func(w world) {
				begin(w)
				key := w.legacy("L1").LinkKey
				w.release(mergeL1)
				equal(w, "the links that would end", w.stage(detachL1, dryRun).Unlinked, w.release(detachL1).Unlinked)
				w.expect("L1 linked C1", "L2 unmatched")
				w.sees("C1", "O1")
				equal(w, "the key", w.legacy("L1").LinkKey, key)
				equal(w, "open cases", len(w.reviews()), 0)
			})
		})
	}
}

func TestARevertedLegacyMergeLeavesALiveLinkLive(t *testing.T) {
	each(t, func(w world) {
		good := files{ann + ";L2", annNow, theirOrders}
		w.release(good)
		w.stage(mergeL1)
		w.revert("2")
		w.stage(good)
		w.expect("L1 linked C1", "L2 unmatched")
		w.sees("C1", "O1")
	})
}

func TestAStrangerMergedIntoALinkedAccountGoesToReview(t *testing.T) {
	each(t, func(w world) {
		w.release(files{ann + ",1980-01-02;" + bob + ",1955-05-06", annNow, theirOrders})
		w.release(files{legacy: "id,merged_into;L2,L1"})
		w.put("C1", JSON{})
		w.expect("L1 linked C1", "L2 review name_and_birth_differ")
		w.sees("C1", "O1")
		w.decide("L2", "C1").Expect(http.StatusOK)
		w.sees("C1", "O2 O1")
		equal(w, "open cases", len(w.reviews()), 0)
	})
}

func TestALinkFollowsAnExportedMergeOfCurrentAccounts(t *testing.T) {
	each(t, func(w world) {
		w.release(files{ann + ";" + bob, annNow + ";" + bobNow + ";D1,,Ann Lee;D2,,Eve Moss", theirOrders})
		key := w.legacy("L1").LinkKey
		w.stage(files{current: "id,status,merged_into;C1,merged,D1;C2,merged,D2"})
		w.sees("D1", "")
		w.Call(http.MethodPost, "/v1/batches/2/release", override).Expect(http.StatusOK)
		w.expect("L1 linked D1", "L2 linked C2")
		w.sees("D1", "O1")
		w.sees("D2", "")
		equal(w, "the key", w.legacy("L1").LinkKey, key)
		equal(w, "who has a case", []bool{w.legacy("L1").ReviewID != "", w.legacy("L2").ReviewID != ""}, []bool{false, true})

		w.release(files{current: "id,status,merged_into;D1,merged,E1;E1"})
		w.sees("E1", "O1")
	})
}

func TestARefusalOutlastsTheUndoOfAMerge(t *testing.T) {
	each(t, func(w world) {
		w.release(files{legacy: ann + ";" + bob, current: "C1,,Ann Lee;D1,,Ann Lee;C2,,Bob Ray;D2,,Eve Moss"})
		w.Complete("m1", "C1", "D1")
		w.Complete("m2", "C2", "D2")
		w.put("C1", verified("a@x.example", "Ann Lee"))
		w.put("C2", verified("b@x.example", "Bob Ray"))
		w.Call(http.MethodDelete, linkPath(w.legacy("L1").LinkKey), nil).Expect(http.StatusOK)
		w.decide("L2", nil).Expect(http.StatusOK)
		w.Undo("m1", nil)
		w.Undo("m2", nil)
		w.put("C1", JSON{})
		w.put("C2", JSON{})
		w.expect("L1 unmatched refused", "L2 unmatched refused")
	})
}
