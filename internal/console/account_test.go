package console_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/demo"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
)

func TestNamesAreOnlyText(t *testing.T) {
	each(t, false, func(w *world) {
		const tag = `<img src=x onerror="alert(1)">`
		o := w.signIn(tag, access.Admin)
		target := `"><svg/onload=alert(1)>` + tag
		w.Call(http.MethodPut, apitest.AccountPath(target), apitest.JSON{"name": tag}).Expect(http.StatusCreated)
		for i, source := range []string{".", "..", "/", "~", "a/../b?c#d%2F", "김 하늘", "{{.CSRF}}"} {
			_, _, err := w.Links.PutAccount(w.t.Context(), root, id.Account(source), account.ProfileChange{})
			check(w.t, err)
			w.Apply(source, "coupon.granted", apitest.JSON{"code": tag})
			w.Reserve(fmt.Sprint(tag, i), source, target)
			w.work()
			o.get("/console").post("/console/search", "q", source).follow("/accounts/").expect(http.StatusOK, source+" is an old ID", target).lacks("<img src=x", "<svg/")
		}
		shown := o.get("/console").post("/console/search", "q", target).follow("/accounts/")
		merged := o.get("/console/merges").follow("/merges/")
		for _, p := range []page{
			shown.post("/console/reveal", "scope", "account "+target), shown.follow("tab=coupons"), shown.follow("/freeze").submit("reason", tag),
			merged, merged.follow("/undo"), o.get("/console/audit").post("/console/reveal", "scope", "audit"),
		} {
			p.expect(http.StatusOK, tag).lacks("<img src=x", "<svg/")
		}
		o.get("/console/accounts/%00").expect(http.StatusNotFound)
		o.get("/console/merges?after=%00").expect(http.StatusUnprocessableEntity)
	})
}

func TestPersonalDataIsMaskedAndStaysOutOfAddresses(t *testing.T) {
	each(t, true, func(w *world) {
		o := w.signIn("agent", access.Support)
		profile, err := w.Ledger.Profile(w.t.Context(), root, demo.Regular)
		check(w.t, err)
		links, err := w.Links.LinksOf(w.t.Context(), root, demo.Regular, ledger.PageAt{Limit: 1})
		check(w.t, err)
		personal := []string{profile.Name, profile.Email, profile.Phone, profile.BirthDate, string(links.Items[0].LegacyID), "3141592653"}

		for _, query := range []string{strings.ToUpper(profile.Email), "010-5555-1000", string(links.Items[0].LegacyID), string(links.Items[0].LinkKey), "OLD-71000", "ORD-PLUS"} {
			found := o.get("/console").post("/console/search", "q", query).expect(http.StatusOK).lacks(profile.Name)
			equal(w.t, "the address of a search has its query", strings.Contains(found.address, url.QueryEscape(query)), false)
			w.audited("legacy.search", "agent", "")
			found.follow("/accounts/").expect(http.StatusOK, "Account "+string(demo.Regular)).lacks(personal...)
		}
		o.get("/console").post("/console/search", "q", "nobody@example.com").expect(http.StatusOK, "Nothing matches")

		masked := o.get("/console/accounts/" + string(demo.Regular) + "?tab=history").lacks("OLD-71000")
		masked.post("/console/reveal", "scope", "account "+string(demo.Regular)).expect(http.StatusOK, append(personal, "OLD-71000")...)
		w.audited("account.reveal", "agent", "")
		o.get("/console/accounts/u_1020").lacks("1020@example.com")
		w.pass(6 * time.Minute)
		o.get(masked.address).lacks(personal...)
	})
}

func TestTheTimelineHasEachMomentOnceAcrossItsPages(t *testing.T) {
	each(t, false, func(w *world) {
		w.Create("A", "B")
		for i := range 60 {
			if w.Apply("A", "points.granted", apitest.JSON{"amount": 1}); i == 20 {
				w.Reserve("m", "A", "B")
				w.Send("A", "coupon.granted", apitest.JSON{"code": "held"}).Expect(http.StatusAccepted)
				w.work()
			}
		}
		o := w.signIn("agent", access.Support)
		p := o.get("/console/accounts/B")
		all := []string{p.text()}
		for range 2 {
			p = p.follow("until=")
			all = append(all, p.text())
		}
		for text, times := range map[string]int{"ledger of A at generation 1": 21, "ledger of B at generation 2": 40, "Accounts merged": 1, "Merge proposed": 1} {
			equal(w.t, "how often it says "+text, strings.Count(strings.Join(all, "\n"), text), times)
		}
		p.lacks("Next page")
		o.get("/console").expect(http.StatusOK, "Merges confirmed 1 Facts held 1")
		o.get("/console/merges/m").expect(http.StatusOK, "The preview that was confirmed Points A: 21 · B: 0 21")
	})
}

func TestAPersonIsExportedAndErased(t *testing.T) {
	each(t, false, func(w *world) {
		w.Create("B")
		w.Call(http.MethodPut, apitest.AccountPath("A"), apitest.JSON{"email": "gone@example.com"}).Expect(http.StatusCreated)
		w.Reserve("m", "A", "B")
		w.work()
		agent := w.signIn("agent", access.Support)
		form := agent.get("/console/accounts/A").follow("/export")
		form.submit().expect(http.StatusUnprocessableEntity, "Say why")
		form.submit("reason", "ticket 2").expect(http.StatusOK, `"email": "gone@example.com"`)
		w.audited("person.export", "agent", "")
		w.audited("person.explain_export", "agent", "ticket 2")
		erased := w.signIn("lead", access.Admin).get("/console/accounts/B/erase").submit("reason", "ticket 1").expect(http.StatusOK, "Erased")
		erased.post("/console/reveal", "scope", "account B").expect(http.StatusOK).lacks("example.com")
	})
}
