package hosted

import (
	"net/http"
	"slices"

	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/proving"
	"github.com/onefold/onefold/internal/rules/logins"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/web"
)

type previewPage struct {
	merging.Preview
	Home         string
	Flash        flash
	Kept, Closed proving.Owner
	Ways         []way
	// Lost and Owed are the warnings that the page has words for. Others come from the company's own systems.
	Lost, Owed, Others []merge.Notice
	// Left has the assets that stay behind.
	Left    map[string]bool
	NoLogin bool
}

// A way is a login, as it will be after the merge.
type way struct {
	Provider logins.Provider
	Status   logins.Status
	Owner    proving.Owner
	Place    int
	// Provable says that signing in with it now would keep it.
	Provable bool
}

func (p pages) showPreview(j journey) error {
	owners, m, err := p.proposal(j)
	if err != nil {
		return err
	}
	preview, err := p.Merges.Preview(j.Context(), j.caller, j.Merge)
	if err != nil {
		return err
	}
	m.Target = preview.Representative // another tab may have changed it in between
	kept := keptPlace(owners, m)
	page := previewPage{Preview: preview, Home: j.home(), Flash: takeFlash(j.Visit), Kept: owners[kept-1], Closed: owners[2-kept], Left: map[string]bool{}}
	for _, login := range preview.Logins {
		at := slices.IndexFunc(owners, func(o proving.Owner) bool { return o.AccountID == login.AccountID })
		if slices.Contains(owners[at].Providers, login.Provider) { // else it was given up long ago
			provable := login.Status == logins.Unproven && p.Proofs.Provider(login.Provider) != nil
			page.Ways = append(page.Ways, way{login.Provider, login.Status, owners[at], at + 1, provable})
		}
	}
	for _, warning := range preview.Warnings {
		switch warning.Code {
		case "left_behind":
			page.Left[warning.Subject] = true
		case "coupon_lost", "more":
			page.Lost = append(page.Lost, warning)
		case "debt":
			if !slices.ContainsFunc(page.Owed, func(n merge.Notice) bool { return n.Subject == warning.Subject }) {
				page.Owed = append(page.Owed, warning)
			}
		case "no_login":
			page.NoLogin = true
		case "sanction", "login_lost": // the page lists each sanction and login itself
		default:
			page.Others = append(page.Others, warning)
		}
	}
	return web.Render(j.Visit, http.StatusOK, "preview", page)
}
