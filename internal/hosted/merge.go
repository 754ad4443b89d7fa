package hosted

import (
	"net/http"
	"strconv"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/proving"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/rules/proof"
	"github.com/onefold/onefold/internal/web"
)

// A journey is a visit with an invitation.
type journey struct {
	*web.Visit
	proving.Invited
	caller access.Caller
	ticket string
}

func (j journey) home() string { return proving.MergePath + j.ticket }

func (p pages) mergeRoutes(area *web.Area) {
	handle := func(method, path string, serve func(journey) error) {
		area.Handle(method+" "+proving.MergePath+"{ticket}"+path, func(v *web.Visit) error { return p.travel(v, v.PathValue("ticket"), serve) })
	}
	handle("GET", "", p.showMerge)
	handle("POST", "/send", p.sendCode)
	handle("POST", "/check", p.checkCode)
	handle("GET", "/signin", p.beginMergeSignIn)
	handle("GET", "/choose", p.showChoices)
	handle("POST", "/choose", p.choose)
	handle("GET", "/preview", p.showPreview)
	handle("POST", "/confirm", p.confirm)
	handle("POST", "/logins", p.goOnToLogins)
}

// travel sends a browser that is ahead of the merge, or behind it, to where the merge is.
func (p pages) travel(v *web.Visit, ticket string, serve func(journey) error) error {
	invited, err := p.Proofs.Invitation(ticket)
	if err != nil {
		return err
	}
	j := journey{v, invited, customerOf(v), ticket}
	switch err := serve(j); problem.CodeOf(err) {
	case problem.WrongState, problem.InvalidRequest:
		return v.Redirect(j.home())
	case problem.ProofRequired:
		return retryAt(v, j.home(), err, flash{})
	default:
		return err
	}
}

type provePage struct {
	proving.Checklist
	Home  string
	Flash flash
	// Open is the place of the account that is being proven, from 1.
	Open int
}

func (p pages) showMerge(j journey) error {
	m, err := p.Merges.Get(j.Context(), j.caller, j.Merge)
	if err != nil {
		return err
	}
	if m.State != merge.Proposed {
		return p.showOutcome(j, m)
	}
	list, err := p.Proofs.Checklist(j.Context(), j.caller, j.Merge)
	if err != nil {
		return err
	}
	page := provePage{Checklist: list, Home: j.home(), Flash: takeFlash(j.Visit)}
	for i, check := range list.Accounts {
		if check.Proven && page.Flash.Account == i+1 {
			page.Flash = flash{} // from a second click
		}
		if !check.Proven && (page.Open == 0 || check.Waiting != nil && list.Accounts[0].Waiting == nil || page.Flash.Account == i+1) {
			page.Open = i + 1
		}
	}
	return web.Render(j.Visit, http.StatusOK, "prove", page)
}

// account returns the one that a form or link names by its place, since pages never show IDs.
func (p pages) account(j journey, place string) (proving.Check, int, error) {
	list, err := p.Proofs.Checklist(j.Context(), j.caller, j.Merge)
	if err != nil {
		return proving.Check{}, 0, err
	}
	at, err := strconv.Atoi(place)
	if err != nil || at < 1 || at > len(list.Accounts) {
		return proving.Check{}, 0, problem.Invalid("the form names neither account")
	}
	return list.Accounts[at-1], at, nil
}

func (p pages) sendCode(j journey) error {
	check, place, err := p.account(j, j.Field("account"))
	if err != nil {
		return err
	}
	way, err := p.Proofs.SendCode(j.Context(), j.caller, j.Merge, check.AccountID, proof.Channel(j.Field("channel")))
	if err != nil {
		return retryAt(j.Visit, j.home(), err, flash{Account: place})
	}
	said := sentFlash(check.Waiting != nil, !way.Repeat)
	said.Account = place
	return sayAt(j.Visit, j.home(), said)
}

func (p pages) checkCode(j journey) error {
	check, place, err := p.account(j, j.Field("account"))
	if err != nil {
		return err
	}
	if !check.Proven {
		if err := p.Proofs.CheckCode(j.Context(), j.caller, j.Merge, check.AccountID, j.Field("code")); err != nil {
			return retryAt(j.Visit, j.home(), err, flash{Account: place})
		}
	}
	return p.goOn(j, "/choose")
}

// goOn goes to a later page, once both accounts are proven.
func (p pages) goOn(j journey, page string) error {
	list, err := p.Proofs.Checklist(j.Context(), j.caller, j.Merge)
	switch {
	case err != nil:
		return err
	case list.Proven():
		return j.Redirect(j.home() + page)
	}
	return j.Redirect(j.home())
}

func (p pages) beginMergeSignIn(j journey) error {
	query := j.URL.Query()
	check, place, err := p.account(j, query.Get("account"))
	if err != nil {
		return err
	}
	t := trip{Ticket: j.ticket, Account: check.AccountID, Place: place, Provider: logins.Provider(query.Get("provider")), From: j.home()}
	if check.Proven {
		t.From += "/preview"
	}
	return p.beginSignIn(j.Visit, t)
}

func (p pages) confirm(j journey) error {
	_, err := p.Merges.Confirm(j.Context(), j.caller, j.Merge, j.Field("preview"))
	if code := problem.CodeOf(err); code == problem.PreviewStale || code == problem.Blocked {
		return retryAt(j.Visit, j.home()+"/preview", err, flash{})
	} else if err != nil {
		return err
	}
	return j.Redirect(j.home())
}
