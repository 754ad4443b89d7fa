package console

import (
	"cmp"
	"context"
	"slices"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/proving"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/rules/restrictions"
)

type accountView struct {
	ledger.Summary
	// Asked is the old ID by which the account was opened, if any.
	Asked    id.Account
	Curtain  curtain
	MayErase bool
	Freeze   proving.Freeze
	Banned   bool
	Family   family
	Merges   []merging.Details
	Links    []linking.LegacyAccount

	Tabs []place
	// Of the lists, only the tab's is filled.
	Tab          string
	Timeline     listing[moment]
	Wallets      []place
	Entries      listing[ledger.Entry]
	Orders       listing[ledger.Order]
	Entitlements listing[ledger.Entitlement]
	Coupons      listing[ledger.Coupon]
	Sanctions    listing[ledger.Sanction]
	History      listing[linking.LegacyOrder]
}

func (c *console) accountRoutes() {
	const path = accountsPath + "/{id}"
	c.handle("GET "+path, access.ReadAccounts, (*visit).showAccount)
	c.dialog(path+"/merge", access.ProposeMerges, (*visit).startMerge)
	c.dialog(path+"/freeze", access.FreezeAccounts, func(v *visit) (dialog, error) { return v.freeze("freeze", true) })
	c.dialog(path+"/unfreeze", access.FreezeAccounts, func(v *visit) (dialog, error) { return v.freeze("unfreeze", false) })
	c.dialog(path+"/export", access.ExportPeople, (*visit).export)
	c.dialog(path+"/erase", access.ErasePeople, (*visit).erase)
	c.dialog(path+"/unlink", access.ReviewLinks, (*visit).unlink)
}

func (v *visit) showAccount() (err error) {
	const maxLinks = 200
	var view accountView
	asked := named[id.Account](v)
	if view.Summary, err = v.Ledger.Summary(v.ctx, v.caller, asked); err != nil {
		return err
	}
	if asked != view.ID {
		view.Asked = asked
	}
	if view.Curtain = v.curtain(accountScope + string(view.ID)); view.Curtain.Open {
		if view.Summary, err = v.Ledger.RevealSummary(v.ctx, v.caller, view.ID); err != nil {
			return err
		}
	}
	if view.Merges, err = v.Merges.Of(v.ctx, v.caller, view.ID); err != nil {
		return err
	}
	links, err := v.Links.LinksOf(v.ctx, v.caller, view.ID, ledger.PageAt{Limit: maxLinks})
	if err != nil {
		return err
	}
	if err := v.fillRestraints(&view); err != nil {
		return err
	}
	view.Links, view.Family = links.Items, familyOf(view.Summary, view.Merges)
	view.MayErase = v.may(access.ErasePeople) && !view.Erased
	view.Tabs, view.Tab = v.tabs("tab", "account.tab", "timeline", "points", "orders", "entitlements", "coupons", "sanctions", "history")
	if err := v.fillTab(&view); err != nil {
		return err
	}
	return show(v, "account", v.accountHeading(view.Account), view)
}

func (v *visit) fillRestraints(view *accountView) error {
	const maxSanctions = 1000
	sanctions, err := v.Ledger.Sanctions(v.ctx, v.caller, view.ID, ledger.PageAt{Limit: maxSanctions})
	view.Banned = slices.ContainsFunc(sanctions.Items, func(s ledger.Sanction) bool { return s.Active && s.Kind == restrictions.Ban })
	if err == nil && view.Frozen {
		view.Freeze, err = v.Proofs.FreezeOf(v.ctx, v.caller, view.ID)
	}
	return err
}

func (v *visit) accountHeading(a ledger.Account) heading {
	path := pathOf(accountsPath, a.ID)
	h := heading{Title: say("account.title", "Account", string(a.ID)), Badges: []badge{badgeOf("account.state", a.State)}}
	if a.Erased {
		h.Badges = []badge{badgeOf("account.state", "erased")}
		return h
	}
	if a.Frozen {
		h.Badges = []badge{badgeOf("account.state", "frozen")}
		h.offer(v, access.FreezeAccounts, "account.unfreeze", path+"/unfreeze", "")
		return h
	}
	h.offer(v, access.FreezeAccounts, "account.freeze", path+"/freeze", "")
	h.offer(v, access.ProposeMerges, "account.merge", path+"/merge", "primary")
	return h
}

func (v *visit) fillTab(view *accountView) error {
	switch view.Tab {
	case "points":
		wallet := points.Wallet(cmp.Or(v.query("wallet"), string(points.DefaultWallet)))
		for _, b := range view.Balances {
			href := with(v.URL.EscapedPath(), "tab", "points", "wallet", string(b.Wallet))
			view.Wallets = append(view.Wallets, place{Label: say("plain", "Text", string(b.Wallet)), Href: href, Current: b.Wallet == wallet})
		}
		if id.Check("", wallet) != nil {
			return errNoPage
		}
		entries, err := v.Ledger.Entries(v.ctx, v.caller, view.ID, wallet, v.pageAt())
		view.Entries = listed(v, entries)
		return err
	case "orders":
		return fill(v, view.ID, &view.Orders, v.Ledger.Orders)
	case "entitlements":
		return fill(v, view.ID, &view.Entitlements, v.Ledger.Entitlements)
	case "coupons":
		return fill(v, view.ID, &view.Coupons, v.Ledger.Coupons)
	case "sanctions":
		return fill(v, view.ID, &view.Sanctions, v.Ledger.Sanctions)
	case "history":
		if !view.Curtain.Open {
			return nil
		}
		return fill(v, view.ID, &view.History, v.Links.History)
	default:
		return v.fillTimeline(view)
	}
}

func fill[T any](v *visit, of id.Account, into *listing[T], list func(context.Context, access.Caller, id.Account, ledger.PageAt) (ledger.Page[T], error)) error {
	page, err := list(v.ctx, v.caller, of, v.pageAt())
	*into = listed(v, page)
	return err
}
