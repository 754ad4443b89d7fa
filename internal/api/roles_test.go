package api_test

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/apitest"
)

// An operation is a route as the OpenAPI document has it.
type operation struct {
	ID       string `json:"operationId"`
	Security []JSON `json:"security"`

	method, path string
}

func (o operation) String() string { return o.method + " " + o.path }

var pathParameter = regexp.MustCompile(`\{\w+\}`)

// operations returns every route that the document has, in a fixed order.
func operations(c apitest.Client) (all []operation) {
	type document struct {
		Paths map[string]map[string]operation `json:"paths"`
	}
	for path, methods := range apitest.Get[document](c, "/openapi.json").Paths {
		for method, o := range methods {
			o.method, o.path = strings.ToUpper(method), path
			all = append(all, o)
		}
	}
	slices.SortFunc(all, func(a, b operation) int { return strings.Compare(a.String(), b.String()) })
	return all
}

const (
	anyone    = "anyone"
	adminOnly = ""
	service   = "service"
	support   = "support"
	both      = "service support"
)

// mayCall says who may call each route besides an admin. It is written from the table of roles in
// docs/api.md, and on purpose not from the code's permissions. A new route needs a line here.
var mayCall = map[string]string{
	"GET /healthz":  anyone,
	"GET /v1/audit": "auditor",

	// A service has the accounts. Support reads and freezes them.
	"PUT /v1/accounts/{id}":                service,
	"GET /v1/accounts/{id}":                both,
	"GET /v1/accounts/{id}/coupons":        both,
	"GET /v1/accounts/{id}/entitlements":   both,
	"GET /v1/accounts/{id}/logins":         both,
	"GET /v1/accounts/{id}/orders":         both,
	"GET /v1/accounts/{id}/points":         both,
	"GET /v1/accounts/{id}/points/entries": both,
	"GET /v1/accounts/{id}/points/lots":    both,
	"GET /v1/accounts/{id}/profile":        both,
	"GET /v1/accounts/{id}/sanctions":      both,
	"GET /v1/accounts/{id}/session":        both,
	"GET /v1/changes":                      both,
	"POST /v1/accounts/{id}/freeze":        support,
	"POST /v1/accounts/{id}/unfreeze":      support,

	// A service erases. Support may hand a person their data.
	"POST /v1/accounts/{id}/erase":                        service,
	"POST /v1/legacy/{system}/accounts/{legacy_id}/erase": service,
	"GET /v1/accounts/{id}/export":                        both,
	"GET /v1/legacy/{system}/accounts/{legacy_id}/export": both,

	// Support has no events, but for the facts that wait for an operator.
	"POST /v1/events":                            service,
	"POST /v1/events/batch":                      service,
	"GET /v1/events":                             service,
	"GET /v1/events/{id}":                        service,
	"PUT /v1/payments/{provider}/customers/{id}": service,
	"PUT /v1/payments/{provider}/orders/{id}":    service,
	"GET /v1/payments/waiting":                   both,
	"GET /v1/parked":                             support,
	"POST /v1/events/{id}/retry":                 support,
	"POST /v1/events/{id}/reroute":               adminOnly,

	// Support proposes, invites and corrects, and never proves, chooses or confirms for a customer.
	"POST /v1/merges":                  both,
	"POST /v1/merges/{id}/invite":      both,
	"GET /v1/merges":                   both,
	"GET /v1/merges/{id}":              both,
	"GET /v1/merges/{id}/details":      both,
	"GET /v1/merges/{id}/items":        both,
	"GET /v1/merges/{id}/preview":      both,
	"GET /v1/merges/{id}/undo-preview": both,
	"POST /v1/merges/{id}/undo":        both,
	"POST /v1/merges/{id}/proofs":      service,
	"PUT /v1/merges/{id}/choices":      service,
	"POST /v1/merges/{id}/confirm":     service,
	"POST /v1/merges/{id}/resume":      support,
	"POST /v1/merges/{id}/reconcile":   support,
	"POST /v1/merges/{id}/abandon":     adminOnly,

	// A service carries a customer's own proofs and claims. Support vouches, and decides cases.
	"GET /v1/merges/{id}/proofs":          both,
	"POST /v1/merges/{id}/codes":          service,
	"POST /v1/merges/{id}/codes/check":    service,
	"POST /v1/accounts/{id}/handover":     service,
	"POST /v1/accounts/{id}/claims":       service,
	"POST /v1/accounts/{id}/claims/codes": service,
	"POST /v1/merges/{id}/vouchers":       support,
	"GET /v1/vouchers":                    support,
	"POST /v1/vouchers/{id}/approve":      support,
	"POST /v1/vouchers/{id}/reject":       support,
	"GET /v1/reports":                     support,
	"POST /v1/reports/{id}/close":         support,

	// A service looks links up and passes on what customers say. Support decides. An admin migrates.
	"GET /v1/accounts/{id}/history":                      both,
	"GET /v1/accounts/{id}/links":                        both,
	"GET /v1/legacy/{system}/accounts/{legacy_id}":       both,
	"GET /v1/legacy/{system}/orders/{order_id}":          both,
	"GET /v1/links/{link_key}/history":                   both,
	"POST /v1/links/{link_key}/orders/{order_id}/notes":  both,
	"POST /v1/reviews/{id}/ask":                          both,
	"POST /v1/legacy/search":                             support,
	"POST /v1/legacy/{system}/accounts/{legacy_id}/link": support,
	"DELETE /v1/links/{link_key}":                        support,
	"GET /v1/reviews":                                    support,
	"GET /v1/reviews/{id}":                               support,
	"POST /v1/reviews/next":                              support,
	"POST /v1/reviews/{id}/decision":                     support,
	"GET /v1/batches":                                    support,
	"GET /v1/batches/{id}":                               support,
	"GET /v1/batches/{id}/sample":                        support,
	"PUT /v1/batches/{id}/sample/{sampled_id}":           support,
	"POST /v1/batches/{id}/sample":                       adminOnly,
	"POST /v1/batches/{id}/release":                      adminOnly,
	"POST /v1/batches/{id}/revert":                       adminOnly,
	"GET /v1/legacy/{system}/accounts":                   adminOnly,
}

