// Package hosted is the pages on which customers merge two accounts, claim a legacy one, and report a merge
// that was not their doing.
//
// Every page is drawn from what is stored, and every form answers with a redirect. So reload, Back and a
// second click can only show where things stand.
package hosted

import (
	"cmp"
	"embed"
	"errors"
	"html/template"
	"net/http"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/app"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/proving"
	"github.com/onefold/onefold/internal/rules/contact"
	"github.com/onefold/onefold/internal/web"
	"github.com/onefold/onefold/internal/words"
)

//go:embed assets templates words
var files embed.FS

var catalog = words.NewCatalog(files)

type pages struct{ *app.App }

// Mount adds the customers' pages to a site.
func Mount(site *web.Site, a *app.App) *web.Area {
	p, area := pages{a}, site.NewArea(files, funcs)
	area.Fail = p.fail
	p.mergeRoutes(area)
	p.claimRoutes(area)
	area.Handle("GET "+proving.ReportPath+"{ticket}", p.showReport)
	area.Handle("POST "+proving.ReportPath+"{ticket}", p.report)
	area.Handle("GET "+string(signIn), p.finishSignIn)
	return area
}

func funcs(language words.Language) template.FuncMap {
	return template.FuncMap{
		// top is what the template of that name needs.
		"top": func(other, title string, step int) top { return top{other, title, step} },
		"codeField": func(place int, open bool, f flash) codeField {
			return codeField{place, open, f.Message == "wrong_code" && f.Account == place}
		},
		"phone": contact.AsDialled,
		"place": func(index int) int { return index + 1 },
		"label": func(kind string, name any) string { return label(language, kind, name) },
	}
}

type top struct {
	Switch, Title string
	// Step is the merge's, or 0, or -1 on a page that follows some work.
	Step int
}

type codeField struct {
	Place       int
	Open, Wrong bool
}

func customerOf(v *web.Visit) access.Caller {
	return access.Caller{Name: "customer", Role: access.Customer, Visitor: access.Visitor{Browser: v.Browser, Client: v.Client, Language: v.Language}}
}

// way returns where the last page leads, if anywhere.
func (p pages) way(asked string) string {
	if asked == "" && len(p.Proofs.Returns) > 0 {
		return p.Proofs.Returns[0].String()
	}
	return asked
}

// A flash is what the next page says of the form that led to it.
type flash struct {
	// Message is under "flash" in the words.
	Message string
	Good    bool
	Minutes int
	// Account is the place of the merge's account that it is about, from 1.
	Account int
}

const flashCookie web.Cookie[flash] = "flash"

// mendable has the refusals that a customer can do something about, where they are.
var mendable = map[problem.Code]string{
	problem.WrongCode: "wrong_code", problem.CodeExpired: "code_expired", problem.TooManyTries: "too_many_tries",
	problem.SharedContact: "shared_contact", problem.NoContact: "no_contact", problem.NotConfigured: "no_contact",
	problem.ProofInvalid: "not_proven", problem.ProofRequired: "proof_expired",
	problem.PreviewStale: "preview_stale", problem.Blocked: "preview_stale", problem.InvalidRequest: "invalid",
}

// sayAt goes to a page, with a message.
func sayAt(v *web.Visit, path string, f flash) error {
	flashCookie.Set(v, f, time.Minute)
	return v.Redirect(path)
}

// retryAt goes back to a page if the refusal can be mended there. f may name the message itself.
func retryAt(v *web.Visit, path string, refusal error, f flash) error {
	message, ok := mendable[problem.CodeOf(refusal)]
	if !ok {
		return refusal
	}
	if throttled, ok := errors.AsType[*proving.Throttled](refusal); ok {
		f.Minutes = throttled.Minutes()
	}
	f.Message = cmp.Or(f.Message, message)
	return sayAt(v, path, f)
}

// sentFlash says what came of asking for a code again. The first time, the page itself says enough.
func sentFlash(again, anew bool) flash {
	switch {
	case !again:
		return flash{}
	case anew:
		return flash{Message: "sent_again", Good: true}
	}
	return flash{Message: "just_sent", Good: true}
}

func takeFlash(v *web.Visit) flash {
	f, _ := flashCookie.Take(v)
	return f
}

// An ending is a page with nothing left to do on it.
type ending struct {
	// Message is under "ending" in the words, and Tone is good, warn or info.
	Message, Tone     string
	Reference, Return string
}

// dead has the page for each refusal that ends a journey, and its status.
var dead = map[problem.Code]struct {
	message string
	status  int
}{
	problem.NotFound:       {"bad_link", http.StatusNotFound},
	problem.UnknownMerge:   {"bad_link", http.StatusNotFound},
	problem.LinkExpired:    {"old_link", http.StatusGone},
	problem.Forbidden:      {"foreign_form", http.StatusForbidden},
	problem.InvalidRequest: {"foreign_form", http.StatusBadRequest},
	problem.SameAccount:    {"same_account", http.StatusConflict},
	problem.AccountBusy:    {"busy", http.StatusConflict},
	problem.Frozen:         {"frozen", http.StatusConflict},
	problem.AlreadyMerged:  {"changed", http.StatusConflict},
	problem.RetiredAccount: {"changed", http.StatusConflict},
	problem.UnknownAccount: {"changed", http.StatusConflict},
	problem.ErasedAccount:  {"changed", http.StatusConflict},
}

func (p pages) fail(v *web.Visit, err error) {
	page, known := dead[v.Explain(err).Code]
	if !known {
		page.message, page.status = "failed", http.StatusServiceUnavailable
	}
	_ = web.Render(v, page.status, "ending", ending{Message: page.message, Tone: "warn", Return: p.way("")}) // there is no plainer page
}
