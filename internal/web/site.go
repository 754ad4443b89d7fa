// Package web is what the customers' pages and the console share: one look, two languages, and the
// guards that every page needs. Pages are rendered here, as plain forms that work without a script.
package web

import (
	"embed"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/words"
)

//go:embed assets templates words
var shared embed.FS

// Settings are what an admin configures. The zero value is a plain site in English and UTC.
type Settings struct {
	// URL is where browsers reach onefold: a scheme and a host.
	URL string
	Brand
	// Support is where customers get help, if anywhere.
	Support string
	// Language is for a browser that asks for neither of the two.
	Language words.Language
	Zone     *time.Location
	// Proxies are believed when they say whom they forward for.
	Proxies []netip.Prefix
}

// A Site is safe for concurrent use once its areas are added.
type Site struct {
	Settings
	ledger *ledger.Ledger
	mux    *http.ServeMux
	assets assets
}

// NewSite returns a site whose routes, and those of its areas, go into mux.
func NewSite(mux *http.ServeMux, l *ledger.Ledger, settings Settings) *Site {
	if settings.Language == "" {
		settings.Language = words.English
	}
	if settings.Zone == nil {
		settings.Zone = time.UTC
	}
	s := &Site{Settings: settings, ledger: l, mux: mux, assets: assets{}}
	s.assets.addAll(shared)
	s.assets.add("brand.css", settings.Colour.stylesheet())
	if settings.Logo != nil {
		s.assets.add(settings.Logo.name, settings.Logo.content)
	}
	mux.Handle("GET /assets/{name}", s.assets)
	return s
}

// Now is the time by the ledger's clock.
func (s *Site) Now() time.Time { return s.ledger.Now().UTC() }

// isSecure reports whether the browser came over TLS, to onefold or to a proxy before it.
func (s *Site) isSecure(r *http.Request) bool {
	return r.TLS != nil || strings.HasPrefix(s.URL, "https://")
}

// clientOf returns the nearest address that is not a trusted proxy's.
func (s *Site) clientOf(r *http.Request) netip.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // a listener without addresses has one client
	client := peer.Addr().Unmap()
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for i := len(hops) - 1; i >= 0 && s.isProxy(client); i-- {
		hop, err := netip.ParseAddr(strings.TrimSpace(hops[i]))
		if err != nil {
			break
		}
		client = hop.Unmap()
	}
	return client
}

func (s *Site) isProxy(address netip.Addr) bool {
	for _, proxy := range s.Proxies {
		if proxy.Contains(address) {
			return true
		}
	}
	return false
}
