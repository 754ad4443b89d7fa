// Package server puts the API and the pages behind one address.
package server

import (
	"net/http"

	"github.com/onefold/onefold/internal/api"
	"github.com/onefold/onefold/internal/app"
)

// Handler answers every route.
func Handler(a *app.App) http.Handler {
	return api.New(a)
}
