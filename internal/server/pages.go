package server

import (
	"net/http"

	"github.com/onefold/onefold/internal/app"
	"github.com/onefold/onefold/internal/console"
	"github.com/onefold/onefold/internal/hosted"
	"github.com/onefold/onefold/internal/web"
)

// Pages are what the pages need beside the use cases.
type Pages struct {
	Site    web.Settings
	Console console.Settings
	// More, if set, adds pages of its own.
	More func(*web.Site)
}

func (p Pages) mount(mux *http.ServeMux, a *app.App) {
	site := web.NewSite(mux, a.Ledger, p.Site)
	hosted.Mount(site, a)
	console.Mount(site, a, p.Console)
	if p.More != nil {
		p.More(site)
	}
}
