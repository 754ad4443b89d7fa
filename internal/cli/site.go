package cli

import (
	"net"
	"net/netip"
	"net/url"
	"strings"
	"time"
	_ "time/tzdata" // a container may have no zones

	"github.com/onefold/onefold/internal/outbound"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/web"
	"github.com/onefold/onefold/internal/words"
)

var privateRanges = []netip.Prefix{
	netip.MustParsePrefix("10.0.0.0/8"), netip.MustParsePrefix("172.16.0.0/12"), netip.MustParsePrefix("192.168.0.0/16"),
	netip.MustParsePrefix("127.0.0.0/8"), netip.MustParsePrefix("fc00::/7"), netip.MustParsePrefix("::1/128"),
}

// siteFlags say where the pages are, and how they look.
type siteFlags struct {
	PublicURL    string         `name:"public-url" group:"Pages" placeholder:"https://HOST" help:"Where browsers reach onefold. Unless set, the address that it listens on."`
	Company      string         `group:"Pages" placeholder:"NAME" help:"The company's name, for pages and messages."`
	Logo         string         `group:"Pages" type:"existingfile" placeholder:"PATH" help:"Its logo: SVG, PNG, JPEG or WebP."`
	Colour       web.Colour     `group:"Pages" aliases:"color" placeholder:"#RRGGBB" help:"Its colour."`
	SupportURL   string         `name:"support-url" group:"Pages" placeholder:"URL" help:"Where customers get help: https://… or mailto:…."`
	Language     words.Language `group:"Pages" enum:"en,ko" default:"en" help:"For browsers that ask for neither en nor ko (${default})."`
	TimeZone     string         `group:"Pages" default:"UTC" placeholder:"Asia/Seoul" help:"The zone in which pages show times (${default})."`
	TrustedProxy []netip.Prefix `group:"Pages" placeholder:"CIDR" help:"Proxies whose X-Forwarded-For names the client. With --private-network, all private addresses unless set."`
}

func (f *siteFlags) site(listening *port, privateNetwork bool) (web.Settings, error) {
	s := web.Settings{
		URL: strings.TrimSuffix(f.PublicURL, "/"), Language: f.Language, Proxies: f.TrustedProxy, Support: f.SupportURL,
		Brand: web.Brand{Company: f.Company, Colour: f.Colour},
	}
	if privateNetwork && s.Proxies == nil {
		s.Proxies = privateRanges
	}
	var err error
	if s.Zone, err = time.LoadLocation(f.TimeZone); err != nil {
		return s, problem.Invalid("--time-zone %q is not known: name one such as Asia/Seoul", f.TimeZone)
	}
	if s.Support != "" && !strings.HasPrefix(s.Support, "mailto:") {
		if err := outbound.CheckURL("--support-url", s.Support, privateNetwork); err != nil {
			return s, err
		}
	}
	if f.Logo != "" {
		if s.Logo, err = web.ReadLogo(f.Logo); err != nil {
			return s, problem.Invalid("--logo %s: %v", f.Logo, err)
		}
	}
	if s.URL == "" {
		if own, ok := listening.Addr().(*net.TCPAddr); ok && !own.IP.IsUnspecified() {
			s.URL = listening.url
		}
		return s, nil
	}
	if parsed, err := url.Parse(s.URL); err == nil && parsed.Host != "" && s.URL != outbound.Origin(s.URL) {
		return s, problem.Invalid("--public-url has more than a scheme and a host: give onefold a host of its own, as in https://accounts.example.com")
	}
	return s, outbound.CheckURL("--public-url", s.URL, privateNetwork)
}
