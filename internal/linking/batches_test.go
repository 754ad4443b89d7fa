package linking_test

import (
	"fmt"
	"math"
	"net/http"
	"testing"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/rules/link"
)

func (w world) firstBatch(action string, body JSON) apitest.Response {
	w.T.Helper()
	return w.Call(http.MethodPost, "/v1/batches/1/"+action, body)
}

var override = JSON{"override": true, "reason": "cut-over"}

func TestAWrongLinkInTheSampleHoldsBackItsRule(t *testing.T) {
	each(t, func(w world) {
		f := files{legacy: "LE,late@x.example,Ed Late;LP,,Pat Late,,010-3000-0000;"}
		for i := range 5 {
			f.legacy += fmt.Sprintf("LE%d,p%[1]d@x.example,Ada Byron;LP%[1]d,,Bo Lind,,010-2000-000%[1]d;", i)
			f.current += fmt.Sprintf("CE%d,p%[1]d@x.example,Ada Byron;CP%[1]d,,Bo Lind,,010-2000-000%[1]d;", i)
		}
		w.stage(f)
		w.firstBatch("release", JSON{}).Refused(http.StatusConflict, "sample_required")
		w.firstBatch("release", JSON{"override": true}).Refused(http.StatusUnprocessableEntity, "invalid_request")
		w.firstBatch("sample", JSON{"size": 3}).Expect(http.StatusOK)
		w.firstBatch("sample", JSON{"size": 3}).Expect(http.StatusOK)
		w.firstBatch("release", JSON{}).Refused(http.StatusConflict, "sample_required")

		support, wrong := w.As(access.Support), ""
		sample := apitest.All[linking.SampledLink](support, "/v1/batches/1/sample?verdict=pending", 4)
		equal(w, "the sample's size", len(sample), 6)
		for _, s := range sample {
			verdict := "right"
			if s.Rule == "phone_name" && wrong == "" {
				verdict, wrong = "wrong", string(s.Legacy.ID)
				equal(w, "what agrees", s.Current.Agrees, []string{"phone", "name"})
			}
			support.Call(http.MethodPut, "/v1/batches/1/sample/"+string(s.ID), JSON{"verdict": verdict}).Expect(http.StatusNoContent)
		}
		b := apitest.Read[linking.Batch](w.firstBatch("release", JSON{}).Expect(http.StatusOK))
		equal(w, "held back", b.HeldBack, []link.Reason{"phone_name"})
		equal(w, "the bound for 3 right of 3", math.Round(1000*b.Rules[0].ErrorBound), 632)
		other := map[bool]string{true: "LP1", false: "LP0"}[wrong == "LP0"]
		w.expect("LE0 linked CE0", other+" staged", wrong+" unmatched refused")

		w.put("CE", verified("late@x.example", "Ed Late"))
		w.put("CP", JSON{"phone": "010-3000-0000", "phone_verified": true, "name": "Pat Late"})
		w.release(files{legacy: "LQ,,Quin Next,,010-4000-0000", current: "CQ,,Quin Next,,010-4000-0000"})
		w.expect("LE linked CE", "LP staged", "LQ staged")
		w.firstBatch("release", JSON{"lift": []string{"phone_name"}, "reason": "one bad row"}).Expect(http.StatusOK)
		w.expect("LP linked CP", other+" linked", wrong+" unmatched refused")
	})
}

func TestGoingLiveRechecksForMultipleMappings(t *testing.T) {
	each(t, func(w world) {
		w.stage(files{
			legacy:  "L1,a@x.example,Al Fox;L2,b@x.example,Al Fox;L3,c@x.example,Cy Reed,,,kakao:3;L4,d@x.example,Di Moss;L5,e@x.example,Ed Hale",
			current: "C1,a@x.example,Al Fox;C2,b@x.example,Al Fox;C3,c@x.example,Cy Reed;C4,d@x.example,Di Moss",
		})
		w.Complete("m", "C1", "C2")
		w.Create("D3")
		w.Apply("D3", "login.added", JSON{"provider": "kakao", "subject": "3"})
		w.put("D4", verified("d@x.example", "Di Moss"))
		w.put("C5", verified("e@x.example", "Ed Hale"))
		w.expect("L5 staged")
		w.firstBatch("release", override).Expect(http.StatusOK)
		w.expect("L1 review rival_accounts", "L2 review rival_accounts", "L3 review several_candidates", "L4 review several_candidates", "L5 linked C5")
	})
}

func TestRevertEndsABatchsLinksAndKeepsDecisions(t *testing.T) {
	each(t, func(w world) {
		f := files{
			ada.legacy + ";L2,b@x.example,Bo Lind;L3,c@x.example,Cy Reed;L4,d@x.example,Di Moss;L5,e@x.example,Ed Hale",
			ada.current + ";C2,b@x.example,Bea Lind;C3,c@x.example,Cyd Reed", ada.orders,
		}
		w.release(f)
		key := w.legacy("L1").LinkKey
		w.decide("L2", "C2").Expect(http.StatusOK)
		w.put("C4", verified("d@x.example", "Di Moss"))
		for range 2 {
			w.firstBatch("revert", JSON{"reason": "wrong export"}).Expect(http.StatusOK)
		}
		w.put("C1", JSON{})
		w.put("C3", JSON{})
		w.put("C5", verified("e@x.example", "Ed Hale"))
		w.expect("L1 unmatched batch_reverted", "L2 linked C2", "L3 unmatched batch_reverted", "L4 unmatched", "L5 unmatched")
		w.sees("C1", "")
		equal(w, "open cases", len(w.reviews()), 0)
		w.firstBatch("release", override).Refused(http.StatusConflict, "wrong_state")

		w.release(f)
		w.expect("L1 linked C1", "L3 review", "L4 linked C4", "L5 linked C5")
		equal(w, "the key", w.legacy("L1").LinkKey, key)
		var types []string
		for _, change := range apitest.Get[struct {
			Items []ledger.Change `json:"items"`
		}](w.Client, "/v1/changes").Items {
			types = append(types, string(change.Type))
		}
		equal(w, "the feed", types, []string{"links.released", "link.created", "link.created", "links.reverted", "links.released"})
	})
}

func TestReleasingADeltaReleasesOnlyWhatItNames(t *testing.T) {
	each(t, func(w world) {
		named := files{legacy: ada.legacy + ";L3,c@x.example,Cy Reed", current: ada.current}
		w.stage(files{legacy: named.legacy + ";L2,b@x.example,Bo Lind;L4,d@x.example,Di Moss", current: ada.current + ";C2,b@x.example,Bo Lind"})
		w.release(named)
		w.put("C3", verified("c@x.example", "Cy Reed"))
		w.put("C4", verified("d@x.example", "Di Moss"))
		w.expect("L1 linked C1", "L2 staged", "L3 linked C3", "L4 staged")
	})
}
