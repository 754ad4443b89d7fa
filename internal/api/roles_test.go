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

type document struct {
	Paths map[string]map[string]struct {
		Security []JSON `json:"security"`
	} `json:"paths"`
}

// besidesAdmin says who may call a route. The first pattern that matches counts.
var besidesAdmin = []struct {
	route string
	roles []access.Role
}{
	{"^GET /v1/audit$", []access.Role{access.Auditor}},
	{"/(reroute|abandon)$", nil},
	{"/(freeze|unfreeze|reconcile|resume|retry|parked)$", []access.Role{access.Support}},
	{"^PUT /v1/accounts/|/v1/events|/(proofs|choices|confirm)$", []access.Role{access.Service}},
	{"/v1/(accounts|merges)", []access.Role{access.Service, access.Support}},
}

func TestEveryRouteNeedsAKeyAndTheRightRole(t *testing.T) {
	each(t, func(w world) {
		anonymous, stranger := w.Client, w.Client
		anonymous.Key, stranger.Key = "", w.Key+"X"
		anonymous.Call(http.MethodGet, "/healthz", nil).Expect(http.StatusOK)
		clients := map[access.Role]apitest.Client{access.Admin: w.Client}
		for _, role := range []access.Role{access.Service, access.Support, access.Auditor} {
			clients[role] = w.As(role)
		}
		checked := 0
		for pattern, operations := range apitest.Get[document](anonymous, "/openapi.json").Paths {
			for method, operation := range operations {
				if len(operation.Security) == 0 {
					continue
				}
				method, path := strings.ToUpper(method), regexp.MustCompile(`\{\w+\}`).ReplaceAllString(pattern, "x")
				anonymous.Call(method, path, nil).Refused(http.StatusUnauthorized, "unauthorized")
				stranger.Call(method, path, nil).Refused(http.StatusUnauthorized, "unauthorized")
				for _, rule := range besidesAdmin {
					if !regexp.MustCompile(rule.route).MatchString(method + " " + path) {
						continue
					}
					for role, client := range clients {
						allowed := role == access.Admin || slices.Contains(rule.roles, role)
						equal(w, string(role)+" may "+method+" "+pattern, client.Call(method, path, nil).Status != http.StatusForbidden, allowed)
					}
					checked++
					break
				}
			}
		}
		if checked < 30 {
			t.Fatalf("the OpenAPI document has only %d of the routes", checked)
		}
	})
}
