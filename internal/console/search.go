package console

import (
	"slices"
	"strings"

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
	// Awaited says that the event's account has yet to be created.
	Awaited, MaySeeHeld bool
	More, Nothing       bool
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
		if len(v.exact("q")) > maxQueryBytes {
			return mistake("search.too_long")
		}
		return v.Redirect(v.searchFor(v.exact("q")))
	})
	c.handle("GET "+searchPath, access.ReviewLinks, func(v *visit) error {
		var view searchView
		view.Query, _ = queryTicket.Redeem(v.Ledger.Vault, v.query("for"), v.Area.Now()) // an old address asks for nothing
		if strings.TrimSpace(view.Query) == "" {
			view.Query = ""
		} else if err := v.search(&view); err != nil {
			return err
		}
		return show(v, "search", heading{Title: say("search.title")}, view)
	})
	c.dialog(linkPath, access.ReviewLinks, (*visit).linkByHand)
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
			row.LinkByHand = with(linkPath, "legacy", sealed(v, legacyTicket, legacyName{legacy.System, legacy.LegacyID}))
		}
		view.Legacy = append(view.Legacy, row)
	}
	// An ID may begin or end with a space, so the exact text comes first.
	for _, name := range slices.Compact([]string{view.Query, strings.TrimSpace(view.Query)}) {
		if err := v.locate(view, name); err != nil {
			return err
		}
		if len(view.Merges) > 0 || view.Location != (ledger.Location{}) {
			return nil
		}
	}
	view.Nothing = len(view.Accounts)+len(view.Legacy)+len(view.Orders) == 0
	return nil
}

// locate finds the merge, the order and the event of a name.
func (v *visit) locate(view *searchView, name string) (err error) {
	if id.Check("", name) == nil {
		if m, err := v.Merges.Get(v.ctx, v.caller, id.Merge(name)); err == nil {
			view.Merges = append(view.Merges, m)
		} else if problem.CodeOf(err) != problem.UnknownMerge {
			return err
		}
	}
	view.Location, err = v.Ledger.Locate(v.ctx, v.caller, name)
	view.Awaited, view.MaySeeHeld = view.Event != "" && v.isUnknown(view.Event), v.may(access.UseEvents)
	return err
}

func maskedProfile(e linking.Evidence) account.Profile {
	return mask.Profile(account.Profile{Name: e.Name, Email: e.Email, Phone: e.Phone})
}

func maskedLegacy(system link.System, legacyID match.ID) string {
	return string(system) + " " + string(mask.Text(legacyID))
}

func (v *visit) searchFor(query string) string {
	return with(searchPath, "for", sealed(v, queryTicket, query))
}
