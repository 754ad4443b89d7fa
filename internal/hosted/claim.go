package hosted

import (
	"cmp"
	"encoding/base64"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/proving"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/store"
	"github.com/onefold/onefold/internal/web"
)

const (
	claimPath, codePath    = "/claim", "/claim/code"
	ordersPath, reviewPath = "/claim/orders", "/claim/review"
	loginsPath             = "/logins"

	sessionLife   = 30 * time.Minute
	ordersPerPage = 20

	customerCookie web.Cookie[proving.Customer] = "customer"
	namedCookie    web.Cookie[named]            = "named"
)

// named is what the customer last typed, so that they need not again.
type named struct {
	Name   string
	System link.System
}

// A session is a visit by a customer whom the company has handed over.
type session struct {
	*web.Visit
	proving.Customer
	page claimPage
}

type claimPage struct {
	proving.Desk
	Flash flash
	Named named
	// Session goes into every form, so that one is never taken for an account that was handed over since.
	Session, Return string

	Systems           []link.System
	Providers         []string
	Passwords, Codes  bool
	Linked, FirstPage bool
	Orders            []linking.LegacyOrder
	Next              string
}

func (p pages) claimRoutes(area *web.Area) {
	area.Handle("GET "+proving.HandoverPath+"{ticket}", p.enter)
	handle := func(pattern string, serve func(session) error) {
		area.Handle(pattern, func(v *web.Visit) error {
			s, err := p.sessionOf(v)
			if err != nil {
				return err
			}
			return serve(s)
		})
	}
	handle("GET "+claimPath, p.showClaim)
	handle("POST "+claimPath, p.claim)
	handle("GET "+codePath, showCode)
	handle("POST "+codePath, p.claimByCode)
	handle("GET "+ordersPath, p.showOrders)
	handle("GET "+reviewPath, func(s session) error {
		return web.Render(s.Visit, http.StatusOK, "ending", ending{Message: "review", Tone: "info", Return: s.page.Return})
	})
	handle("GET "+loginsPath, func(s session) error { return s.show("logins") })
	for _, from := range []string{claimPath, loginsPath} {
		handle("GET "+from+"/signin", func(s session) error {
			s.System = cmp.Or(s.System, link.System(s.URL.Query().Get("system")))
			if id.CheckOptional("", s.System) != nil {
				return s.Redirect(from)
			}
			return p.beginSignIn(s.Visit, trip{Provider: logins.Provider(s.URL.Query().Get("provider")), From: from, Customer: &s.Customer})
		})
	}
}

func (p pages) enter(v *web.Visit) error {
	customer, page, err := p.Proofs.Enter(v.Context(), customerOf(v), v.PathValue("ticket"))
	if present, found := customerCookie.Get(v); found && present == customer {
		return v.Redirect("/" + string(page)) // Back, in the browser that spent the ticket
	}
	if err != nil {
		return err
	}
	return admit(v, customer, page)
}

func admit(v *web.Visit, customer proving.Customer, page proving.Page) error {
	customerCookie.Set(v, customer, sessionLife)
	namedCookie.Clear(v)
	return v.Redirect("/" + string(page))
}

func (p pages) sessionOf(v *web.Visit) (s session, err error) {
	customer, found := customerCookie.Get(v)
	s = session{v, customer, claimPage{Session: strconv.FormatInt(int64(customer.Since), 36), Return: p.way(customer.Return)}}
	if !found || v.Method == http.MethodPost && v.Field("session") != s.page.Session {
		return s, proving.ErrOldLink
	}
	s.page.Named, _ = namedCookie.Get(v)
	s.page.Desk, err = p.Proofs.Desk(v.Context(), customerOf(v), customer)
	return s, err
}

func (s session) show(name string) error {
	s.page.Flash = takeFlash(s.Visit)
	return web.Render(s.Visit, http.StatusOK, name, s.page)
}

func (p pages) showClaim(s session) error {
	systems, err := p.Links.Systems(s.Context())
	if err != nil {
		return err
	}
	for _, system := range systems {
		if s.System == "" || s.System == system.Name {
			s.page.Systems, s.page.Passwords = append(s.page.Systems, system.Name), s.page.Passwords || system.HasPasswords
		}
	}
	if s.page.Codes = len(p.Proofs.Senders) > 0; !slices.Contains(s.page.Systems, s.page.Named.System) {
		s.page.Named.System = ""
	}
	for _, provider := range p.Proofs.Providers {
		s.page.Providers = append(s.page.Providers, provider.Name)
	}
	links, err := p.Links.LinksOf(s.Context(), customerOf(s.Visit), s.Account, ledger.PageAt{Limit: 1})
	if s.page.Linked = len(links.Items) > 0; err != nil {
		return err
	}
	return s.show("claim")
}

// claim takes a name, with a password or for a code.
func (p pages) claim(s session) error {
	typed := named{s.Field("name"), cmp.Or(s.System, link.System(s.Field("system")))}
	if err := cmp.Or(id.Check("name", typed.Name), id.CheckOptional("system", typed.System)); err != nil {
		return retryAt(s.Visit, claimPath, err, flash{})
	}
	namedCookie.Set(s.Visit, typed, sessionLife)
	// A password may begin or end with a space.
	password := s.PostForm.Get("password")
	if s.System = typed.System; s.Field("way") != "code" && (password != "" || len(p.Proofs.Senders) == 0) {
		outcome, err := p.Proofs.ClaimByPassword(s.Context(), customerOf(s.Visit), s.Customer, typed.Name, password)
		return showClaimed(s.Visit, claimPath, outcome, err)
	}
	anew, err := p.Proofs.SendClaimCode(s.Context(), customerOf(s.Visit), s.Customer, typed.Name)
	if err != nil {
		return retryAt(s.Visit, claimPath, err, flash{})
	}
	return sayAt(s.Visit, codePath, sentFlash(s.page.Waiting && s.page.Named == typed, anew))
}

func showCode(s session) error {
	if !s.page.Waiting {
		return s.Redirect(claimPath) // any message goes along
	}
	return s.show("claim_code")
}

func (p pages) claimByCode(s session) error {
	if s.page.Claimed != "" { // a second click
		return showClaimed(s.Visit, codePath, linking.ClaimOutcome{Outcome: s.page.Claimed}, nil)
	}
	outcome, err := p.Proofs.ClaimByCode(s.Context(), customerOf(s.Visit), s.Customer, s.Field("code"))
	return showClaimed(s.Visit, codePath, outcome, err)
}

func showClaimed(v *web.Visit, from string, claimed linking.ClaimOutcome, err error) error {
	switch {
	case err != nil:
		return retryAt(v, from, err, flash{})
	case claimed.Outcome == match.Linked:
		return sayAt(v, ordersPath, flash{Message: "linked", Good: true})
	case claimed.Outcome == match.Review:
		return v.Redirect(reviewPath)
	}
	return v.Redirect(codePath)
}

func (p pages) showOrders(s session) error {
	after, err := base64.RawURLEncoding.DecodeString(s.URL.Query().Get("after"))
	if err != nil {
		return store.ErrBadCursor
	}
	orders, err := p.Links.History(s.Context(), customerOf(s.Visit), s.Account, ledger.PageAt{After: store.Cursor(after), Limit: ordersPerPage})
	if err != nil {
		return err
	}
	s.page.Orders, s.page.Next, s.page.FirstPage = orders.Items, base64.RawURLEncoding.EncodeToString([]byte(orders.Next)), len(after) == 0
	return s.show("orders")
}
