package proving_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-smtp"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/app"
	"github.com/onefold/onefold/internal/proving"
	"github.com/onefold/onefold/internal/proving/provingtest"
	"github.com/onefold/onefold/internal/server"
)

func TestCodesProveBothAccountsAndTheMergeMovesThePoints(t *testing.T) {
	proposed(t, func(w world) {
		w.Apply("a", "points.granted", JSON{"amount": 70})
		w.prove("a", "email", mailA)
		w.Call(http.MethodGet, "/v1/merges/m/preview", nil).Refused(http.StatusConflict, "proof_required")
		equal(w, "where the code went", apitest.Read[proving.Way](w.send("m", "b", "sms", "s")).Masked, "•••0102")
		code := w.Newest(phoneB).Code()
		w.check("m", "b", " "+code[:3]+"-"+code[3:], "s").Expect(http.StatusOK)
		w.Confirm("m", w.Preview("m")).Expect(http.StatusAccepted)
		w.Work()
		equal(w, "the balance", w.Balance("b"), 70)
	})
}

func TestACodeServesOneAccountMergeAndSessionOnce(t *testing.T) {
	proposed(t, func(w world) {
		w.propose("other", "a", "b")
		w.send("m", "a", "email", "s").Expect(http.StatusAccepted)
		code := w.Newest(mailA).Code()
		for _, elsewhere := range [][3]string{{"m", "b", "s"}, {"other", "a", "s"}, {"m", "a", "another browser"}} {
			w.check(elsewhere[0], elsewhere[1], code, elsewhere[2]).Refused(http.StatusUnprocessableEntity, "code_expired")
		}
		w.check("m", "a", provingtest.Other(code), "s").Refused(http.StatusUnprocessableEntity, "wrong_code")
		w.proven(false, false)
		w.check("m", "a", code, "s").Expect(http.StatusOK)
		w.check("m", "a", code, "s").Refused(http.StatusUnprocessableEntity, "code_expired")
		w.proven(true, false)
		w.Pass(31 * time.Minute)
		w.proven(false, false)
	})
}

func TestACodeEnds(t *testing.T) {
	proposed(t, func(w world) {
		w.Create("c")
		for _, end := range []func(code string){
			func(string) { w.Pass(11 * time.Minute) },
			func(code string) {
				for range 5 {
					w.check("m", "b", provingtest.Other(code), "s").Expect(http.StatusUnprocessableEntity)
				}
			},
			func(string) { w.Complete("meanwhile", "c", "b") },
			func(string) { w.Customer("b", "김하늘", "changed@example.com", "") },
		} {
			w.send("m", "b", "email", "s").Expect(http.StatusAccepted)
			code := w.Newest(mailB).Code()
			end(code)
			w.Delivered("")
			w.check("m", "b", code, "s").Refused(http.StatusUnprocessableEntity, "code_expired")
			w.proven(false, false)
		}
	})
}

func TestCodesGoOnlyToTheStoredVerifiedContact(t *testing.T) {
	proposed(t, func(w world) {
		w.Call(http.MethodPut, "/v1/accounts/a", JSON{"email": "unverified@example.com"}).Expect(http.StatusOK)
		w.send("m", "a", "email", "s").Refused(http.StatusUnprocessableEntity, "no_contact")
		w.send("m", "a", "sms", "s").Refused(http.StatusUnprocessableEntity, "no_contact")
		w.Customer("c", "", "third@example.com", "")
		w.send("m", "c", "email", "s").Refused(http.StatusUnprocessableEntity, "proof_invalid")
		w.Customer("a", "", "x@example.com,y@example.com", "")
		w.send("m", "a", "email", "s")
		equal(w, "messages", len(w.Delivered("")), 0)
	})
}

func TestASharedMailboxProvesOneAccount(t *testing.T) {
	proposed(t, func(w world) {
		w.Customer("a", "", strings.ToUpper(mailB), "")
		list := apitest.Get[proving.Checklist](w.Client, "/v1/merges/m/proofs")
		equal(w, "b's ways, since a has only the mailbox", list.Accounts[1].Contacts, []proving.Way{{Channel: "sms", Masked: "•••0102"}})

		// Both codes are asked for before either is typed.
		w.send("m", "b", "email", "s").Expect(http.StatusAccepted)
		codeB := w.Newest(mailB).Code()
		w.prove("a", "email", mailB)
		w.check("m", "b", codeB, "s").Refused(http.StatusUnprocessableEntity, "shared_contact")
		w.send("m", "b", "email", "another browser").Refused(http.StatusUnprocessableEntity, "shared_contact")
		w.proven(true, false)
		w.prove("b", "sms", phoneB)
		w.proven(true, true)
	})
}

