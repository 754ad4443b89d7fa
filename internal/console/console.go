// Package console is where support and migration teams work. It parses, calls a use case as the
// operator, and renders, so roles and the audit log are the API's.
package console

import (
	"cmp"
	"context"
	"embed"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/app"
	"github.com/onefold/onefold/internal/openid"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/web"
)

//go:embed assets templates words
var files embed.FS

const home = "/console"

// Settings say who may sign in, beside the holders of personal keys.
type Settings struct {
	// Provider is the company's. It vouches for people, and Staff gives them roles.
	Provider *openid.Provider
	Staff    Staff
	// Guests are keys that the sign-in page offers to everyone. Only the demo has any.
	Guests []Guest
}

// A Guest is a key that anyone may use.
type Guest struct {
	Role access.Role
	Key  string
}

type console struct {
	*app.App
	Settings
	area *web.Area
}

// Mount adds the console to a site.
func Mount(site *web.Site, a *app.App, settings Settings) *web.Area {
	c := &console{App: a, Settings: settings}
	c.area = site.NewArea(files, c.funcs)
	c.area.Fail = func(v *web.Visit, err error) { (&visit{Visit: v, console: c}).fail(err) }
	c.signInRoutes()
	c.homeRoutes()
	c.searchRoutes()
	c.accountRoutes()
	c.mergeRoutes()
	c.caseRoutes()
	c.reviewRoutes()
	c.batchRoutes()
	c.factRoutes()
	c.auditRoutes()
	c.handle("GET /console/", access.UseConsole, func(v *visit) error {
		if v.URL.Path == home+"/" {
			return v.Redirect(home)
		}
		return errNoPage
	})
	return c.area
}

// A visit is a request of an operator's.
type visit struct {
	*web.Visit
	*console
	ctx     context.Context
	session access.Session
	caller  access.Caller
}

// handle adds a route for operators. It turns one away before anything is read, and the use cases
// check again.
func (c *console) handle(pattern string, permission access.Permission, serve func(*visit) error) {
	c.area.Handle(pattern, func(from *web.Visit) error {
		v := &visit{Visit: from, console: c, ctx: from.Context()}
		err := v.resume()
		if problem.CodeOf(err) == problem.Unauthorized {
			return v.sendToSignIn()
		}
		if err = cmp.Or(err, v.caller.May(permission), v.checkPath()); err == nil {
			err = serve(v)
		}
		if err != nil {
			v.fail(err)
		}
		return nil
	})
}

func (v *visit) may(p access.Permission) bool { return v.caller.May(p) == nil }
