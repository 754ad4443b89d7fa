package privacy_test

import (
	"bytes"
	"maps"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/privacy"
	"github.com/onefold/onefold/internal/rules/feed"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/store"
)

const accountA, accountB = "/v1/accounts/A", "/v1/accounts/B"

// All of Zelda's data has her name in it. She has A and B, and two legacy accounts. Nell has N.
var shop = files{
	"zelda-1,zelda@x.example,Zelda Fitz,;zelda-2,,Zelda Fitz,zelda-1;nell-1,nell@x.example,Nell Gwyn,;",
	"A,zelda@x.example,Zelda Fitz;B,zelda@y.example,Zelda Fitz;N,nell@x.example,Nell Gwyn;",
	"O1,zelda-1,shipped,1200,KRW,kettle,Zelda Fitz;O2,zelda-2,shipped,300,KRW,lamp,Zelda Fitz;O3,nell-1,shipped,50,KRW,cup,Nell Gwyn;",
}

// plantZelda returns the events that hold her data, and her link's key.
func (w world) plantZelda() (events []JSON, key link.Key) {
	w.release("shop", shop)
	key = w.legacy("zelda-1").LinkKey
	login := JSON{"provider": "kakao", "subject": "zelda-at-kakao"}
	events = []JSON{
		apitest.Event("A", "login.added", login), apitest.Event("B", "login.removed", JSON{"provider": "naver", "subject": "zelda-at-naver"}),
		apitest.Event("B", "sanction.imposed", JSON{"sanction_id": "s", "kind": "mute", "reason": "Zelda shouted"}),
		apitest.Event("A", "order.paid", JSON{"order_id": "o", "amount": 1000, "currency": "KRW", "points": 100, "products": []string{"film"}}),
	}
	for _, e := range events {
		w.Post(e).Expect(http.StatusOK)
	}
	w.Propose("m", "A", "B")
	proof := w.Proof("A")
	proof["login"] = login
	w.Call(http.MethodPost, "/v1/merges/m/proofs", proof).Expect(http.StatusOK)
	w.Confirm("m", w.Preview("m")).Expect(http.StatusAccepted)
	w.Work()
	w.Apply("B", "points.spent", JSON{"amount": 30})

	stray := apitest.Event("nobody", "points.granted", JSON{"amount": 5})
	w.Post(stray).Expect(http.StatusAccepted)
	w.Call(http.MethodPost, "/v1/events/"+stray["id"].(string)+"/reroute", JSON{"account_id": "B", "reason": "Zelda rang"}).Expect(http.StatusOK)
	for _, action := range []string{"/freeze", "/unfreeze"} {
		w.Call(http.MethodPost, accountA+action, JSON{"reason": "Zelda rang"}).Expect(http.StatusOK)
	}
	w.Call(http.MethodPost, "/v1/links/"+string(key)+"/orders/O1/notes", JSON{"id": "n", "kind": "return", "text": "Zelda sent it back"}).Expect(http.StatusCreated)
	w.Call(http.MethodPost, "/v1/legacy/search", JSON{"query": "zelda@x.example"}).Expect(http.StatusOK)
	w.Call(http.MethodGet, accountB+"/history", nil).Expect(http.StatusOK)
	return events, key
}

