package privacy_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/participant/participanttest"
	"github.com/onefold/onefold/internal/participant/registry"
	"github.com/onefold/onefold/internal/rules/erasure"
	"github.com/onefold/onefold/internal/rules/orders"
)

func TestTheBooksGoOnTheirDateAndOthersStayWhole(t *testing.T) {
	each(t, func(w world) {
		events, _ := w.plantZelda()
		// Nell has spent on Zelda's order and restored its film, and Zelda has spent on Nell's.
		w.Apply("N", "order.paid", JSON{"order_id": "n", "amount": 10, "currency": "KRW", "points": 50})
		w.Apply("N", "points.spent", JSON{"amount": 20, "order_id": "o"})
		w.Apply("N", "entitlement.granted", JSON{"order_id": "o", "product": "film"})
		w.Apply("B", "points.spent", JSON{"amount": 10, "order_id": "n"})
		w.Apply("N", "order.refunded", JSON{"order_id": "o", "refunded_total": 1000})

		w.erase(accountA)
		w.Call(http.MethodPost, accountA+"/erase", JSON{"reason": "five will do", "keep_until": w.Now().Add(5 * year)}).Expect(http.StatusOK)
		w.Pass(4 * year)
		w.Work()
		equal(w, "the balance before the date", w.Balance("B"), -35)
		equal(w, "legacy orders before the date", w.count("legacy_orders"), 3)
		w.Pass(year)
		w.Work()
		w.Verify()
		equal(w, "the stage", w.erase(accountA).Stage, erasure.Purged)
		for _, rows := range []string{"lots", "uses", "entries", "orders", "entitlements", "sanctions"} {
			equal(w, rows, w.count(rows+" WHERE origin IN ('A', 'B')"), 0)
		}
		equal(w, "events", w.count("events WHERE account <> ''"), 4)
		equal(w, "amounts in other events", w.count(`events WHERE account = '' AND data <> '{"order_id":"o"}'`), 0)
		equal(w, "amounts of her order", w.count("orders WHERE id = 'o' AND facts LIKE '%1000%'"), 0)
		equal(w, "the reason", len(w.opened("4711")), 0)
		w.Post(events[3]).Refused(http.StatusGone, "erased_account")
		w.release("shop", shop)
		equal(w, "legacy orders", w.count("legacy_orders"), 1)

		equal(w, "Nell's balance", w.Balance("N"), 50)
		equal(w, "Nell's film", apitest.All[ledger.Entitlement](w.Client, "/v1/accounts/N/entitlements", 10)[0].Status, orders.Revoked)
		w.Apply("N", "order.cancelled", JSON{"order_id": "n"})
		equal(w, "Nell's balance after her own refund", w.Balance("N"), 0)
	})
}

func TestBooksThatAnUndoEntwinedGoTogether(t *testing.T) {
	each(t, func(w world) {
		w.Create("A", "B", "C", "D")
		for source, target := range map[string]string{"A": "B", "C": "D"} {
			w.Apply(source, "points.granted", JSON{"amount": 100})
			w.Apply(target, "points.granted", JSON{"amount": 500, "expires_at": w.Now().Add(50 * year)})
			if w.Complete(source, source, target); source == "A" {
				w.Apply(target, "points.spent", JSON{"amount": 560})
			}
			w.Undo(source, nil)
		}
		w.Correct("A", "reconcile", JSON{"resolution": "write_off"}).Expect(http.StatusOK)
		stagesLater := func(accounts ...string) (stages []erasure.Stage) {
			for _, account := range accounts {
				w.erase(apitest.AccountPath(account))
			}
			w.Pass(11 * year)
			w.Work()
			w.Verify()
			for _, account := range accounts {
				stages = append(stages, w.erase(apitest.AccountPath(account)).Stage)
			}
			return stages
		}
		equal(w, "with the other side in use", stagesLater("A", "C"), []erasure.Stage{erasure.Shared, erasure.Purged})
		equal(w, "with both erased", stagesLater("A", "B"), []erasure.Stage{erasure.Purged, erasure.Purged})
		equal(w, "lots", w.count("lots"), 1)
	})
}

func TestAParticipantIsAskedUntilItHasDroppedItsJournals(t *testing.T) {
	each(t, func(w world) {
		notes := participanttest.New(w.T.(*testing.T))
		notes.Give("A", "a1")
		_, err := w.Merges.AddParticipant(w.T.Context(), access.CommandLine, "notes", registry.Entry{Endpoint: notes.Endpoint, Timeout: time.Minute})
		equal(w, "the error", err, nil)
		// A's rows have been through two merges, though only the first names it.
		w.Create("A", "B", "C", "D")
		w.Complete("first", "A", "B")
		w.Complete("second", "B", "C")
		w.Undo("second", nil)
		w.Undo("first", nil)
		w.Complete("unrelated", "B", "D")

		notes.Behave(participanttest.Behaviour{Before: func(*http.Request, participanttest.Message) int { return http.StatusServiceUnavailable }})
		w.erase(accountA)
		w.Work()
		equal(w, "pending", w.erase(accountA).PendingParticipants, []string{"notes"})
		notes.Behave(participanttest.Behaviour{})
		w.Pass(time.Minute)
		w.Work()
		equal(w, "pending at last", w.erase(accountA).PendingParticipants, []string{})
		erased := slices.DeleteFunc(notes.Worked(), func(call string) bool { return !strings.HasPrefix(call, "merge.erase") })
		equal(w, "the calls", slices.Sorted(slices.Values(erased)), []string{"merge.erase first", "merge.erase second"})
		w.Undo("unrelated", nil)
	})
}
