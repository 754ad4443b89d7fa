package openid_test

import (
	"errors"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/onefold/onefold/internal/openid"
	"github.com/onefold/onefold/internal/openid/openidtest"
)

const callback = "http://127.0.0.1/signin/callback"

// signIn plays the browser, and returns the query that the provider calls back with.
func signIn(t *testing.T, p *openid.Provider, subject string) (openid.Attempt, url.Values) {
	t.Helper()
	address, attempt, err := p.Begin(t.Context(), callback)
	if err != nil {
		t.Fatal(err)
	}
	browser := &http.Client{CheckRedirect: func(next *http.Request, _ []*http.Request) error {
		if strings.HasPrefix(next.URL.String(), callback) {
			return http.ErrUseLastResponse
		}
		return nil
	}}
	ask := func(method, address string, form url.Values) (*url.URL, string) {
		request, _ := http.NewRequestWithContext(t.Context(), method, address, strings.NewReader(form.Encode()))
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
		answer, err := browser.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		_ = answer.Body.Close()
		return answer.Request.URL, answer.Header.Get("Location")
	}
	form, _ := ask(http.MethodGet, address, nil)
	_, back := ask(http.MethodPost, p.Issuer+form.Path, url.Values{"id": form.Query()["authRequestID"], "username": {subject}, "password": {openidtest.Password}})
	answer, err := url.Parse(back)
	if err != nil {
		t.Fatal(err)
	}
	return attempt, answer.Query()
}

func TestOnlyTheAttemptThatBeganCanFinishAndOnlyOnce(t *testing.T) {
	issuer := openidtest.Start(t, callback)
	for _, name := range []string{"staff", "kakao", "naver", "google"} {
		settings := issuer.Settings
		settings.Name = name
		p, err := openid.New(settings, "--issuer")
		if err != nil {
			t.Fatal(err)
		}
		for field, spoil := range map[string]func(*openid.Attempt){
			"state":    func(a *openid.Attempt) { a.State = "another" },
			"nonce":    func(a *openid.Attempt) { a.Nonce = "another" },
			"verifier": func(a *openid.Attempt) { a.Verifier = strings.Repeat("x", 43) },
		} {
			attempt, answer := signIn(t, p, "someone")
			spoil(&attempt)
			if who, err := p.Finish(t.Context(), callback, attempt, answer); err == nil {
				t.Errorf("%s let %q in with another %s", name, who.Subject, field)
			}
		}
		for age, fresh := range map[time.Duration]bool{0: true, 5 * time.Minute: false} {
			issuer.Remember(age)
			attempt, answer := signIn(t, p, "someone")
			if who, err := p.Finish(t.Context(), callback, attempt, answer); err != nil || who.Subject != "someone" || who.Fresh != fresh {
				t.Errorf("%s, on a session of %v, gave %+v and error %v", name, age, who, err)
			}
			if _, err := p.Finish(t.Context(), callback, attempt, answer); err == nil {
				t.Errorf("%s took one code twice", name)
			}
		}
		issuer.Remember(0)
		attempt, answer := signIn(t, p, "someone")
		answer.Set("iss", "https://another.example.com")
		if _, err := p.Finish(t.Context(), callback, attempt, answer); !errors.Is(err, openid.ErrDeclined) {
			t.Errorf("%s took another issuer's answer, with error %v", name, err)
		}
	}
}
