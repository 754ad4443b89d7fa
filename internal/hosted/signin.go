package hosted

import (
	"net/http"

	"github.com/onefold/onefold/internal/openid"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/proving"
	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/web"
)

// signIn is the one address to register with every login provider.
const signIn web.SignIn[trip] = "/signin/callback"

// A trip is what a sign-in is for.
type trip struct {
	Provider logins.Provider
	// From is the page that it began on.
	From string

	// In a merge, these say which account of which invitation.
	Ticket  string     `json:",omitempty"`
	Account id.Account `json:",omitempty"`
	Place   int        `json:",omitzero"`

	Customer *proving.Customer `json:",omitempty"`
}

func (p pages) beginSignIn(v *web.Visit, t trip) error {
	provider := p.Proofs.Provider(t.Provider)
	// Only a link on one of these pages begins one.
	if provider == nil || v.Header.Get("Sec-Fetch-Site") == "cross-site" {
		return v.Redirect(t.From)
	}
	if signIn.Begin(v, provider, t) {
		return nil
	}
	return sayAt(v, t.From, flash{Message: "signin_failed", Account: t.Place})
}

func (p pages) finishSignIn(v *web.Visit) error {
	t, who, began := signIn.Finish(v, func(t trip) *openid.Provider { return p.Proofs.Provider(t.Provider) })
	switch {
	case !began:
		return web.Render(v, http.StatusGone, "ending", ending{Message: "signin_lost", Tone: "warn", Return: p.way("")})
	case who == nil:
		return sayAt(v, t.From, flash{Message: "signin_failed", Account: t.Place})
	case t.Customer == nil:
		return p.travel(v, t.Ticket, func(j journey) error { return p.proveByLogin(j, t, *who) })
	case t.From == loginsPath:
		if err := p.Proofs.ResumeLogin(v.Context(), customerOf(v), *t.Customer, t.Provider, *who); err != nil {
			return retryAt(v, t.From, err, otherLogin(err, 0))
		}
		return sayAt(v, t.From, flash{Message: "login_resumed", Good: true})
	}
	outcome, err := p.Proofs.ClaimByLogin(v.Context(), customerOf(v), *t.Customer, contact.NewLogin(string(t.Provider), who.Subject), who.Fresh)
	return showClaimed(v, t.From, outcome, err)
}

func (p pages) proveByLogin(j journey, t trip, who openid.Identity) error {
	if _, err := p.Proofs.SignedIn(j.Context(), j.caller, j.Merge, t.Account, t.Provider, who); err != nil {
		return retryAt(j.Visit, t.From, err, otherLogin(err, t.Place))
	}
	if t.From != j.home() {
		return sayAt(j.Visit, t.From, flash{Message: "login_kept", Good: true})
	}
	return p.goOn(j, "/choose")
}

func otherLogin(refusal error, place int) flash {
	if problem.CodeOf(refusal) == problem.ProofInvalid {
		return flash{Message: "other_login", Account: place}
	}
	return flash{Account: place}
}