func TestAnErasedPersonIsGoneEvenForWhoeverHoldsTheKeyAndStaysGone(t *testing.T) {
	each(t, func(w world) {
		events, key := w.plantZelda()
		before, nell := w.opened("zelda"), w.opened("nell")
		equal(w, "where she is", slices.Sorted(maps.Keys(before)), []string{
			"audit.note", "legacy_accounts.sealed", "legacy_notes.sealed", "legacy_orders.sealed", "logins.subject", "profiles.sealed", "sanctions.reason",
		})

		e := w.erase(accountA)
		equal(w, "IDs", e.AccountIDs, []id.Account{"B", "A"})
		equal(w, "legacy accounts", e.LegacyAccounts, 2)
		equal(w, "years kept", e.KeepUntil.Year()-e.ErasedAt.Year(), privacy.DefaultKeepYears)
		equal(w, "what is left of her", w.opened("zelda"), map[string][][]byte{})
		equal(w, "what is left of Nell", w.opened("nell"), nell)
		equal(w, "identifiers", w.count("identifiers"), 2)
		equal(w, "readers", w.count("link_reads"), 0)
		equal(w, "merges that know a login", w.count(`merges WHERE record LIKE '%"fingerprint"%' OR record LIKE '%"login"%'`), 0)
		w.expectOverwritten(before)
		w.Verify()

		changes := apitest.Get[struct {
			Items []ledger.Change `json:"items"`
		}](w.Client, "/v1/changes").Items
		equal(w, "the last change", changes[len(changes)-1].Change, feed.Change{Type: feed.Erased, AccountID: "B", AccountIDs: e.AccountIDs})
		equal(w, "the link's end is told", slices.ContainsFunc(changes, func(c ledger.Change) bool { return c.Type == feed.Unlinked && c.LinkKey == string(key) }), true)
		for _, gone := range []string{legacyPath("zelda-1"), legacyPath("zelda-2"), "/v1/links/" + string(key) + "/history"} {
			w.Call(http.MethodGet, gone, nil).Expect(http.StatusNotFound)
		}
		order := apitest.Get[linking.LegacyOrder](w.Client, "/v1/legacy/shop/orders/O1")
		equal(w, "the legacy order", []any{*order.Total, order.Items[0].Name, string(order.LegacyID)}, []any{int64(1200), "kettle", ""})

		// Nothing brings her back.
		for _, event := range events {
			equal(w, "a replay", apitest.Read[ledger.Receipt](w.Post(event).Expect(http.StatusOK)).Replayed, true)
		}
		w.Apply("A", "login.removed", JSON{"provider": "kakao", "subject": "zelda-at-kakao"})
		w.Apply("A", "sanction.imposed", JSON{"sanction_id": "late", "kind": "mute", "reason": "Zelda again"})
		w.Apply("A", "order.refunded", JSON{"order_id": "o", "refunded_total": 500})
		equal(w, "the balance", w.Balance("B"), 25)
		for _, r := range []apitest.Response{
			w.Send("B", "login.added", JSON{"provider": "kakao", "subject": "zelda"}), w.Send("B", "points.spent", JSON{"amount": 1}),
			w.Call(http.MethodPut, accountA, JSON{"name": "Zelda"}), w.Correct("m", "undo", nil),
			w.Call(http.MethodPost, "/v1/merges", JSON{"id": "again", "source": "N", "target": "B"}),
		} {
			r.Refused(http.StatusGone, "erased_account")
		}
		newer := shop
		newer.orders += "O4,zelda-1,shipped,7,KRW,pot,Zelda Fitz;"
		equal(w, "orders left out", w.release("shop", newer).Orders.Erased, 3)
		w.release("other", files{"", shop.current, ""})
		equal(w, "what has come back", w.opened("zelda"), map[string][][]byte{})
		equal(w, "a repeat", w.erase(accountB).ErasedAt, e.ErasedAt)

		// If she returns, she is a new customer, whose login is free.
		w.Call(http.MethodPut, "/v1/accounts/Z", JSON{"email": "zelda@x.example", "email_verified": true, "name": "Zelda Fitz"}).Expect(http.StatusCreated)
		w.Apply("Z", "login.added", JSON{"provider": "kakao", "subject": "zelda-at-kakao"})
		equal(w, "her history", len(apitest.All[linking.LegacyOrder](w.Client, "/v1/accounts/Z/history", 10)), 0)
		equal(w, "Nell's link", w.legacy("nell-1").AccountID, "N")
	})
}

// expectOverwritten looks for old ciphertexts in SQLite's free pages and log.
func (w world) expectOverwritten(old map[string][][]byte) {
	w.T.Helper()
	if store.IsPostgres(w.location) {
		return
	}
	for _, path := range []string{w.location, w.location + "-wal"} {
		content, err := os.ReadFile(path)
		equal(w, "the error", err, nil)
		for column, values := range old {
			equal(w, path+" still has one of "+column, slices.ContainsFunc(values, func(v []byte) bool { return bytes.Contains(content, v) }), false)
		}
	}
}

func TestWhoMayEraseAndWhen(t *testing.T) {
	each(t, func(w world) {
		w.release("shop", shop)
		service := w.As(access.Service)
		erase(w.Client, "/v1/accounts/nobody").Refused(http.StatusNotFound, "unknown_account")
		erase(w.As(access.Support), accountA).Expect(http.StatusForbidden)
		w.Call(http.MethodPost, accountA+"/erase", JSON{"reason": " "}).Refused(http.StatusUnprocessableEntity, "invalid_request")
		refused := func(c apitest.Client, status int, code string) {
			for _, path := range []string{accountA, accountB, legacyPath("zelda-2")} {
				erase(c, path).Refused(status, code)
			}
		}
		w.Reserve("m", "A", "B")
		refused(w.Client, http.StatusConflict, "account_busy")
		w.Work()
		w.Call(http.MethodPost, accountA+"/freeze", JSON{"reason": "a report"}).Expect(http.StatusOK)
		refused(w.Client, http.StatusUnprocessableEntity, "frozen")
		w.Call(http.MethodPost, accountA+"/unfreeze", JSON{"reason": "cleared"}).Expect(http.StatusOK)
		w.Pass(29 * 24 * time.Hour)
		refused(service, http.StatusForbidden, "forbidden")
		w.Pass(24 * time.Hour)
		service.Call(http.MethodPost, accountA+"/erase", JSON{"reason": "asked", "keep_until": w.Now()}).Expect(http.StatusForbidden)
		for _, past := range []time.Time{{}, w.Now().Add(-24 * time.Hour)} {
			for _, path := range []string{accountA, legacyPath("zelda-2")} {
				w.Call(http.MethodPost, path+"/erase", JSON{"reason": "asked", "keep_until": past}).Refused(http.StatusUnprocessableEntity, "invalid_request")
			}
		}
		equal(w, "erasures so far", w.count("erasures"), 0)
		erase(service, accountA).Expect(http.StatusOK)
		equal(w, "erased", w.Account("A").Erased, true)
	})
}

