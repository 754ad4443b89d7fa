package proving_test

import (
	"net/http"
	"net/url"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/proving"
)

func TestAVoucherNeedsASecondOperator(t *testing.T) {
	proposed(t, func(w world) {
		support := w.As(access.Support)
		vouch := func() string {
			body := JSON{"account_id": "a", "evidence": "Named the last three orders and the card's digits."}
			return "/v1/vouchers/" + string(apitest.Read[proving.SupportCase](support.Call(http.MethodPost, "/v1/merges/m/vouchers", body).Expect(http.StatusCreated)).ID)
		}
		reason := JSON{"reason": "checked"}
		first := vouch()
		equal(w, "a repeat", vouch(), first)
		support.Call(http.MethodPost, first+"/approve", reason).Refused(http.StatusForbidden, "forbidden")
		waiting := apitest.All[proving.SupportCase](w.Client, "/v1/vouchers", 1)
		equal(w, "the evidence", strings.HasPrefix(waiting[0].Note, "Named"), true)
		w.Call(http.MethodPost, first+"/reject", reason).Expect(http.StatusOK)
		w.Call(http.MethodPost, first+"/approve", reason).Refused(http.StatusConflict, "wrong_state")
		w.proven(false, false)

		stale := vouch()
		w.Create("c")
		w.Complete("meanwhile", "c", "a")
		w.Call(http.MethodPost, stale+"/approve", reason).Refused(http.StatusUnprocessableEntity, "proof_invalid")
		support.Call(http.MethodPost, stale+"/reject", reason).Expect(http.StatusOK)

		w.Call(http.MethodPost, vouch()+"/approve", reason).Expect(http.StatusOK)
		equal(w, "vouchers that wait", len(apitest.All[proving.SupportCase](w.Client, "/v1/vouchers", 1)), 0)
		w.Pass(71 * time.Hour)
		w.proven(true, false)
		w.Pass(2 * time.Hour)
		w.proven(false, false)
	})
}

func TestEveryContactIsToldAndAReportFreezesOnce(t *testing.T) {
	each(t, func(w world) {
		w.Customer("a", "", mailA, "")
		w.Customer("b", "", mailB, phoneB)
		w.Apply("a", "points.granted", JSON{"amount": 100})
		w.Complete("m", "a", "b")
		w.Customer("a", "", "thief@example.com", "") // too late to keep the notice from its owner
		equal(w, "messages", []int{len(w.Delivered(mailA)), len(w.Delivered(mailB)), len(w.Delivered(phoneB)), len(w.Delivered(""))}, []int{1, 1, 1, 3})

		ticket, customer := path.Base(w.Newest(mailA).Link()), access.Caller{Name: "customer", Role: access.Customer}
		report := func() {
			if err := w.Proofs.Report(w.T.Context(), customer, ticket, "I never asked for this"); err != nil {
				w.T.Fatal(err)
			}
		}
		report()
		report()
		w.Send("b", "points.spent", JSON{"amount": 1}).Refused(http.StatusUnprocessableEntity, "frozen")
		reports := apitest.All[proving.SupportCase](w.Client, "/v1/reports", 10)
		equal(w, "the reports", len(reports), 1)
		equal(w, "the victim", reports[0].AccountID, "a")

		w.Undo("m", JSON{"victim": "a"})
		w.Call(http.MethodPost, "/v1/reports/"+url.PathEscape(string(reports[0].ID))+"/close", JSON{"reason": "undone"}).Expect(http.StatusOK)
		w.Call(http.MethodPost, "/v1/accounts/a/unfreeze", JSON{"reason": "undone"}).Expect(http.StatusOK)
		report()
		equal(w, "frozen by a spent link", w.Account("a").Frozen, false)
		equal(w, "the victim's balance", w.Balance("a"), 100)
		w.Pass(31 * 24 * time.Hour)
		equal(w, "an old link", problem.CodeOf(w.Proofs.Report(w.T.Context(), customer, ticket, "")), problem.LinkExpired)
	})
}

func TestInvitations(t *testing.T) {
	proposed(t, func(w world) {
		w.Proofs.Returns = []*url.URL{{Scheme: "https", Host: "shop.example.com", Path: "/my"}}
		invite := func(body any) apitest.Response {
			return w.As(access.Support).Call(http.MethodPost, "/v1/merges/m/invite", body)
		}
		for _, address := range []string{
			"https://shop.example.com.example.net/my", "https://shop.example.com@example.net/my", "http://shop.example.com/my",
			"https://shop.example.com/my/../admin", "https://shop.example.com/mystery", "https://shop.example.com/my/%2e%2e/admin", "//example.net", "javascript:alert(1)",
		} {
			invite(JSON{"return_url": address}).Refused(http.StatusUnprocessableEntity, "invalid_request")
		}
		invite(nil).Expect(http.StatusOK)
		equal(w, "messages", len(w.Delivered("")), 0)
		link := apitest.Read[proving.Link](invite(JSON{"send": true, "language": "ko", "return_url": "https://shop.example.com/my/orders?page=2"}).Expect(http.StatusOK))
		equal(w, "the links that were sent", []string{w.Newest(mailA).Link(), w.Newest(mailB).Link()}, []string{link.URL, link.URL})
		equal(w, "the subject", w.Newest(mailA).Subject, "[Example Shop] 계정 통합 안내")
		w.proven(false, false)
	})
}

func TestAnErasedAccountTakesNoReport(t *testing.T) {
	proposed(t, func(w world) {
		w.Complete("done", "a", "b")
		ticket := path.Base(w.Newest(mailA).Link())
		w.Call(http.MethodPost, "/v1/accounts/b/erase", JSON{"reason": "asked"}).Expect(http.StatusOK)
		err := w.Proofs.Report(w.T.Context(), access.Caller{Role: access.Customer}, ticket, "call me")
		equal(w, "the refusal", problem.CodeOf(err), problem.LinkExpired)
		equal(w, "the reports", len(apitest.All[proving.SupportCase](w.Client, "/v1/reports", 10)), 0)
	})
}
