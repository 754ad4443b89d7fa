package console

import (
	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/account"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/mask"
	"github.com/onefold/onefold/internal/rules/match"
	"github.com/onefold/onefold/internal/vault"
)

// Addresses end up in logs and in the browser's history, so they hold personal data only sealed.
const (
	queryTicket  vault.Ticket[string]     = "console search"
	legacyTicket vault.Ticket[legacyName] = "console legacy account"
)

type legacyName struct {
	System link.System
	ID     match.ID
}

func sealed[T any](v *visit, ticket vault.Ticket[T], value T) string {
	return ticket.Issue(v.Ledger.Vault, value, v.Area.Now().Add(access.SessionTime))
}

type searchView struct {
	Query    string
	Accounts []foundAccount
	Legacy   []foundLegacy
	Orders   []linking.LegacyOrder
	Merges   []merging.Merge
	ledger.Location
	More, Nothing bool
}

type foundAccount struct {
	ledger.Account
	account.Profile
}

type foundLegacy struct {
	linking.LegacyAccount
	account.Profile
	// LinkByHand is set if nobody has it, and no case is open.
	LinkByHand string
}

func (c *console) searchRoutes() {
	c.handle("POST "+searchPath, access.ReviewLinks, func(v *visit) error {
		const maxQueryBytes = 320 // the longest email address
		if len(v.Field("q")) > maxQueryBytes {
			return mistake("search.too_long")
		}
		return v.Redirect(with(searchPath, "for", sealed(v, queryTicket, v.Field("q"))))
	})
	c.handle("GET "+searchPath, access.ReviewLinks, func(v *visit) error {
		var view searchView
		view.Query, _ = queryTicket.Redeem(v.Ledger.Vault, v.query("for"), v.Area.Now()) // an old address asks for nothing
		if view.Query != "" {
			if err := v.search(&view); err != nil {
				return err
			}
		}
		return show(v, "search", heading{Title: say("search.title")}, view)
	})
	c.dialog(home+"/link", access.ReviewLinks, (*visit).linkByHand)
}

func (v *visit) search(view *searchView) error {
	found, err := v.Links.Search(v.ctx, v.caller, view.Query)
	if err != nil {
		return err
	}
	view.Orders, view.More = found.Orders, found.More
	for _, e := range found.Accounts {
		standing, err := v.Ledger.Account(v.ctx, v.caller, id.Account(e.ID))
		if problem.CodeOf(err) == problem.RetiredAccount {
			standing = ledger.Account{ID: id.Account(e.ID), State: account.Merged}
		} else if err != nil {
			return err
		}
		view.Accounts = append(view.Accounts, foundAccount{standing, maskedProfile(e)})
	}
	for _, legacy := range found.LegacyAccounts {
		row := foundLegacy{LegacyAccount: legacy.LegacyAccount, Profile: maskedProfile(legacy.Evidence)}
		if legacy.Outcome == match.Unmatched {
			row.LinkByHand = with(home+"/link", "legacy", sealed(v, legacyTicket, legacyName{legacy.System, legacy.LegacyID}))
		}
		view.Legacy = append(view.Legacy, row)
	}
	if id.Check("", view.Query) == nil {
		if m, err := v.Merges.Get(v.ctx, v.caller, id.Merge(view.Query)); err == nil {
			view.Merges = append(view.Merges, m)
		} else if problem.CodeOf(err) != problem.UnknownMerge {
			return err
		}
	}
	view.Location, err = v.Ledger.Locate(v.ctx, v.caller, view.Query)
	view.Nothing = len(view.Accounts)+len(view.Legacy)+len(view.Orders)+len(view.Merges) == 0 && view.Location == ledger.Location{}
	return err
}

func maskedProfile(e linking.Evidence) account.Profile {
	return mask.Profile(account.Profile{Name: e.Name, Email: e.Email, Phone: e.Phone})
}

func (v *visit) linkByHand() (dialog, error) {
	name, err := legacyTicket.Redeem(v.Ledger.Vault, v.query("legacy"), v.Area.Now())
	if err != nil {
		return dialog{}, errNoPage
	}
	legacy, err := v.Links.LegacyAccount(v.ctx, v.caller, name.System, name.ID)
	return dialog{
		Name: "link", Subject: string(name.System) + " " + string(mask.Text(name.ID)), Grave: true, Seen: string(legacy.Outcome),
		Effects: effects("link", "history", "risk"), Inputs: []input{accountInput("link")},
		Back: with(searchPath, "for", sealed(v, queryTicket, string(name.ID))),
		do: func(o *outcome) error {
			to := id.Account(v.Field("account"))
			o.next = pathOf(accountsPath, to)
			_, err := v.Links.Link(v.ctx, v.caller, name.System, name.ID, to, o.reason)
			return err
		},
	}, err
}
