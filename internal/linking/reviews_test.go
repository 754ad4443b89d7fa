package linking_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
)

func TestDecisionsOutlastImportsAndLogins(t *testing.T) {
	each(t, func(w world) {
		f := files{
			"L1,a@x.example,Al Fox;L1b,old@x.example,,,,,merged,L1;L2,b@x.example,Bo Lind;L3,c@x.example,Cy Reed;L4,c@x.example,Cy Reed;L5",
			"C1,a@x.example,Al Fox;D1,a@x.example,Al Fox;C2,b@x.example,Bea Lind;C3,c@x.example,Cy Reed", "O1,L1,2024-01-01;O2,L1b,2025-01-01",
		}
		w.release(f)
		path := "/v1/reviews/" + string(w.legacy("L1b").ReviewID)
		equal(w, "the case's accounts", apitest.Get[linking.Case](w.Client, path).LegacyIDs, []match.ID{"L1", "L1b"})
		rivals := apitest.Get[linking.Case](w.Client, "/v1/reviews/"+string(w.legacy("L3").ReviewID)).Rivals
		equal(w, "the rival", len(rivals) == 1 && rivals[0].LegacyID == "L4", true)

		w.Call(http.MethodPost, path+"/decision", JSON{"reason": "forgot the account"}).Refused(http.StatusUnprocessableEntity, "invalid_request")
		w.decide("L1", "nobody").Refused(http.StatusNotFound, "unknown_account")
		w.Call(http.MethodPost, path+"/decision", JSON{"account_id": "D1", "reason": "r", "expected_version": 9}).Refused(http.StatusConflict, "version_conflict")
		for range 2 {
			w.Call(http.MethodPost, path+"/decision", JSON{"account_id": "D1", "reason": "r"}).Expect(http.StatusOK)
		}
		w.Call(http.MethodPost, path+"/decision", JSON{"account_id": "C1", "reason": "r"}).Refused(http.StatusConflict, "wrong_state")
		w.decide("L2", nil).Expect(http.StatusOK)
		w.decide("L3", "C3").Expect(http.StatusOK)
		w.Call(http.MethodPost, w.legacyPath("L5")+"/link", JSON{"account_id": "C2", "reason": "receipt"}).Expect(http.StatusOK)
		w.Call(http.MethodPost, w.legacyPath("L5")+"/link", JSON{"account_id": "C1", "reason": "receipt"}).Refused(http.StatusConflict, "already_linked")

		f.legacy = strings.ReplaceAll(f.legacy, "Bo Lind", "Bea Lind")
		w.release(f)
		w.put("C1", JSON{})
		w.expect("L1 linked D1", "L1b linked D1", "L2 unmatched refused", "L3 linked C3", "L4 review", "L5 linked C2")
		w.sees("D1", "O2 O1")
		equal(w, "open cases", len(w.reviews()), 1)
	})
}

func TestUnlinkingEndsAccessForGoodAndNamesReaders(t *testing.T) {
	each(t, func(w world) {
		f := files{ada.legacy + ";L2,,,,,,merged,L1", ada.current, ada.orders}
		w.release(f)
		key, service := w.legacy("L1").LinkKey, w.As(access.Service)
		service.Call(http.MethodGet, "/v1/accounts/C1/history", nil).Expect(http.StatusOK)
		service.Call(http.MethodGet, "/v1/legacy/shop/orders/O1", nil).Expect(http.StatusOK)
		u := apitest.Read[linking.Unlinking](w.As(access.Support).Call(http.MethodDelete, linkPath(key), nil).Expect(http.StatusOK))
		equal(w, "the readers", fmt.Sprint(len(u.LinkKeys), len(u.Readers), u.Readers[0].Actor, u.Readers[0].Reads), "2 1service key2")

		w.Call(http.MethodDelete, linkPath(key), nil).Expect(http.StatusNotFound)
		w.put("C1", JSON{"birth_date": "1990-01-02"})
		w.release(files{legacy: ada.legacy + ",1990-01-02"})
		w.expect("L1 unmatched refused", "L2 unmatched refused")
		w.sees("C1", "")
		w.Call(http.MethodPost, w.legacyPath("L2")+"/link", JSON{"account_id": "C1", "reason": "a mistake"}).Expect(http.StatusOK)
		w.sees("C1", "O2 O1")
		w.Call(http.MethodGet, linkPath(key)+"/history", nil).Expect(http.StatusNotFound)

		logged := map[string]bool{}
		for _, record := range apitest.All[audit.Record](w.Client, "/v1/audit", 1000) {
			logged[record.Action] = true
		}
		for action := range strings.FieldsSeq("batch.import batch.override legacy.read_account account.read_history legacy.read_order link.remove link.create") {
			equal(w, action+" is on record", logged[action], true)
		}
	})
}

