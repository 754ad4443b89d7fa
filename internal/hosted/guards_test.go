package hosted_test

import (
	"crypto/tls"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/hosted"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/server"
	"github.com/onefold/onefold/internal/web"
)

var tokenField = regexp.MustCompile(`name="csrf" value="([^"]+)"`)

// A visitor is a browser without the browser: cookies, and nothing else.
type visitor struct {
	shop
	client *http.Client
}

func (s shop) visitor() visitor {
	jar, _ := cookiejar.New(nil)
	return visitor{s, &http.Client{Jar: jar}}
}

// ask sends a request with headers in pairs, and follows redirects.
func (v visitor) ask(method, address string, form url.Values, headers ...string) (*http.Response, string) {
	v.T.Helper()
	request, err := http.NewRequestWithContext(v.T.Context(), method, address, strings.NewReader(form.Encode()))
	if err != nil {
		v.T.Fatal(err)
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := v.client.Do(request)
	if err != nil {
		v.T.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	body, _ := io.ReadAll(response.Body)
	return response, string(body)
}

func (v visitor) token(address string) string {
	_, page := v.ask(http.MethodGet, address, nil) //nolint:bodyclose // ask has
	return tokenField.FindStringSubmatch(page)[1]
}

func TestNoRouteGivesAnythingForAnInvitationOrAKey(t *testing.T) {
	s := newShop(t)
	s.twoAccounts()
	s.oldShop()
	link := s.invite()
	// Even what the company has attested is of no use to whoever finds the link.
	for _, account := range []string{"a", "b"} {
		s.Call(http.MethodPost, "/v1/merges/m/proofs", s.Proof(account)).Expect(http.StatusOK)
	}
	v := s.visitor()
	form := url.Values{"csrf": {v.token(link)}, "account": {"1"}, "keep": {"1"}, "preview": {s.Preview("m").PreviewToken}, "name": {"minji"}}
	keys := []string{""}
	for _, role := range []access.Role{access.Service, access.Support, access.Auditor, access.Admin} {
		keys = append(keys, "Bearer "+s.As(role).Key)
	}
	for _, route := range hosted.Mount(web.NewSite(http.NewServeMux(), s.Ledger, web.Settings{}), s.App).Routes() {
		method, pattern, _ := strings.Cut(route, " ")
		for _, ticket := range []string{path.Base(link), "forged"} {
			for _, key := range keys {
				answer, page := v.ask(method, s.Proofs.URL+strings.ReplaceAll(pattern, "{ticket}", ticket), form, "Authorization", key) //nolint:bodyclose // ask has
				atStart := answer.Request.URL.String() == link
				if !atStart && answer.StatusCode != http.StatusNotFound && answer.StatusCode != http.StatusGone || strings.Contains(page, mailA) || strings.Contains(page, "3,200") {
					t.Errorf("%s answered %d at %s", route, answer.StatusCode, answer.Request.URL.Path)
				}
				if policy := answer.Header.Get("Content-Security-Policy"); !strings.Contains(policy, "frame-ancestors 'none'") || strings.Contains(policy, "unsafe") || answer.Header.Get("Cache-Control") != "no-store" {
					t.Errorf("%s has the headers %v", route, answer.Header)
				}
			}
		}
	}
	if m := s.Merge("m"); m.State != merge.Proposed || m.Version != 1 {
		t.Errorf("the merge was changed: %+v", m)
	}
}

func TestAFormFromElsewhereIsRefused(t *testing.T) {
	s := newShop(t)
	s.twoAccounts()
	link, v := s.invite(), s.visitor()
	own := v.token(link)
	for _, forgery := range []struct {
		token   string
		headers []string
	}{
		{"", nil}, {s.visitor().token(link), nil},
		{own, []string{"Sec-Fetch-Site", "same-site"}}, {own, []string{"Origin", "https://example.net"}},
	} {
		form := url.Values{"csrf": {forgery.token}, "account": {"1"}, "channel": {"email"}}
		if answer, _ := v.ask(http.MethodPost, link+"/send", form, forgery.headers...); answer.StatusCode != http.StatusForbidden { //nolint:bodyclose // ask has
			t.Errorf("%v answered %d", forgery, answer.StatusCode)
		}
	}
	if sent := s.Delivered(""); len(sent) > 0 {
		t.Errorf("%v was sent", sent)
	}
}

func TestCookiesOverTLS(t *testing.T) {
	s := newShop(t)
	request, answer := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/claim?lang=ko", nil), httptest.NewRecorder()
	request.TLS = &tls.ConnectionState{}
	server.Handler(s.App, server.Options{}).ServeHTTP(answer, request)
	cookies := answer.Header().Values("Set-Cookie")
	for _, cookie := range cookies {
		if !strings.HasPrefix(cookie, "__Host-") || !strings.HasSuffix(cookie, "; HttpOnly; Secure; SameSite=Lax") {
			t.Errorf("a cookie is set as %s", cookie)
		}
	}
	if len(cookies) != 2 {
		t.Errorf("the cookies are %q, want the browser's and the language's", cookies)
	}
}
