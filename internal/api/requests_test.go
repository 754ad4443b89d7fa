package api_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/audit"
	"github.com/onefold/onefold/internal/rules/account"
)

func TestABadRequestNamesItsFieldAndChangesNothing(t *testing.T) {
	each(t, func(w world) {
		event := func(eventType, data string) string {
			return fmt.Sprintf(`{"id":"e","type":%q,"account_id":"A","data":%s}`, eventType, data)
		}
		for _, c := range []struct{ call, body, names string }{
			{"POST /v1/events", event("points.granted", `{"amount":1,"expire_at":"2030-01-01T00:00:00Z"}`), "data.expire_at"},
			{"POST /v1/events", event("points.granted", `{"Amount":1}`), "data.Amount"},
			{"POST /v1/events", event("points.granted", `{"amount":1,"expires_at":"2030-01-01"}`), "data.expires_at"},
			{"POST /v1/events", event("points.granted", `{"amount":1,"expires_at":"0001-01-01T00:00:00Z"}`), "data.expires_at"},
			{"POST /v1/events", event("points.granted", `{"amount":0}`), "data.amount"},
			{"POST /v1/events", event("points.granted", `{"amount":1.5}`), "data.amount"},
			{"POST /v1/events", event("points.granted", `{"amount":"1"}`), "data.amount"},
			{"POST /v1/events", event("points.granted", `{"amount":9223372036854775808}`), "data.amount"},
			{"POST /v1/events", event("points.granted", `null`), "data.amount"},
			{"POST /v1/events", event("order.refunded", `{"order_id":"o"}`), "data.refunded_total"},
			{"POST /v1/events", event("order.paid", `{"order_id":"o\u0000","amount":1,"currency":"KRW"}`), "data.order_id"},
			{"POST /v1/events", event("opening.debt", `{"amount":1}`), "type"},
			{"POST /v1/events", event("points.granted", strings.Repeat("[", 20_000)), "nested more than 32 deep"},
			{"POST /v1/events", event("points.granted", `{"amount":1}`) + "{}", "not JSON"},
			{"POST /v1/events", "", "body"},
			{"POST /v1/events/batch", `{}`, "events"},
			{"POST /v1/events/batch", `{"events":[],"events":[]}`, "events"},
			{"POST /v1/events/batch", `{"events":[` + strings.Repeat(event("points.granted", `{"amount":1}`)+",", 1000) + `{}]}`, "1000"},
			{"PUT /v1/accounts/A", `{"emial":"kim@example.com"}`, "emial"},
			{"PUT /v1/accounts/A", `{"Email":"kim@example.com"}`, "Email"},
			{"PUT /v1/accounts/A", `{"email":["kim@example.com"]}`, "email"},
			{"PUT /v1/accounts/" + strings.Repeat("가", 67), `{}`, "path.id"},
			{"GET /v1/accounts/%FF", "", "path.id"},
			{"GET /v1/accounts/A/points?walet=miles", "", "walet"},
			{"GET /v1/accounts/A/orders?limit=1001", "", "limit"},
			{"GET /v1/accounts/A/orders?cursor=bm9uc2Vuc2U", "", "cursor"},
			{"POST /v1/merges", `{"id":"m","source":"A"}`, "target"},
			{"PUT /v1/merges/m/choices", `{"leave_behind":["sanctions"]}`, "leave_behind"},
			{"POST /v1/merges/m/undo", `{"correction_id":"c","expected_version":1}`, "reason"},
		} {
			method, path, _ := strings.Cut(c.call, " ")
			answer := w.Call(method, path, c.body)
			text := string(answer.Body)
			if answer.Status != http.StatusBadRequest && answer.Status != http.StatusUnprocessableEntity ||
				answer.Code() != "invalid_request" || !strings.Contains(text, c.names) || strings.Contains(text, "kim@") {
				t.Errorf("%s %.80s answered %d %s, want invalid_request naming %s", c.call, c.body, answer.Status, text, c.names)
			}
		}
		w.Call(http.MethodPost, "/v1/events", strings.Repeat(" ", 1<<20+1)).Refused(http.StatusRequestEntityTooLarge, "invalid_request")
		w.Call(http.MethodGet, "/v1/events/e", nil).Refused(http.StatusNotFound, "unknown_event")
		w.Call(http.MethodGet, "/v1/nothing", nil).Refused(http.StatusNotFound, "not_found")
	})
}

func TestIDsAreTheCallersOwnAndComparedExactly(t *testing.T) {
	each(t, func(w world) {
		ids := []string{"/", "//", "a", "a ", "a/b", "a%2Fb", "../a", "auth0|5f7c", "김'; --", "$1", "é", "e\u0301", strings.Repeat("x", 200)}
		w.Create(ids...)
		for i, id := range ids {
			w.grant(id, i+1)
		}
		for i, id := range ids {
			equal(w, "the ID", string(w.Account(id).ID), id)
			equal(w, "the balance of "+id, w.Balance(id), int64(i+1))
		}
	})
}

func TestAProfileChangesOnlyWhereTold(t *testing.T) {
	each(t, func(w world) {
		put := func(change JSON) account.Profile {
			w.Call(http.MethodPut, "/v1/accounts/A", change).Expect(http.StatusOK)
			return apitest.Get[account.Profile](w.Client, "/v1/accounts/A/profile")
		}
		put(JSON{"email": "a@example.com", "email_verified": true, "phone": "010-5555-0100", "phone_verified": true})
		equal(w, "the profile", put(JSON{"email": "b@example.com", "phone": "010-5555-0100", "name": "김하늘"}),
			account.Profile{Email: "b@example.com", Phone: "010-5555-0100", PhoneVerified: true, Name: "김하늘"})
		w.Complete("m", "A", "B")
		equal(w, "the target's profile", apitest.Get[account.Profile](w.Client, "/v1/accounts/B/profile"), account.Profile{})
	})
}

func TestTheAuditLogHasEachActionOnceAndEachReadOfPersonalData(t *testing.T) {
	each(t, func(w world) {
		w.Complete("m", "A", "B")
		w.propose("m", "A", "B")
		w.propose("refused", "A", "B")
		w.logins("A")
		w.Undo("m", JSON{"reason": "the wrong person"})
		expectList(w, "/v1/audit", func(r audit.Record) string { return strings.TrimSpace(r.Action + " " + r.Subject + " " + r.Note) }, []string{
			"key.create admin key role admin", "merge.propose m A into B", "merge.prove m A", "merge.prove m B", "merge.preview m",
			"merge.confirm m", "account.read_logins A", "merge.undo m the wrong person",
		})
	})
}
