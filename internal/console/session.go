package console

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/openid"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/web"
)

const (
	signInPath = home + "/sign-in"
	// idleTime ends a session in which no page has been opened.
	idleTime = time.Hour

	passCookie web.Cookie[pass] = "console"
	// providerTrip is for the page to go on to.
	providerTrip web.SignIn[string] = signInPath + "/callback"
)

// A pass is what a signed-in browser holds.
type pass struct {
	access.Session
	// Ties are what gave a role to someone who came through the provider.
	Ties []Tie
}

// resume finds out who the operator is.
func (v *visit) resume() error {
	p, found := passCookie.Get(v.Visit)
	if !found || p.Caller.KeyID == "" && v.Staff.roleOf(p.Ties) != p.Caller.Role {
		return problem.New(problem.Unauthorized, "nobody is signed in")
	}
	if err := v.Keys.Resume(v.ctx, p.Session); err != nil {
		return err
	}
	passCookie.Set(v.Visit, p, idleTime)
	v.session, v.caller = p.Session, p.Caller
	return nil
}

func (v *visit) sendToSignIn() error {
	if v.Method != http.MethodGet {
		return v.done(flash{Text: say("sign_in.expired")}, signInPath)
	}
	if v.URL.RequestURI() == home {
		return v.Redirect(signInPath)
	}
	return v.Redirect(with(signInPath, "next", v.URL.RequestURI()))
}

func (c *console) signInRoutes() {
	for pattern, serve := range map[string]func(*visit) error{
		"GET " + signInPath:               func(v *visit) error { return v.showSignIn(http.StatusOK, "", v.query("next")) },
		"POST " + signInPath:              (*visit).signInWithKey,
		"GET " + signInPath + "/provider": (*visit).leaveForProvider,
		"GET " + string(providerTrip):     (*visit).returnFromProvider,
	} {
		c.area.Handle(pattern, func(v *web.Visit) error { return serve(&visit{Visit: v, console: c, ctx: v.Context()}) })
	}
	c.handle("POST /console/sign-out", access.UseConsole, func(v *visit) error {
		if err := v.Keys.SignOut(v.ctx, v.session); err != nil {
			return err
		}
		passCookie.Clear(v.Visit)
		return v.done(flash{Text: say("sign_in.signed_out")}, signInPath)
	})
	c.handle("POST /console/reveal", access.UseConsole, (*visit).reveal)
}

type signInView struct {
	Problem        phrase
	Next, Provider string
	Guests         []Guest
}

func (v *visit) showSignIn(status int, message, next string) error {
	view := signInView{Problem: phrase{ID: message}, Next: next, Guests: v.Guests}
	if v.Provider != nil {
		view.Provider = with(signInPath+"/provider", "next", next)
	}
	return answer(v, status, "sign-in", heading{Title: say("sign_in.title")}, view)
}

func (v *visit) signInWithKey() error {
	caller, err := v.Keys.Authenticate(v.ctx, v.Field("key"))
	if err == nil {
		err = v.signIn(caller, nil, v.Field("next"))
	}
	switch problem.CodeOf(err) {
	case problem.Unauthorized:
		return v.showSignIn(http.StatusUnauthorized, "sign_in.bad_key", v.Field("next"))
	case problem.Forbidden:
		return v.showSignIn(http.StatusForbidden, "sign_in.service_key", v.Field("next"))
	default:
		return err
	}
}

func (v *visit) leaveForProvider() error {
	if v.Provider == nil {
		return errNoPage
	}
	if !providerTrip.Begin(v.Visit, v.Provider, ownPage(v.query("next"))) {
		return v.showSignIn(http.StatusServiceUnavailable, "sign_in.provider_down", v.query("next"))
	}
	return nil
}

func (v *visit) returnFromProvider() error {
	next, who, _ := providerTrip.Finish(v.Visit, func(string) *openid.Provider { return v.Provider })
	if who == nil {
		return v.showSignIn(http.StatusUnauthorized, "sign_in.declined", next)
	}
	ties, called := v.Staff.read(who)
	if len(ties) == 0 {
		return v.showSignIn(http.StatusForbidden, "sign_in.no_role", next)
	}
	name, err := v.Keys.OperatorName(v.ctx, v.Provider.Issuer, who.Subject, called)
	if err != nil {
		return err
	}
	return v.signIn(access.Caller{Name: name, Role: v.Staff.roleOf(ties)}, ties, next)
}

// signIn ends the session that the browser had, if any.
func (v *visit) signIn(caller access.Caller, ties []Tie, next string) error {
	session, err := v.Keys.SignIn(v.ctx, caller)
	if old, found := passCookie.Get(v.Visit); found && err == nil {
		err = v.Keys.SignOut(v.ctx, old.Session)
	}
	if err != nil {
		return err
	}
	passCookie.Set(v.Visit, pass{session, ties}, idleTime)
	return v.Redirect(ownPage(next))
}

// ownPage returns the address if it is one of the console's, and otherwise its home.
func ownPage(address string) string {
	const maxBytes = 2000 // it may have to fit in a cookie
	if parsed, err := url.Parse(address); err != nil || len(address) > maxBytes || !strings.HasPrefix(address, home) || climbs(parsed) {
		return home
	}
	return address
}

// climbs reads a path as a browser does: an escaped dot is a dot, and an escaped slash parts nothing.
func climbs(address *url.URL) bool {
	path := strings.ReplaceAll(strings.ToLower(address.EscapedPath()), "%2e", ".")
	return slices.Contains(strings.Split(path, "/"), "..")
}