func TestEveryRouteNeedsAKeyAndTheRightRole(t *testing.T) {
	each(t, func(w world) {
		clients := map[string]apitest.Client{}
		for _, role := range []access.Role{access.Service, access.Support, access.Auditor, access.Admin} {
			clients[string(role)] = w.As(role)
		}
		anonymous, stranger := w.Client, w.Client
		anonymous.Key, stranger.Key = "", w.Key+"X"
		try := func(route, who string) {
			method, path, _ := strings.Cut(pathParameter.ReplaceAllString(route, "x"), " ")
			for _, keyless := range []apitest.Client{anonymous, stranger} {
				if answer := keyless.Call(method, path, nil); who == anyone {
					answer.Expect(http.StatusOK)
				} else {
					answer.Refused(http.StatusUnauthorized, "unauthorized")
				}
			}
			for role, client := range clients {
				answer := client.Call(method, path, nil)
				if who != anyone && role != "admin" && !slices.Contains(strings.Fields(who), role) {
					answer.Refused(http.StatusForbidden, "forbidden")
				} else if answer.Status == http.StatusUnauthorized || answer.Status == http.StatusForbidden || answer.Status >= http.StatusInternalServerError {
					w.t.Errorf("%s answered %s with %d: %s", route, role, answer.Status, answer.Body)
				}
			}
		}
		for _, o := range operations(anonymous) {
			who, expected := mayCall[o.String()]
			if !expected {
				w.t.Errorf("nothing says who may call %s: add it to mayCall", o)
				continue
			}
			equal(w, "the document says that "+o.String()+" needs a key", len(o.Security) > 0, who != anyone)
			try(o.String(), who)
		}
		try("GET /readyz", anyone)
		try("GET /metrics", "service support auditor")
	})
}
