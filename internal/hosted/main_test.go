package hosted_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"testing"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/browsertest"
	"github.com/onefold/onefold/internal/openid"
	"github.com/onefold/onefold/internal/openid/openidtest"
	"github.com/onefold/onefold/internal/proving"
	"github.com/onefold/onefold/internal/proving/provingtest"
	"github.com/onefold/onefold/internal/server"
	"github.com/onefold/onefold/internal/web"
	"github.com/onefold/onefold/internal/words"
	"github.com/onefold/onefold/internal/words/wordstest"
)

type JSON = apitest.JSON

func TestMessages(t *testing.T) { wordstest.Check(t, "../web") }

const (
	mailA, mailB = "haneul@example.net", "sky.kim@example.com"
	phoneB       = "+821055550102"
	// htmlName would run a script or load an image, were it taken for markup.
	htmlName = `<img src=x onerror=alert(1)>"Kim"`
	logo     = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><circle cx="16" cy="16" r="16" fill="#0b7a5c"/><path d="M9 21c0-8 5-12 14-12 0 9-4 14-14 12z" fill="#fff"/></svg>`
)

// A shop is a company's site, with a mail server, a gateway and a login provider.
type shop struct {
	provingtest.World
	kakao *openidtest.Provider
}

func newShop(t *testing.T) shop {
	t.Helper()
	t.Parallel()
	s := shop{World: provingtest.New(t, filepath.Join(t.TempDir(), "onefold.db"))}
	site := httptest.NewUnstartedServer(nil)
	s.Proofs.URL = "http://" + site.Listener.Addr().String()
	s.Proofs.Returns = []*url.URL{{Scheme: "https", Host: "shop.example.com"}}
	s.kakao = openidtest.Start(t, s.Proofs.URL+"/signin/callback")
	settings := s.kakao.Settings
	settings.Name = "kakao"
	provider, err := openid.New(settings, "")
	if err != nil {
		t.Fatal(err)
	}
	s.Proofs.Providers = []*openid.Provider{provider}
	look := web.Settings{URL: s.Proofs.URL, Support: "mailto:help@example.com", Brand: web.Brand{Company: s.Proofs.Company}}
	if look.Logo, err = web.NewLogo("logo.svg", []byte(logo)); err != nil || look.Colour.UnmarshalText([]byte("#0b7a5c")) != nil {
		t.Fatal("the brand was refused")
	}
	site.Config.Handler = server.Handler(s.App, server.Options{Pages: server.Pages{Site: look}})
	site.Start()
	t.Cleanup(site.Close)
	return s
}

// invite proposes merge m of a into b, and returns its link.
func (s shop) invite() string {
	s.T.Helper()
	s.Call(http.MethodPost, "/v1/merges", JSON{"id": "m", "source": "a", "target": "b"}).Expect(http.StatusCreated)
	return apitest.Read[proving.Link](s.Call(http.MethodPost, "/v1/merges/m/invite", nil).Expect(http.StatusOK)).URL
}

func (s shop) handOver(account string, request JSON) string {
	s.T.Helper()
	return apitest.Read[proving.Link](s.Call(http.MethodPost, apitest.AccountPath(account)+"/handover", request).Expect(http.StatusOK)).URL
}

// A customer reads the pages in one language.
type customer struct {
	*browsertest.Browser
	korean bool
}

func (s shop) customer(language words.Language) customer {
	s.T.Helper()
	return customer{browsertest.Open(s.T, s.Proofs.URL, string(language)), language == words.Korean}
}

// say picks the words in the customer's language.
func (c customer) say(english, korean string) string {
	if c.korean {
		return korean
	}
	return english
}

func (c customer) typeCode(code string) {
	c.Fill(c.say("6-digit code", "인증번호 6자리"), code)
	c.Submit(browsertest.Enter)
}

func (c customer) signIn(link, subject string) {
	c.Click(link)
	c.Fill("Username:", subject)
	c.Fill("Password:", openidtest.Password)
	c.Click("Login")
}

func inBothLanguages(t *testing.T, test func(shop, customer)) {
	t.Parallel()
	for _, language := range words.Languages {
		t.Run(string(language), func(t *testing.T) {
			s := newShop(t)
			test(s, s.customer(language))
		})
	}
}
