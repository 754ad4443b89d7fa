package demo

import (
	"context"
	"embed"
	"net/http"
	"net/url"
	"sync/atomic"

	"github.com/onefold/onefold/internal/app"
	"github.com/onefold/onefold/internal/delivery"
	"github.com/onefold/onefold/internal/proving"
	"github.com/onefold/onefold/internal/rules/proof"
	"github.com/onefold/onefold/internal/server"
	"github.com/onefold/onefold/internal/web"
	"github.com/onefold/onefold/internal/words"
)

const (
	// HomePath is where a newcomer starts.
	HomePath = "/demo"
	company  = "Example Shop"
)

//go:embed assets templates words
var files embed.FS

// A Shop stands in for a company's site and its customers' mailboxes, so that a newcomer can walk every
// journey. Its pages need no key, and exist in the demo alone.
type Shop struct {
	*app.App
	inbox inbox
	// journeys counts the pairs of accounts that were made to be merged.
	journeys atomic.Int64
}

// OpenShop fills an empty ledger, and returns the pages to serve at the address. folder is for its files.
func OpenShop(ctx context.Context, a *app.App, address, folder string) (server.Pages, error) {
	s := &Shop{App: a}
	home, err := url.Parse(address + HomePath)
	if err != nil {
		return server.Pages{}, err
	}
	a.Proofs.Settings = proving.Settings{
		URL: address, Company: company, Language: words.English, Returns: []*url.URL{home},
		Senders: map[proof.Channel]delivery.Sender{proof.Email: &s.inbox, proof.SMS: &s.inbox},
	}
	site := web.Settings{URL: address, Brand: web.Brand{Company: company}}
	guests, err := s.guests(ctx)
	if err != nil {
		return server.Pages{}, err
	}
	return server.Pages{Site: site, Console: guests, More: s.mount}, s.importOldShop(ctx, folder)
}

func (s *Shop) mount(site *web.Site) {
	area := site.NewArea(files, nil)
	area.Fail = func(v *web.Visit, err error) {
		_ = web.Render(v, http.StatusInternalServerError, "failed", v.Explain(err).Detail)
	}
	area.Handle("GET /{$}", func(v *web.Visit) error { return v.Redirect(HomePath) })
	area.Handle("GET "+HomePath, s.showHome)
	area.Handle("GET "+HomePath+"/inbox", func(v *web.Visit) error { return web.Render(v, http.StatusOK, "inbox", s.inbox.newestFirst()) })
	area.Handle("POST "+HomePath+"/merge", s.follow(s.invite))
	area.Handle("POST "+HomePath+"/claim", s.follow(s.handOver))
}

func (s *Shop) showHome(v *web.Visit) error {
	next, err := s.nextClaimant(v.Context())
	if err != nil {
		return err
	}
	return web.Render(v, http.StatusOK, "home", next)
}

// follow does what the company's backend would, and sends the browser where that says.
func (s *Shop) follow(ask func(context.Context) (proving.Link, error)) func(*web.Visit) error {
	return func(v *web.Visit) error {
		link, err := ask(v.Context())
		if err != nil {
			return err
		}
		return v.Redirect(link.URL[len(s.Proofs.URL):])
	}
}