func TestAFactHeldForARetiredIDLosesItsPersonalData(t *testing.T) {
	t.Parallel()
	path := t.TempDir() + "/onefold.db"
	w := world{apitest.NewWorld(t, path, func(c *ledger.Config) { c.Retention = time.Hour }), path}
	w.Create("A", "B")
	w.Complete("m", "A", "B")
	w.Pass(time.Hour)
	held := apitest.Event("A", "login.removed", JSON{"provider": "kakao", "subject": "zelda"})
	w.Post(held).Expect(http.StatusAccepted)
	equal(w, "holds with her", len(w.opened("zelda")["holds.sealed"]), 1)
	w.erase(accountA)
	w.Send("A", "login.removed", JSON{"provider": "naver", "subject": "zelda"}).Expect(http.StatusAccepted)
	equal(w, "what is left of her", len(w.opened("zelda")), 0)
	w.Call(http.MethodPost, "/v1/events/"+held["id"].(string)+"/retry", JSON{"reason": "late"}).Expect(http.StatusOK)
	equal(w, "logins", w.count("logins"), 0)
}

func TestADoubtfulLegacyAccountIsNamedKeptAndNotGivenToTheRival(t *testing.T) {
	each(t, func(w world) {
		twins := files{"zelda-1,home@x.example,Zelda Fitz,;", "A,home@x.example,Zelda Fitz;B,home@x.example,Zelda Fitz;", ""}
		w.release("shop", twins)
		equal(w, "doubtful", w.erase(accountA).DoubtfulLegacyAccounts, []linking.LegacyName{{System: "shop", LegacyID: "zelda-1"}})
		w.Call(http.MethodPut, accountB, JSON{"phone": "010-2345-6789"}).Expect(http.StatusOK)
		w.release("shop", twins)
		reviews := apitest.All[linking.Review](w.Client, "/v1/reviews", 10)
		equal(w, "the case", []any{len(reviews), reviews[0].Candidates, reviews[0].Reason}, []any{1, []id.Account{"B"}, link.RivalErased})
		w.Call(http.MethodPost, "/v1/reviews/"+string(reviews[0].ID)+"/decision", JSON{"account_id": "A", "reason": "a slip"}).Expect(http.StatusConflict)

		for _, erased := range []int{1, 0} {
			equal(w, "legacy accounts erased", w.erase(legacyPath("zelda-1")).LegacyAccounts, erased)
		}
		w.release("shop", twins)
		equal(w, "cases", w.count("reviews"), 0)
		equal(w, "where she is", slices.Collect(maps.Keys(w.opened("zelda"))), []string{"profiles.sealed"})
	})
}

func TestAnExportHasAllOfOnePersonAndNothingOfAnother(t *testing.T) {
	each(t, func(w world) {
		w.plantZelda()
		answer := w.As(access.Support).Call(http.MethodGet, accountA+"/export", nil).Expect(http.StatusOK)
		for _, part := range []string{"zelda@x.example", "zelda@y.example", "zelda-at-kakao", "zelda-at-naver", "Zelda shouted", "zelda-2", "lamp", "Zelda sent it back", "film", `"data":{"amount":30`} {
			equal(w, "it has "+part, strings.Contains(string(answer.Body), part), true)
		}
		equal(w, "it has Nell", strings.Contains(strings.ToLower(string(answer.Body)), "nell"), false)
		p := apitest.Read[privacy.Person](answer)
		equal(w, "its sizes", []int{len(p.Merges), len(p.Orders), len(p.Events), len(p.Points[0].Lots), int(p.Points[0].Balance.Balance)}, []int{1, 1, 6, 2, 75})
		_, err := w.Privacy.Export(w.T.Context(), access.CommandLine, "A", 3)
		equal(w, "too long an export fails", err != nil, true)

		legacy := w.Call(http.MethodGet, legacyPath("nell-1")+"/export", nil).Expect(http.StatusOK)
		equal(w, "Nell's has her order", strings.Contains(string(legacy.Body), "cup") && !strings.Contains(string(legacy.Body), "elda"), true)
		equal(w, "exports on record", w.count("audit WHERE action = 'person.export'"), 2)
	})
}

func TestFactsHeldForAnUnknownIDAreExportedAndErased(t *testing.T) {
	each(t, func(w world) {
		w.Send("A", "sanction.imposed", JSON{"sanction_id": "s", "kind": "mute", "reason": "Zelda shouted"}).Expect(http.StatusAccepted)
		events := apitest.Get[privacy.Person](w.Client, accountA+"/export").Events
		equal(w, "the export has the reason", len(events) == 1 && bytes.Contains(events[0].Data, []byte("Zelda shouted")), true)
		w.Call(http.MethodGet, accountB+"/export", nil).Refused(http.StatusNotFound, "unknown_account")

		equal(w, "IDs", w.erase(accountA).AccountIDs, []id.Account{"A"})
		equal(w, "what is left of her", len(w.opened("zelda")), 0)
		w.Verify()
		w.Work()
		equal(w, "holds, and what is left of her", []int{int(w.count("holds")), len(w.opened("zelda"))}, []int{0, 0})
	})
}