func TestTenReviewersShareTheQueue(t *testing.T) {
	each(t, func(w world) {
		const cases = 30
		var f files
		for i := range cases {
			f.legacy += fmt.Sprintf("L%d,p%[1]d@x.example,Bo Lind;", i)
			f.current += fmt.Sprintf("C%d,p%[1]d@x.example,Bea Lind;", i)
		}
		w.release(f)
		w.put("C7", JSON{})
		w.Call(http.MethodPost, "/v1/reviews/"+string(w.legacy("L9").ReviewID)+"/ask", nil).Expect(http.StatusNoContent)
		queue := w.reviews()
		equal(w, "the queue", fmt.Sprint(len(queue), queue[0].LegacyIDs, queue[1].LegacyIDs), "30 [L9] [L7]")

		w.As(access.Support).Call(http.MethodPost, "/v1/reviews/next", nil).Expect(http.StatusOK)
		w.decide("L9", nil).Refused(http.StatusConflict, "review_taken")
		w.Pass(link.TakeTime)

		var reviewers sync.WaitGroup
		for i := range 10 {
			client := w.Client
			client.Key, _ = w.Keys.Create(w.T.Context(), access.CommandLine, access.Caller{Name: fmt.Sprint("reviewer ", i), Role: access.Support})
			reviewers.Go(func() {
				for r := client.Call(http.MethodPost, "/v1/reviews/next", nil); r.Status == http.StatusOK; r = client.Call(http.MethodPost, "/v1/reviews/next", nil) {
					c := apitest.Read[linking.Case](r)
					equal(w, "what differs", c.Current[0].Differs, []string{"name"})
					decided := client.Call(http.MethodPost, "/v1/reviews/"+string(c.ID)+"/decision", JSON{"account_id": c.Candidates[0], "reason": "a nickname"})
					equal(w, "the decision", decided.Status, http.StatusOK)
				}
			})
		}
		reviewers.Wait()
		equal(w, "open cases", len(w.reviews()), 0)
		w.expect("L9 linked C9", "L29 linked C29")
	})
}

func TestRoles(t *testing.T) {
	each(t, func(w world) {
		clients := map[access.Role]apitest.Client{}
		for _, role := range []access.Role{access.Service, access.Support, access.Auditor} {
			clients[role] = w.As(role)
		}
		for roles, routes := range map[string]string{
			"service support": "GET accounts/x/history,GET accounts/x/links,GET links/x/history,GET legacy/x/accounts/x,GET legacy/x/orders/x," +
				"POST links/x/orders/x/notes,POST reviews/x/ask",
			"support": "DELETE links/x,POST legacy/x/accounts/x/link,POST legacy/search,GET reviews,GET reviews/x,POST reviews/next," +
				"POST reviews/x/decision,GET batches,GET batches/1,GET batches/1/sample,PUT batches/1/sample/x",
			"": "GET legacy/x/accounts,POST batches/1/sample,POST batches/1/release,POST batches/1/revert",
		} {
			for route := range strings.SplitSeq(routes, ",") {
				method, path, _ := strings.Cut(route, " ")
				for role, client := range clients {
					status := client.Call(method, "/v1/"+path, nil).Status
					equal(w, string(role)+" may "+route, status != http.StatusForbidden, strings.Contains(roles, string(role)))
				}
				equal(w, route+" fails", w.Call(method, "/v1/"+strings.ReplaceAll(path, "/x", "/%00%ff"), JSON{}).Status >= 500, false)
			}
		}
	})
}
