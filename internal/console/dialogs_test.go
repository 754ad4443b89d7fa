package console_test

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/delivery"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/proving"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/proof"
)

type mailbox []delivery.Message

func (m *mailbox) Send(_ context.Context, message delivery.Message) error {
	*m = append(*m, message)
	return nil
}

// withMail creates A, which has a verified mailbox, and B.
func (w *world) withMail() *mailbox {
	mail := &mailbox{}
	w.Proofs.Senders = map[proof.Channel]delivery.Sender{proof.Email: mail}
	w.Create("A", "B")
	w.edit("A", apitest.JSON{"email": "a@example.com", "email_verified": true})
	return mail
}

func TestAnInvitationThatIsPostedTwiceIsSentOnce(t *testing.T) {
	each(t, false, func(w *world) {
		mail := w.withMail()
		w.Propose("m", "A", "B")
		o := w.signIn("agent", access.Support)
		for forms := 1; forms <= 2; forms++ {
			form := o.get("/console/merges/m/invite")
			for range 2 {
				form.submit("how", "en").expect(http.StatusOK, "on its way to", "@example.com")
			}
			check(w.t, w.Proofs.SendAll(w.t.Context()))
			records, err := w.Ledger.SearchAudit(w.t.Context(), root, ledger.AuditFilter{Action: "merge.invite"}, ledger.PageAt{Limit: 9})
			check(w.t, err)
			equal(w.t, "the messages", len(*mail), forms)
			equal(w.t, "the records", len(records.Items), forms)
		}
	})
}

func TestATakeoverFromFreezeToReconciliation(t *testing.T) {
	each(t, false, func(w *world) {
		mail := w.withMail()
		w.Apply("A", "points.granted", apitest.JSON{"amount": 70, "wallet": "miles"})
		w.Reserve("m", "A", "B")
		w.work()
		check(w.t, w.Proofs.SendAll(w.t.Context()))
		w.Apply("B", "points.spent", apitest.JSON{"amount": 50, "wallet": "miles"})
		w.Apply("B", "order.paid", apitest.JSON{"order_id": "o1", "amount": 249000, "currency": "KRW"})

		const unfreeze = "/console/accounts/B/unfreeze"
		ours, theirs := w.signIn("ours", access.Support), w.signIn("theirs", access.Support)
		ours.get("/console/accounts/A/freeze").submit("reason", "first").expect(http.StatusOK, "Frozen by ours")
		stale := ours.get(unfreeze)
		theirs.get(unfreeze).submit("reason", "safe").follow("/freeze").submit("reason", "second").expect(http.StatusOK)
		stale = stale.submit("reason", "late").expect(http.StatusConflict, changed, "Frozen by theirs")
		ticket := strings.TrimPrefix((*mail)[0].Link, w.URL+proving.ReportPath)
		check(w.t, w.Proofs.Report(w.t.Context(), access.Caller{Name: "customer", Role: access.Customer}, ticket, ""))
		stale.submit("reason", "late").expect(http.StatusConflict, changed, "A takeover report on A is open: m")
		ours.get("/console/accounts/B").expect(http.StatusOK, "is frozen", "A takeover report on A is open: m")

		ours.get("/console/merges/m/undo?victim=source").submit("reason", "reported").expect(http.StatusOK)
		w.work()
		form := ours.get("/console/merges/m/reconcile").lacks(" checked")
		form.expect(http.StatusOK, "50 points of the wallet “miles”", "₩249,000", "A (the victim)", "B It has the order now")
		form.submit("reason", "settled", "resolution", "collect").expect(http.StatusUnprocessableEntity, "make each choice")
		form.submit("reason", "settled", "resolution", "collect", "order0", "source").expect(http.StatusOK)
		w.work()
		found, err := w.Ledger.Locate(w.t.Context(), root, "o1")
		check(w.t, err)
		equal(w.t, "the order's account", found.Order, "A")
	})
}

func TestAnUndoNamesALaterMergeAndOutlastsEarning(t *testing.T) {
	each(t, false, func(w *world) {
		w.Create("A", "B", "C")
		w.Reserve("first", "A", "B")
		w.work()
		w.Reserve("second", "C", "B")
		w.work()
		o := w.signIn("agent", access.Support)
		blocked := o.get("/console/merges/first/undo").expect(http.StatusOK, "Merge second came later")
		undo := blocked.follow("/merges/second").follow("/undo").expect(http.StatusOK, "follow whatever is earned")
		w.Apply("B", "points.granted", apitest.JSON{"amount": 5})
		undo.submit("reason", "a mistake").expect(http.StatusOK, "The undo has begun")
		w.work()
	})
}

func TestIDsAreTakenExactly(t *testing.T) {
	each(t, false, func(w *world) {
		w.Create("A")
		for _, name := range []id.Account{" sp ", "sp", "a/../b"} {
			_, _, err := w.Links.PutAccount(w.t.Context(), root, name, account.ProfileChange{})
			check(w.t, err)
		}
		o := w.signIn("lead", access.Admin)
		for typed, path := range map[string]string{" sp ": "%20sp%20", "sp": "sp", "sp ": "sp", "a/../b": "a%2F..%2Fb"} {
			shown := o.search(typed).follow("/accounts/")
			equal(w.t, "the page of "+typed, shown.address, "/console/accounts/"+path)
			if typed != "sp " {
				equal(w.t, "the page after revealing", shown.post("/console/reveal", "scope", "account "+typed).expect(http.StatusOK, "Mask again").address, shown.address)
			}
		}
		o.get("/console/accounts/A/merge").submit("account", " sp ", "stays", "this").expect(http.StatusOK)
		equal(w.t, "the source", w.newest("proposed").Source, " sp ")

		early := apitest.Event("not-yet", "points.granted", apitest.JSON{"amount": 5})
		early["id"] = "early"
		w.Post(early).Expect(http.StatusAccepted)
		w.pass(30 * time.Minute)
		held := o.search("early").expect(http.StatusOK, "not-yet", "Waits for its account").lacks("/accounts/").follow("show=held")
		held.follow("/reroute").expect(http.StatusOK, "Points granted", "30 min ago", "Waits for its account").submit("account", " sp ", "reason", "a slip").expect(http.StatusOK)
		equal(w.t, "the balance", w.Balance(" sp "), 5)
	})
}

func TestABannedAccountSaysSo(t *testing.T) {
	each(t, false, func(w *world) {
		w.Create("A")
		o := w.signIn("agent", access.Support)
		w.Apply("A", "sanction.imposed", apitest.JSON{"sanction_id": "1", "kind": "mute"})
		o.get("/console/accounts/A").lacks("is banned")
		w.Apply("A", "sanction.imposed", apitest.JSON{"sanction_id": "2", "kind": "ban"})
		o.get("/console/accounts/A").expect(http.StatusOK, "This account is banned")
	})
}
