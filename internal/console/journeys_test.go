package console_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/zitadel/oidc/v3/pkg/oidc"

	"github.com/onefold/onefold/internal/browsertest"
	"github.com/onefold/onefold/internal/console"
	"github.com/onefold/onefold/internal/demo"
	"github.com/onefold/onefold/internal/openid"
	"github.com/onefold/onefold/internal/openid/openidtest"
	"github.com/onefold/onefold/internal/proving"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/worker"
)

// A tour is a browser in a world. Pictures, if asked for, are taken in both languages.
type tour struct {
	*browsertest.Browser
	w *world
}

func (b tour) look(name string) {
	b.w.t.Helper()
	b.Look(name)
	if os.Getenv("ONEFOLD_TEST_SCREENSHOTS") != "" {
		b.Click("한국어")
		b.Look(name)
		b.Click("English")
	}
}

func (b tour) search(query string) {
	b.w.t.Helper()
	b.Press("/")
	// The driver types the character although the page has taken the key.
	browsertest.Eval[string](b.Browser, `document.activeElement.value = ""`)
	b.Submit(query + browsertest.Enter)
}

func (b tour) because(reason, button string) {
	b.w.t.Helper()
	b.Fill("Reason", reason)
	b.Click(button)
}

// signIn uses the company's provider.
func (b tour) signIn(subject string) {
	b.w.t.Helper()
	b.Click("Sign in with your company account")
	b.Fill("Username:", subject)
	b.Fill("Password:", openidtest.Password)
	b.Click("Login")
}

// One browser walks every journey, because starting one is what takes time.
func TestJourneysInABrowser(t *testing.T) {
	t.Parallel()
	w := newWorld(t, filepath.Join(t.TempDir(), "onefold.db"), true)
	company := openidtest.Start(t, w.URL+"/console/sign-in/callback")
	provider, err := openid.New(company.Settings, "issuer")
	check(t, err)
	w.serve(console.Settings{Provider: provider, Staff: console.Staff{
		GroupsClaim: "groups", Admins: []console.Tie{"subject:lead"}, Support: []console.Tie{"group:care"},
	}})
	b := tour{browsertest.Open(t, w.URL, "en"), w}
	ctx, stop := context.WithCancel(t.Context())
	var working sync.WaitGroup
	defer working.Wait()
	defer stop()
	working.Go(func() { worker.New(w.App).Run(ctx) })

	b.enter(company)
	b.findAndUndo()
	b.startVouchAndApprove()
	b.answerAReport()
	b.resumeAndRetry()
	b.review()
	b.checkAndRelease()
	b.readTheLog()
}

func (b tour) enter(company *openidtest.Provider) {
	company.Describe("outsider", func(who *oidc.UserInfo) {
		who.Email, who.Name = "lead", "lead"
		who.AppendClaims("groups", []string{"marketing"})
	})
	company.Describe("agent", func(who *oidc.UserInfo) {
		who.Name = "Care agent"
		who.AppendClaims("groups", []string{"marketing", "care"})
	})
	b.Visit(b.w.URL + "/console")
	b.look("sign-in")
	b.signIn("outsider")
	b.Expect("have no role in this console")
	b.signIn("agent")
	b.Expect("Care agent", "Needs a person")
	b.ExpectNo("Audit log")
	b.look("home")
}

func (b tour) findAndUndo() {
	b.search("010-5555-1000")
	b.look("search")
	b.Click(string(demo.Regular))
	b.Expect("Representative", "reached the ledger of u_1000 at generation 4")
	b.look("account")
	b.ExpectNo("sky1000@example.com")
	b.Click("Reveal")
	b.Expect("sky1000@example.com")
	b.Click("Points")
	b.look("account-points")
	b.Click("mg_")
	b.Expect("The preview that was confirmed", "A coupon is lost")
	b.look("merge-completed")
	b.Click("Undo")
	b.Expect("ORD-PLUS", "Is compensated", "Not everything can be put back")
	b.look("undo")
	b.because("A relative's account.", "Undo the merge")
	b.Expect("Something is left open") // by itself, once the worker has done
	b.look("merge-open")
	b.Click("Reconcile")
	b.look("reconcile")
	b.Toggle("Goodwill")
	b.because("Our mistake.", "Reconcile")
	b.Expect("Reconciled")
	b.w.audited("merge.reconcile", "Care agent", "goodwill: Our mistake.")
	equal(b.w.t, "the balance", b.w.Balance(string(demo.Regular)), 0)

	b.Click(string(demo.Regular))
	b.Click("Unlink")
	b.because("A namesake.", "Unlink")
	b.Expect("None is linked")
	b.search("m41000")
	b.Click("Link by hand")
	b.Fill("Account to link to", string(demo.Regular))
	b.Click("Compare")
	b.Expect("Agrees")
	b.look("link")
	b.because("The same person after all.", "Link")
	b.Expect("Linked by an operator")
}