func TestASecondClickSendsNoSecondCode(t *testing.T) {
	proposed(t, func(w world) {
		w.send("m", "a", "email", "s").Expect(http.StatusAccepted)
		w.send("m", "a", "email", "s").Expect(http.StatusAccepted)
		equal(w, "messages", len(w.Delivered(mailA)), 1)
	})
}

func TestLimitsHoldAcrossServersMergesAndSessions(t *testing.T) {
	proposed(t, func(w world) {
		other := app.New(w.Ledger)
		other.Proofs.Settings = w.Proofs.Settings
		site := httptest.NewServer(server.Handler(other, server.Options{}))
		defer site.Close()
		servers := []apitest.Client{w.Client, w.Client}
		servers[1].URL = site.URL
		race := func(n, status int, path string, body func(int) JSON) int {
			var calls sync.WaitGroup
			var answered atomic.Int64
			for i := range n {
				calls.Go(func() {
					if answer, _ := servers[i%2].Try(http.MethodPost, "/v1/merges/m"+path, body(i)); answer.Status == status {
						answered.Add(1)
					}
				})
			}
			calls.Wait()
			return int(answered.Load())
		}
		for i := range 4 {
			w.send("m", "a", "email", fmt.Sprint(i)).Expect(http.StatusAccepted)
		}
		equal(w, "sends that were refused", race(6, http.StatusTooManyRequests, "/codes", func(i int) JSON {
			return JSON{"account_id": "a", "channel": "email", "session": fmt.Sprint("late", i)}
		}), 5)
		equal(w, "messages", len(w.Delivered(mailA)), 5)
		equal(w, "guesses that were refused", race(16, http.StatusTooManyRequests, "/codes/check", func(i int) JSON {
			return JSON{"account_id": "a", "code": "no code", "session": fmt.Sprint(i % 4)}
		}), 6)

		w.propose("other", "a", "b")
		refusal := w.send("other", "a", "email", "s").Refused(http.StatusTooManyRequests, "too_many_tries")
		equal(w, "Retry-After", refusal.Header.Get("Retry-After")[:2], "36")
		w.Pass(time.Hour)
		w.prove("a", "email", mailA)
	})
}

func TestOneClientCannotWriteToEveryone(t *testing.T) {
	each(t, func(w world) {
		w.Create("target")
		for i := range 31 {
			account, want := fmt.Sprint("a", i), http.StatusAccepted
			w.Customer(account, "", account+"@example.com", "")
			if w.propose(account, account, "target"); i == 30 {
				want = http.StatusTooManyRequests
			}
			w.Call(http.MethodPost, apitest.MergePath(account)+"/codes",
				JSON{"account_id": account, "channel": "email", "session": "s", "client_ip": fmt.Sprintf("2001:db8::%x", i)}).Expect(want)
		}
		equal(w, "messages", len(w.Delivered("")), 30)
	})
}

func TestAMessageWaitsForTheMailServerWhileItIsOfUse(t *testing.T) {
	proposed(t, func(w world) {
		w.Office.Refuse(&smtp.SMTPError{Code: 451, EnhancedCode: smtp.EnhancedCode{4, 3, 0}, Message: "later"})
		w.send("m", "a", "email", "s").Expect(http.StatusAccepted)
		equal(w, "messages", len(w.Delivered("")), 0)
		w.Pass(5 * time.Minute)
		w.send("m", "b", "email", "s").Expect(http.StatusAccepted)
		equal(w, "messages", len(w.Delivered("")), 0)
		w.Office.Refuse(nil)
		w.Pass(6 * time.Minute)
		equal(w, "codes that had expired and were sent", len(w.Delivered(mailA)), 0)
		w.check("m", "b", w.Newest(mailB).Code(), "s").Expect(http.StatusOK)

		w.Pass(25 * time.Hour)
		if err := w.Proofs.ForgetExpired(w.T.Context()); err != nil {
			w.T.Fatal(err)
		}
		equal(w, "messages", len(w.Delivered("")), 1)
	})
}

func TestTwoSessionsDoNotProveOneMergeBetweenThem(t *testing.T) {
	proposed(t, func(w world) {
		w.prove("a", "email", mailA)
		w.send("m", "b", "email", "another").Expect(http.StatusAccepted)
		w.check("m", "b", w.Newest(mailB).Code(), "another").Expect(http.StatusOK)
		w.Call(http.MethodGet, "/v1/merges/m/preview", nil).Refused(http.StatusConflict, "proof_required")
	})
}

func TestAProofEndsWithTheContactThatGaveIt(t *testing.T) {
	proposed(t, func(w world) {
		w.prove("a", "email", mailA)
		w.prove("b", "email", mailB)
		preview := w.Preview("m")
		w.Customer("a", "Haneul Kim", "recovered@example.com", "")
		w.proven(false, true)
		w.Confirm("m", preview).Refused(http.StatusConflict, "proof_required")
	})
}
