package console_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/console"
	"github.com/onefold/onefold/internal/demo"
	"github.com/onefold/onefold/internal/web"
)

const (
	everyone  = "everyone"
	operators = "support auditor admin"
	support   = "support admin"
	auditors  = "auditor admin"
	admins    = "admin"
)

// allowed says who may use each path, whatever the method.
var allowed = map[string]string{
	"/sign-in": everyone, "/sign-in/provider": everyone, "/sign-in/callback": everyone,
	"": operators, "/": operators, "/reveal": operators, "/sign-out": operators,
	"/audit": auditors, "/audit/check": auditors,

	"/search": support, "/link": support,
	"/accounts/{id}": support, "/accounts/{id}/merge": support, "/accounts/{id}/unlink": support,
	"/accounts/{id}/freeze": support, "/accounts/{id}/unfreeze": support,
	"/accounts/{id}/export": support, "/accounts/{id}/erase": admins,

	"/merges": support, "/merges/{id}": support, "/merges/{id}/invite": support, "/merges/{id}/vouch": support,
	"/merges/{id}/undo": support, "/merges/{id}/resume": support, "/merges/{id}/reconcile": support, "/merges/{id}/abandon": admins,
	"/approvals": support, "/approvals/{id}/approve": support, "/approvals/{id}/reject": support,
	"/reports": support, "/reports/{id}/close": support,

	"/reviews": support, "/reviews/{id}": support,
	"/batches": support, "/batches/{id}": support, "/batches/{id}/sample": support,
	"/batches/{id}/draw": admins, "/batches/{id}/release": admins, "/batches/{id}/revert": admins,

	"/facts": support, "/facts/{id}/retry": support, "/facts/{id}/reroute": admins,
	"/participants": support, "/participants/{id}/resume": support,
}

func (w *world) routes() []string {
	return console.Mount(web.NewSite(http.NewServeMux(), w.Ledger, web.Settings{}), w.App, console.Settings{}).Routes()
}

func TestEveryRouteAgainstEachRoleAndNone(t *testing.T) {
	each(t, false, func(w *world) {
		// Signing out comes last.
		routes := append(slices.DeleteFunc(w.routes(), func(r string) bool { return strings.HasSuffix(r, "/sign-out") }), "POST /console/sign-out")
		for _, role := range []access.Role{"", access.Support, access.Auditor, access.Admin} {
			o := w.stranger()
			if role != "" {
				o = w.signIn(string(role)+" person", role)
			}
			form := o.get("/console/sign-in")
			for _, route := range routes {
				method, path, _ := strings.Cut(route, " ")
				who, known := allowed[strings.TrimPrefix(path, "/console")]
				if !known {
					w.t.Fatalf("%s has no expectation", route)
				}
				var answer page
				if path = strings.Replace(path, "{id}", "1", 1); method == http.MethodGet {
					answer = o.get(path)
				} else {
					form.post(path, "csrf", "another").expect(http.StatusForbidden, "did not come from this console")
					answer = form.post(path)
				}
				switch {
				case answer.status >= http.StatusInternalServerError:
					w.t.Errorf("%s answered %d to %q", route, answer.status, role)
				case who == everyone:
					equal(w.t, route+" is forbidden", answer.status == http.StatusForbidden, false)
				case role == "":
					equal(w.t, route+" leads a stranger to the sign-in", answer.isSignIn(), true)
				default:
					equal(w.t, fmt.Sprint(role, " may ", route), answer.status != http.StatusForbidden, strings.Contains(who, string(role)))
					equal(w.t, route+" leads to the sign-in", answer.isSignIn(), path == "/console/sign-out")
				}
			}
		}
	})
}

var (
	// A code has an underscore or a dot in it. The demo's IDs and addresses have a digit too.
	rawCode = regexp.MustCompile(`(?:^| )[a-z]+[._][a-z._]+(?: |$)`)
	english = regexp.MustCompile(`(?:^| )[A-Za-z][a-z]{2,}(?: |$)`)
	// demoWords are names and data, which no page translates.
	demoWords = strings.NewReplacer("English", "", "onefold", "", "verify", "", "wishlist", "", "mall", "", "outlet", "", "night shift", "", "shop backend", "", "demo", "",
		"crawler", "", "root", "", "Plus membership", "", "u_not_signed_up", "")
)

func TestNoLinkIsDeadOrForbiddenAndAKoreanPageIsKorean(t *testing.T) {
	each(t, true, func(w *world) {
		const pagesOfAKind = 2
		digits := regexp.MustCompile(`(reviews/|after=|for=|key=)[^/&]+|\d+`)
		for _, role := range []access.Role{access.Admin, access.Support, access.Auditor} {
			o := w.signIn("crawler", role)
			queue, seen, kinds := []string{"/console?lang=ko", "/console/accounts/" + string(demo.Regular)}, map[string]bool{}, map[string]int{}
			if role == access.Auditor {
				queue = queue[:1]
			}
			for ; len(queue) > 0; queue = queue[1:] {
				p := o.get(queue[0]).expect(http.StatusOK).lacks("&lt;no value", "ZgotmplZ")
				if text := demoWords.Replace(p.text()); rawCode.MatchString(text) || english.MatchString(text) {
					w.t.Errorf("%s says %q %q", p.address, rawCode.FindAllString(text, 5), english.FindAllString(text, 5))
				}
				for _, address := range p.links() {
					// Merges differ by their state, and each state's list leads to one.
					kind := digits.ReplaceAllString(address, "$1")
					if strings.Contains(p.address, "state=") && strings.Contains(address, "/merges/") {
						kind += p.address
					}
					if !seen[address] && kinds[kind] < pagesOfAKind {
						seen[address], queue = true, append(queue, address)
						kinds[kind]++
					}
				}
			}
			if role != access.Auditor && len(seen) < 60 {
				w.t.Errorf("%s reached only %d pages", role, len(seen))
			}
		}
	})
}
