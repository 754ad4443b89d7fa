package e2e

import (
	"net/http"
	"regexp"
	"testing"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/browsertest"
	"github.com/onefold/onefold/internal/delivery/deliverytest"
	"github.com/onefold/onefold/internal/proving"
)

func TestAServerSendsCodesAndNoticesAsConfigured(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		office := deliverytest.Start(t)
		srv := s.serve("--company", "Example Shop", "--language", "ko", "--smtp-url", office.SMTPURL, "--mail-from", deliverytest.From,
			"--sms-url", office.SMSURL, "--sms-secret", office.SMSSecret)
		const mailbox, phone = "a@example.com", "+821055550102"
		srv.Call(http.MethodPut, "/v1/accounts/a", apitest.JSON{"email": mailbox, "email_verified": true}).Expect(http.StatusCreated)
		srv.Call(http.MethodPut, "/v1/accounts/b", apitest.JSON{"phone": "010-5555-0102", "phone_verified": true}).Expect(http.StatusCreated)
		srv.Call(http.MethodPost, "/v1/merges", apitest.JSON{"id": "m", "source": "a", "target": "b"}).Expect(http.StatusCreated)
		for _, way := range [][3]string{{"a", "email", mailbox}, {"b", "sms", phone}} {
			srv.Call(http.MethodPost, "/v1/merges/m/codes", apitest.JSON{"account_id": way[0], "channel": way[1], "session": "s"}).Expect(http.StatusAccepted)
			eventually(t, "the code arrives", func() bool { return len(office.To(way[2])) == 1 })
			srv.Call(http.MethodPost, "/v1/merges/m/codes/check", apitest.JSON{"account_id": way[0], "code": office.To(way[2])[0].Code(), "session": "s"}).Expect(http.StatusOK)
		}
		link := apitest.Read[proving.Link](srv.Call(http.MethodPost, "/v1/merges/m/invite", nil).Expect(http.StatusOK))
		if page := srv.Call(http.MethodGet, link.URL[len(srv.URL):], nil).Expect(http.StatusOK).Body; !regexp.MustCompile(`(?s)lang="ko".*Example Shop`).Match(page) {
			t.Errorf("the invitation's page is not the company's, in Korean: %s", page)
		}
		srv.Confirm("m", srv.Preview("m")).Expect(http.StatusAccepted)
		eventually(t, "both contacts are told", func() bool { return len(office.To("")) == 4 })
		srv.Call(http.MethodGet, "/demo/inbox", nil).Expect(http.StatusNotFound)
		s.verify()
	})
}

func TestPageSettingsAreCheckedAtStart(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	for phrase, flags := range map[string][]string{
		"--public-url is plain HTTP": {"--public-url", "http://accounts.example.com"},
		"a host of its own":          {"--public-url", "https://example.com/onefold"},
		"six hexadecimal digits":     {"--colour", "red;}"},
		"--smtp-url is not":          {"--smtp-url", "mail.example.com:25", "--mail-from", "a@example.com"},
		"--sms-secret is not":        {"--sms-url", "https://sms.example.com", "--sms-secret", "short"},
		"--login-issuer staff=URL":   {"--login-client", "staff=1"},
		"--login-client kakao=ID":    {"--login-secret", "kakao=1"},
		"give --public-url":          {"--smtp-url", "smtps://mail.example.com", "--mail-from", "a@example.com"},
		"have one issuer":            {"--login-client", "kakao=1;staff=2", "--login-issuer", "staff=https://kauth.kakao.com"},
		"--apple-key":                {"--login-client", "apple=1"},
		"--return-url is not a URL":  {"--return-url", "shop.example.com"},
		"--support-url is not a URL": {"--support-url", "javascript:alert(1)"},
	} {
		s.run(append([]string{"serve", "--listen", "127.0.0.1:0"}, flags...)...).expect(2, phrase)
	}
}

func TestANewcomerWalksBothJourneysInTheDemo(t *testing.T) {
	t.Parallel()
	demo, start := newSite(t, "").start("demo", "--serve", "--listen", "127.0.0.1:0"), regexp.MustCompile(`(http://\S+)/demo\n`)
	eventually(t, "the demo is up", func() bool { return start.MatchString(demo.stdout.String()) })
	address := start.FindStringSubmatch(demo.stdout.String())[1]
	b := browsertest.Open(t, address, "en")
	inbox := b.Another()
	inbox.Visit(address + "/demo/inbox")
	b.Visit(address)
	b.Look("demo")
	b.Click("Open the invitation")
	for _, mailbox := range []string{"haneul1@example.net", "sky.kim1@example.com"} {
		b.Click("Email a code")
		inbox.Expect(mailbox)
		b.Fill("6-digit code", regexp.MustCompile(`\d{6}`).FindString(inbox.Text()))
		b.Click("Verify")
	}
	b.Click("See the result")
	b.Click("Merge my accounts")
	b.Expect("Your accounts are merged", "4,700")
	inbox.Expect("If it wasn't you")
	inbox.Look("inbox")

	b.Click("Back to Example Shop")
	b.Expect("minji1", "open sesame")
	b.Click("Go to the claim page")
	b.Fill("Old ID", "minji1")
	b.Fill("Old password", "open sesame")
	b.Click("Find my orders")
	b.Expect("Wool coat")
	demo.stop().expect(0)
}
