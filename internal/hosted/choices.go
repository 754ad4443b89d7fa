package hosted

import (
	"net/http"
	"slices"
	"strconv"

	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/proving"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/web"
)

// movable is what a customer may leave behind, in the order of the page.
var movable = []merge.Asset{merge.Points, merge.Coupons, merge.Entitlements, merge.Links, merge.Logins}

const bothLogins = "both"

// The page names accounts by their places, 1 and 2, which stay the same whichever is kept.
type choicesPage struct {
	Home      string
	Owners    []proving.Owner
	Kept      int
	Assets    []assetChoice
	Conflicts []conflict
}

type assetChoice struct {
	Name  merge.Asset
	Moves bool
}

type conflict struct {
	Provider logins.Provider
	// Chosen is a place, bothLogins, or empty.
	Chosen string
}

func keptPlace(owners []proving.Owner, m merging.Merge) int {
	return 1 + slices.IndexFunc(owners, func(o proving.Owner) bool { return o.AccountID == m.Target })
}

// loginChoices gives what each of the form's values means, when the account in that place is kept.
func loginChoices(kept int) map[string]logins.Choice {
	return map[string]logins.Choice{strconv.Itoa(kept): logins.KeepTarget, strconv.Itoa(3 - kept): logins.KeepSource, bothLogins: logins.KeepBoth}
}

func sharedProviders(owners []proving.Owner) []logins.Provider {
	return slices.DeleteFunc(slices.Clone(owners[0].Providers), func(p logins.Provider) bool { return !slices.Contains(owners[1].Providers, p) })
}

func (p pages) proposal(j journey) ([]proving.Owner, merging.Merge, error) {
	owners, err := p.Proofs.Owners(j.Context(), j.caller, j.Merge)
	if err != nil {
		return nil, merging.Merge{}, err
	}
	m, err := p.Merges.Get(j.Context(), j.caller, j.Merge)
	return owners, m, err
}

func (p pages) showChoices(j journey) error {
	owners, m, err := p.proposal(j)
	if err != nil {
		return err
	}
	page := choicesPage{Home: j.home(), Owners: owners, Kept: keptPlace(owners, m)}
	for _, asset := range movable {
		page.Assets = append(page.Assets, assetChoice{asset, !m.Choices.Leaves(asset)})
	}
	for _, provider := range sharedProviders(owners) {
		c := conflict{Provider: provider}
		for value, choice := range loginChoices(page.Kept) {
			if choice == m.Choices.Logins[provider] {
				c.Chosen = value
			}
		}
		page.Conflicts = append(page.Conflicts, c)
	}
	return web.Render(j.Visit, http.StatusOK, "choose", page)
}

func (p pages) choose(j journey) error {
	owners, err := p.Proofs.Owners(j.Context(), j.caller, j.Merge)
	if err != nil {
		return err
	}
	kept, err := strconv.Atoi(j.Field("keep"))
	if err != nil || kept < 1 || kept > len(owners) {
		return problem.Invalid("the form keeps neither account")
	}
	selection := merging.Selection{Representative: owners[kept-1].AccountID}
	selection.Logins = map[logins.Provider]logins.Choice{}
	selection.LeaveBehind = slices.DeleteFunc(slices.Clone(movable), func(a merge.Asset) bool { return slices.Contains(j.PostForm["move"], string(a)) })
	for _, provider := range sharedProviders(owners) {
		if choice, chosen := loginChoices(kept)[j.Field("login:"+string(provider))]; chosen {
			selection.Logins[provider] = choice
		}
	}
	if _, err := p.Merges.Choose(j.Context(), j.caller, j.Merge, selection); err != nil {
		return err
	}
	return j.Redirect(j.home() + "/preview")
}