func (b tour) startVouchAndApprove() {
	b.Click("Start a merge")
	b.look("start")
	b.Fill("The other account", "nobody")
	b.Click("Propose the merge")
	b.Expect("No account has that ID")
	b.Fill("The other account", "u_1025")
	b.Click("Propose the merge")
	b.Click("Send the invitation")
	b.Click("Invite")
	equal(b.w.t, "the link leads to the merge pages", strings.HasPrefix(browsertest.Eval[string](b.Browser, `document.getElementById("link").value`), b.w.URL+proving.MergePath), true)
	b.Look("invited")
	b.Click("Vouch for an account")
	b.Toggle("u_1025")
	b.Fill("Evidence", "Knew the last three orders.")
	b.Click("Ask for approval")
	b.Expect("a colleague must approve it")
	b.Click("Approvals")
	b.look("approvals")
	b.Click("Approve")
	b.look("approve")
	b.because("Called them back.", "Approve")
	b.w.audited("merge.prove", "Care agent", "by operator")
}

func (b tour) answerAReport() {
	b.Click("Takeover reports")
	b.look("reports")
	b.Click("Undo as a takeover")
	b.because("The customer called.", "Undo the merge")
	b.Expect("Something is left open")
	b.Click("Reconcile")
	b.Expect("Who gets order")
	b.look("reconcile-takeover")
	b.Toggle("It has the order now")
	b.because("The order is the intruder's.", "Reconcile")
	b.Click("Close the report")
	b.because("Undone.", "Close the report")
	b.Expect("No report is open")
	victim := b.w.newest(merge.Reconciled).Victim
	b.search(string(victim))
	b.Click(string(victim))
	b.Click("Unfreeze")
	b.because("Safe again.", "Unfreeze the account")
	equal(b.w.t, "frozen", b.w.Account(string(victim)).Frozen, false)
}

func (b tour) resumeAndRetry() {
	b.Click("Participants")
	b.Expect("Failing")
	b.look("participants")
	b.Click("Merges")
	b.look("merges")
	b.Click(string(b.w.newest(merge.Transferring).ID))
	b.look("merge-running")
	b.Click("Home")
	b.Click("Stalled merges")
	b.Click("mg_")
	b.Expect("Failed 5 times in a row")
	b.ExpectNo("Abandon")
	b.look("merge-stalled")
	b.Click("Resume")
	b.Click("Resume")
	b.Expect("Completed")

	b.Click("Held facts")
	b.look("facts")
	b.Click("Retry")
	b.because("A late webhook.", "Retry")
	b.Expect("The fact reached the ledger of", "No fact is parked")
}

func (b tour) review() {
	b.Click("Reviews")
	b.look("reviews")
	b.Click("Start reviewing")
	b.Expect("The names differ", "Differs")
	b.look("case")
	b.Submit("n")
	b.w.audited("review.decide", "Care agent", "nobody: Compared the records")
	b.Submit("s")
	b.Fill("Note", "")
	b.Press("n 1 s") // in a field, keys only type
	b.Press("\u001b")
	b.Submit("1")
	b.Expect("The last case is linked to")
	b.w.audited("review.decide", "Care agent", "Compared the records: n 1 s")
}

func (b tour) checkAndRelease() {
	b.Click("Sign out")
	b.signIn("lead")
	b.Click("Batches")
	b.look("batches")
	b.Click("outlet")
	b.look("batch")
	b.Click("Check the sample")
	b.look("sample")
	for range 9 {
		b.Submit("1")
	}
	b.Expect("Outcomes by reason", "≤ 22.1%")
	b.Click("Release")
	b.look("release")
	b.because("The sample passed.", "Release the batch")
	b.w.audited("batch.release", "lead", "The sample passed.")
	b.Click("Draw a sample")
	b.Fill("Links for each rule", "13")
	b.Click("Draw")
	b.Click("Check the sample")
	b.Submit("n")
	b.Expect("its rule is held back")
	b.Click("outlet")
	b.Click("Revert")
	b.because("The export was wrong.", "Revert the batch")
	b.Expect("This batch's links have ended")
}

func (b tour) readTheLog() {
	b.Click("Audit log")
	b.Click("Check the whole chain")
	b.Expect("Intact through record")
	b.look("audit")
	b.Fill("Action", "batch.revert")
	b.Click("Filter")
	b.Click("Reveal")
	b.Expect("The export was wrong.")
	b.Visit(b.w.URL + "/console/merges/none")
	b.look("missing")
}
