package web

import (
	"net/http"
	"net/netip"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/words"
	"github.com/onefold/onefold/internal/words/wordstest"
)

func TestMessages(t *testing.T) { wordstest.Check(t) }

func TestOnlyATrustedProxyNamesTheClient(t *testing.T) {
	site := &Site{Settings: Settings{Proxies: []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}}}
	for _, c := range []struct{ peer, forwarded, want string }{
		{"192.0.2.1:9", "198.51.100.7", "192.0.2.1"},
		{"10.0.0.1:9", "203.0.113.9, 198.51.100.7", "198.51.100.7"},
		{"10.0.0.1:9", "203.0.113.9, 198.51.100.7, 10.2.2.2", "198.51.100.7"},
		{"10.0.0.1:9", "nonsense", "10.0.0.1"},
	} {
		got := site.clientOf(&http.Request{RemoteAddr: c.peer, Header: http.Header{"X-Forwarded-For": {c.forwarded}}})
		if got.String() != c.want {
			t.Errorf("%s forwarding for %s is client %s, want %s", c.peer, c.forwarded, got, c.want)
		}
	}
}

func TestRedirectsStayOnTheSite(t *testing.T) {
	for _, path := range []string{"", "https://example.com", "//example.com", `/\example.com`, "/\t/example.com", "javascript:1"} {
		if isLocal(path) {
			t.Errorf("%q counts as a page of this site", path)
		}
	}
}

func TestALightColourKeepsTextReadable(t *testing.T) {
	var yellow Colour
	if err := yellow.UnmarshalText([]byte("#FEE500")); err != nil {
		t.Fatal(err)
	}
	sheet := string(yellow.stylesheet())
	var link Colour
	_, shade, _ := strings.Cut(sheet, "--link: ")
	if err := link.UnmarshalText([]byte(shade[:7])); err != nil || link.contrastWithWhite() < minContrast || !strings.Contains(sheet, "--brand: #fee500; --on-brand: #000000") {
		t.Errorf("the stylesheet is %s", sheet)
	}
}

func TestMoneyIsInMajorUnits(t *testing.T) {
	for code, want := range map[string]string{"KRW": "₩1,234,505", "usd": "$12,345.05", "IDR": "IDR12,345.05", "points": "1,234,505 points"} {
		if got := money(words.English, 1234505, code); got != want {
			t.Errorf("%s is shown as %s, want %s", code, got, want)
		}
	}
}
