package console

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/web"
)

// A place is a link in the navigation, a tab or a button.
type place struct {
	Label phrase
	Href  string
	// Class is an icon's name, or a button's look.
	Class   string
	Current bool
}

// A section is an entry of the navigation, for those who have the permission.
type section struct {
	name, path string
	permission access.Permission
}

var sections = []section{
	{"home", home, access.ReadMerges},
	{"merges", mergesPath, access.ReadMerges},
	{"reports", reportsPath, access.VouchForCustomers},
	{"approvals", approvalsPath, access.VouchForCustomers},
	{"reviews", reviewsPath, access.ReviewLinks},
	{"batches", batchesPath, access.ReviewLinks},
	{"facts", factsPath, access.RetryHolds},
	{"participants", participantsPath, access.ReadMerges},
	{"audit", auditPath, access.ReadAudit},
}

// A heading is what stands above a page.
type heading struct {
	Title, Lead phrase
	Up          place
	Badges      []badge
	Buttons     []place
	// Live has the browser keep the page current.
	Live bool
}

// offer adds a button, if the operator may press it.
func (h *heading) offer(v *visit, permission access.Permission, label, href, class string) {
	if v.may(permission) {
		h.Buttons = append(h.Buttons, place{Label: say(label), Href: href, Class: class})
	}
}

// A flash tells the next page what has been done.
type flash struct {
	Text phrase
	// Link is shown for the operator to copy.
	Link string
}

const flashCookie web.Cookie[flash] = "console-flash"

// done sends the browser on, to be told once what has happened.
func (v *visit) done(f flash, next string) error {
	flashCookie.Set(v.Visit, f, time.Minute)
	return v.Redirect(next)
}

// A screen is all that a template is given.
type screen[T any] struct {
	heading
	Operator  access.Caller
	Nav       []place
	MaySearch bool
	Flash     flash
	// Here is this page's address.
	Here string
	Body T
}

func show[T any](v *visit, template string, h heading, body T) error {
	return answer(v, http.StatusOK, template, h, body)
}

func answer[T any](v *visit, status int, template string, h heading, body T) error {
	s := screen[T]{heading: h, Operator: v.caller, MaySearch: v.may(access.ReviewLinks), Here: v.URL.RequestURI(), Body: body}
	s.Flash, _ = flashCookie.Take(v.Visit)
	for _, entry := range sections {
		if v.may(entry.permission) {
			current := v.URL.Path == entry.path || entry.path != home && strings.HasPrefix(v.URL.Path, entry.path+"/")
			s.Nav = append(s.Nav, place{say("nav." + entry.name), entry.path, entry.name, current})
		}
	}
	return web.Render(v.Visit, status, template, s)
}

// tabs returns a tab for each value of a query parameter, and the one that is chosen. The first is
// the default.
func (v *visit) tabs(parameter, group string, values ...string) (tabs []place, chosen string) {
	if chosen = v.query(parameter); !slices.Contains(values, chosen) {
		chosen = values[0]
	}
	for _, value := range values {
		tabs = append(tabs, place{Label: say(group + "." + value), Href: with(v.URL.EscapedPath(), parameter, value), Current: value == chosen})
	}
	return tabs, chosen
}
