package privacy_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/apitest"
)

func (w world) freezeBriefly(path, reason string) {
	w.T.Helper()
	for _, action := range []string{"/freeze", "/unfreeze"} {
		w.Call(http.MethodPost, path+action, JSON{"reason": reason}).Expect(http.StatusOK)
	}
}

func TestAnErasureLeavesTheNotesOnOthersOfTheSameName(t *testing.T) {
	each(t, func(w world) {
		w.release("shop", shop) // batch 1
		w.Create("1", "m3", "77", "C", "D")
		w.Complete("m3", "C", "D")
		w.Undo("m3", nil)
		grant := apitest.Event("1", "points.granted", JSON{"amount": 5})
		grant["id"] = "77"
		w.Post(grant).Expect(http.StatusOK)
		w.freezeBriefly("/v1/accounts/77", "a stranger's")
		const notes = "audit WHERE length(note) > 0 AND action <> 'person.erase'"
		before := w.count(notes)
		w.freezeBriefly("/v1/accounts/1", "their own")

		w.erase("/v1/accounts/1")
		w.erase("/v1/accounts/m3")
		for _, wait := range []time.Duration{0, time.Hour, 11 * year} {
			w.Pass(wait)
			w.Work()
			equal(w, "notes after "+wait.String(), w.count(notes), before)
		}
	})
}

func TestAskingAgainErasesTheNotesWrittenSince(t *testing.T) {
	each(t, func(w world) {
		w.Create("A")
		for _, wait := range []time.Duration{time.Hour, 11 * year} {
			w.erase(accountA)
			w.Pass(wait)
			w.Work()
			w.freezeBriefly(accountA, "Zelda rang")
			equal(w, "late notes", len(w.opened("zelda")["audit.note"]), 2)
			w.erase(accountA)
			equal(w, "what is left of her", len(w.opened("zelda")), 0)
		}
	})
}
