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

// siteFlags say where the pages are, and how they look.
type siteFlags struct {
	PublicURL    string         `name:"public-url" group:"Pages" placeholder:"https://HOST" help:"Where browsers reach onefold. Unless set, the address that it listens on."`
	Company      string         `group:"Pages" placeholder:"NAME" help:"The company's name, for pages and messages."`
	Logo         string         `group:"Pages" type:"existingfile" placeholder:"PATH" help:"Its logo: SVG, PNG, JPEG or WebP."`
	Colour       web.Colour     `group:"Pages" aliases:"color" placeholder:"#RRGGBB" help:"Its colour."`
	Language     words.Language `group:"Pages" enum:"en,ko" default:"en" help:"For browsers that ask for neither en nor ko (${default})."`
	TimeZone     string         `group:"Pages" default:"UTC" placeholder:"Asia/Seoul" help:"The zone in which pages show times (${default})."`
	TrustedProxy []netip.Prefix `group:"Pages" placeholder:"CIDR" help:"Proxies whose X-Forwarded-For names the client. Without it, all customers behind a proxy share one client's limits."`
}

// settings checks the flags. listening is the server's own address, or nil in a worker.
func (f *siteFlags) settings(scheme string, listening net.Addr, privateNetwork bool) (web.Settings, error) {
	s := web.Settings{
		URL: strings.TrimSuffix(f.PublicURL, "/"), Language: f.Language, Proxies: f.TrustedProxy,
		Brand: web.Brand{Company: f.Company, Colour: f.Colour},
	}
	var err error
	if s.Zone, err = time.LoadLocation(f.TimeZone); err != nil {
		return s, problem.Invalid("--time-zone %q is not known: name one such as Asia/Seoul", f.TimeZone)
	}
	if f.Logo != "" {
		if s.Logo, err = web.ReadLogo(f.Logo); err != nil {
			return s, problem.Invalid("--logo %s: %v", f.Logo, err)
		}
	}
	if s.URL == "" {
		if own, ok := listening.(*net.TCPAddr); ok && !own.IP.IsUnspecified() {
			s.URL = scheme + "://" + own.String()
		}
		return s, nil
	}
	if parsed, err := url.Parse(s.URL); err == nil && parsed.Host != "" && s.URL != outbound.Origin(s.URL) {
		return s, problem.Invalid("--public-url has more than a scheme and a host: give onefold a host of its own, as in https://accounts.example.com")
	}
	return s, outbound.CheckURL("--public-url", s.URL, privateNetwork)
}
