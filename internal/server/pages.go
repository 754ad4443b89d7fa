package server

import (
	"net/http"

	"github.com/onefold/onefold/internal/app"
	"github.com/onefold/onefold/internal/web"
)

// PageSettings are what the pages need beside the use cases.
type PageSettings struct {
	Site web.Settings
}

// WithPages answers the pages' routes, and leaves every other to the API.
func WithPages(a *app.App, settings PageSettings, api http.Handler) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", api)
	web.NewSite(mux, a.Ledger, settings.Site)
	return mux
}
