package console_test

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/store"
)

func TestASessionEndsWithItsKeyItsTimeOrASignOut(t *testing.T) {
	each(t, false, func(w *world) {
		signedOut := func(what string, o *operator) {
			w.t.Helper()
			equal(w.t, "signed out "+what, o.get("/console/merges").isSignIn(), true)
		}
		gate := w.stranger().get("/console/merges?state=stalled")
		gate.submit("key", "onefold_NOT_A_KEY").expect(http.StatusUnauthorized, "unknown, expired or revoked")
		gate.submit("key", w.key("backend", access.Service)).expect(http.StatusForbidden, "belongs to a program")
		signedOut("after bad keys", gate.operator)
		key := w.key("first", access.Support)
		equal(w.t, "the page after signing in", gate.submit("key", key).address, "/console/merges?state=stalled")
		w.audited("console.sign_in", "first", "")
		for _, elsewhere := range []string{"//example.com", "https://example.com/console", "/console/../v1/audit", "/console/%2E%2e/v1/audit", "/console/..", "/openapi.json"} {
			equal(w.t, "the page after "+elsewhere, gate.submit("key", key, "next", elsewhere).address, "/console")
		}

		// A copy of the cookies is worthless after the sign-out.
		site, _ := url.Parse(w.URL)
		copied := w.stranger()
		copied.client.Jar.SetCookies(site, gate.client.Jar.Cookies(site))
		copied.get("/console").expect(http.StatusOK, "first").post("/console/sign-out").expect(http.StatusOK, "You have signed out")
		signedOut("in the copy", gate.operator)

		revoked := w.signIn("revoked", access.Admin)
		_, err := w.Keys.Revoke(w.t.Context(), root, "revoked")
		check(w.t, err)
		signedOut("once the key is revoked", revoked)

		expiring, idle, busy := w.signIn("expiring", access.Admin), w.signIn("idle", access.Admin), w.signIn("busy", access.Admin)
		_, err = w.Keys.Expire(w.t.Context(), root, "expiring", w.Ledger.Now().Add(time.Minute))
		check(w.t, err)
		const pause = 50 * time.Minute
		for passed := pause; passed < access.SessionTime; passed += pause {
			w.pass(pause)
			busy.get("/console").expect(http.StatusOK, "busy")
			signedOut("once the key has expired", expiring)
		}
		signedOut("after an idle hour", idle)
		w.pass(pause)
		signedOut("after twelve hours", busy)
	})
}

func TestTheChainShowsAChangedRecord(t *testing.T) {
	each(t, false, func(w *world) {
		for i := range 60 {
			w.key(fmt.Sprint("key ", i), access.Support)
		}
		rename := func(seq int64, actor string) {
			check(w.t, w.Ledger.DB.Write(w.t.Context(), func(tx *store.Tx) error {
				tx.Exec("UPDATE audit SET actor = $1 WHERE seq = $2", actor, seq)
				return nil
			}))
		}
		o := w.signIn("reader", access.Auditor)
		log := o.get("/console").expect(http.StatusOK, "No break found", "Not run here yet").lacks("role support")
		log.post("/console/audit/check").expect(http.StatusOK, "Intact through record 63")
		log.post("/console/reveal", "scope", "audit").expect(http.StatusOK, "role support")
		w.audited("audit.reveal", "reader", "")
		o.get("/console/audit?subject=key+7&from=2020-01-01").expect(http.StatusOK, "Made a key").lacks("key 8")
		o.get("/console/audit?to=2020-01-01").expect(http.StatusOK, "No record matches")
		o.get("/console/audit?to=yesterday").expect(http.StatusUnprocessableEntity, "could not be read")

		rename(55, "someone else")
		o.get("/console/audit").expect(http.StatusOK, "Broken after record 54")
		rename(55, access.CommandLine.Name)

		// An old record is found by the whole check alone, which is then remembered.
		rename(3, "someone else")
		o.get("/console/audit").expect(http.StatusOK, "No break found").post("/console/audit/check")
		o.get("/console/audit").expect(http.StatusOK, "Broken after record 2", "changed or removed")
		rename(3, access.CommandLine.Name)
	})
}
