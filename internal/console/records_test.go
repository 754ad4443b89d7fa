package console_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/export"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/rules/contact"
)

// importShop imports rows of id, email and name, and releases them.
func (w *world) importShop(legacy, current string) {
	w.t.Helper()
	region, err := contact.NewRegion(contact.DefaultRegion)
	check(w.t, err)
	file := func(content string) linking.Export {
		path := filepath.Join(w.t.TempDir(), "accounts.csv")
		check(w.t, os.WriteFile(path, []byte(content), 0o600))
		return linking.Export{Path: path, Options: export.AccountOptions{Region: region}}
	}
	in := linking.Import{System: "shop", Region: contact.DefaultRegion, Release: true}
	in.Legacy, in.Current = file("id,email,name\n"+legacy), file("id,email,name,email_verified\n"+strings.ReplaceAll(current, "\n", ",true\n"))
	_, err = w.Links.Import(w.t.Context(), root, in)
	check(w.t, err)
}

func (w *world) edit(account string, change apitest.JSON) {
	w.t.Helper()
	w.Call(http.MethodPut, apitest.AccountPath(account), change).Expect(http.StatusOK)
}

func (w *world) linksOfA() int {
	w.t.Helper()
	links, err := w.Links.LinksOf(w.t.Context(), root, "A", ledger.PageAt{Limit: 10})
	check(w.t, err)
	return len(links.Items)
}

func (o *operator) search(query string) page {
	o.t.Helper()
	return o.get("/console").post("/console/search", "q", query)
}

func TestAReviewDecidesOnceOnTheRecordsThatWereSeen(t *testing.T) {
	each(t, false, func(w *world) {
		w.importShop("old-a,a@example.com,박서준\nold-b,b@example.com,김하늘\nold-c,c@example.com,이도윤\n",
			"A,a@example.com,박서윤\nB,b@example.com,김바다\nC,c@example.com,이수아\n")
		o := w.signIn("agent", access.Support)
		stale := o.search("old-a").follow("/reviews/")
		w.edit("A", apitest.JSON{"name": "최유나"})
		fresh := stale.submit("account", "A").expect(http.StatusConflict, changed)
		equal(w.t, "the links after a stale decision", w.linksOfA(), 0)

		next := fresh.submit("account", "A").expect(http.StatusOK, "linked to A")
		equal(w.t, "the case after a repeat", fresh.submit("account", "A").expect(http.StatusOK, "linked to A").address, next.address)
		equal(w.t, "the links", w.linksOfA(), 1)
		equal(w.t, "the cases that are taken", strings.Count(o.get("/console/reviews").text(), "With agent"), 1)

		gone := next.post("/console/reviews/vanished", "nobody", "yes").expect(http.StatusConflict, "Go on to the next case")
		gone.post("/console/reviews").expect(http.StatusOK, "Is this the same person?")
	})
}

func TestLinkingByHandComparesFirst(t *testing.T) {
	each(t, false, func(w *world) {
		w.importShop("old-a,old@example.com,박서준\n", "A,new@example.com,박서윤\n")
		o := w.signIn("agent", access.Support)
		first := o.search("old-a").follow("/link?")
		first.submit("account", "nobody").expect(http.StatusNotFound, "No account has that ID")
		stale := first.submit("account", " A ").expect(http.StatusOK, "Differs", "Current account A")
		w.audited("link.compare", "agent", "A")
		w.edit("A", apitest.JSON{"name": "최유나"})
		fresh := stale.submit("reason", "called").expect(http.StatusConflict, changed)
		equal(w.t, "the links before a fresh comparison", w.linksOfA(), 0)

		linked := fresh.submit("reason", "called").expect(http.StatusOK, "The legacy account is linked")
		linked.follow("/unlink").expect(http.StatusOK, "Name 박•", "Email o•", w.Now().Format("2006")).lacks("박서준", "old@example.com", "old-a")
		equal(w.t, "the links", w.linksOfA(), 1)
	})
}

func TestAnErasureListsAllThatItKeptMasked(t *testing.T) {
	each(t, false, func(w *world) {
		const rivals = 7
		var legacy strings.Builder
		for i := range rivals {
			fmt.Fprintf(&legacy, "secret-%d,a@example.com,박서준\n", i)
		}
		w.importShop(legacy.String(), "A,a@example.com,박서윤\n")
		o := w.signIn("lead", access.Admin)
		o.get("/console/accounts/A/freeze").submit("reason", "evidence").expect(http.StatusOK)
		o.get("/console/accounts/A/erase").expect(http.StatusOK, "unfreeze it first").lacks("<textarea", "Erase for good")
		o.get("/console/accounts/A/unfreeze").submit("reason", "settled").expect(http.StatusOK)

		kept := o.get("/console/accounts/A/erase").submit("reason", "ticket 1").expect(http.StatusOK, "were kept").lacks("secret-")
		equal(w.t, "the legacy accounts that are listed", strings.Count(kept.text(), "shop s•"), rivals)
		kept.follow("/search?for=").expect(http.StatusOK, "secret-")
	})
}
