package server

import (
	"net/http"

	"github.com/onefold/onefold/internal/app"
	"github.com/onefold/onefold/internal/web"
)

// Pages are what the pages need beside the use cases.
type Pages struct {
	Site web.Settings
}

func (p Pages) mount(mux *http.ServeMux, a *app.App) {
	web.NewSite(mux, a.Ledger, p.Site)
}
