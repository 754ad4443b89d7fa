package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/onefold/onefold/internal/demo"
	"github.com/onefold/onefold/internal/ledger"
)

const smallAccounts = 1000

type consoleBenchmark struct {
	siteFlags
	Accounts int `default:"1000000" help:"How many accounts the large database has. One in ten has an open review."`
	Views    int `default:"100" help:"How often to open each page at each size."`
}

// consolePages are each a way to a page: an address, then patterns for the links to follow.
var consolePages = []struct {
	name string
	way  []string
}{
	{"home", []string{"/console"}},
	{"search", []string{"search"}},
	{"account", []string{"/console/accounts/" + string(demo.Regular)}},
	{"account's points", []string{"/console/accounts/" + string(demo.Regular) + "?tab=points"}},
	{"imported account", []string{"/console/accounts/c501"}},
	{"merges", []string{"/console/merges"}},
	{"merge", []string{"/console/merges?state=stalled", `merges/mg_\d+`}},
	{"undo", []string{"/console/accounts/" + string(demo.Regular) + "?tab=orders", `merges/mg_\d+" *>mg`, `merges/mg_\d+/undo`}},
	{"takeover reports", []string{"/console/reports"}},
	{"approvals", []string{"/console/approvals"}},
	{"reviews", []string{"/console/reviews"}},
	{"review", []string{"search", `reviews/\w+`}},
	{"batches", []string{"/console/batches"}},
	{"batch", []string{"/console/batches/3"}},
	{"sample check", []string{"/console/batches/3/sample"}},
	{"held facts", []string{"/console/facts"}},
	{"participants", []string{"/console/participants"}},
	{"audit log", []string{"/console/audit"}},
}

func (b *consoleBenchmark) Run(ctx context.Context) error {
	if b.Accounts < smallAccounts || b.Views < 1 {
		return fmt.Errorf("--accounts must be at least %d, and --views at least 1", smallAccounts)
	}
	return withSite(ctx, b.siteFlags, func(s *site) error {
		b.Binary = s.binary
		return withSite(ctx, b.siteFlags, func(l *site) error {
			small, err := openConsole(s, smallAccounts)
			if err != nil {
				return err
			}
			large, err := openConsole(l, b.Accounts)
			if err != nil {
				return err
			}
			fmt.Printf("median milliseconds of %d views, by accounts (a tenth in review)\n%-18s %9d %9d %7s\n", b.Views, "", smallAccounts, b.Accounts, "ratio")
			for _, page := range consolePages {
				addresses, times := [2]string{small.find(page.way), large.find(page.way)}, [2]series{}
				for range b.Views { // in turns, so that a slow spell of the machine falls on both
					for i, o := range []*operator{small, large} {
						start := time.Now()
						o.open(addresses[i], nil)
						times[i] = append(times[i], 1000*time.Since(start).Seconds())
					}
				}
				if err := errors.Join(small.err, large.err); err != nil {
					return err
				}
				fmt.Printf("%-18s %9.2f %9.2f %7.2f\n", page.name, times[0].median(), times[1].median(), times[1].median()/times[0].median())
			}
			return nil
		})
	})
}

// openConsole gives a site the demo's past and one import of that many accounts, and signs in.
func openConsole(s *site, accounts int) (*operator, error) {
	if err := demo.WritePast(s.ctx, ledger.Config{Database: s.database, KeyFile: filepath.Join(s.folder, "onefold.key")}, s.folder); err != nil {
		return nil, err
	}
	legacy, current := []byte("id,email,name\n"), []byte("id,email,email_verified,name\n")
	for n := range accounts {
		name := "김하늘"
		if n%10 == 0 {
			name = "김하람"
		}
		legacy = fmt.Appendf(legacy, "l%d,person%[1]d@example.org,김하늘\n", n)
		current = fmt.Appendf(current, "c%d,person%[1]d@example.org,true,%s\n", n, name)
	}
	legacyPath, currentPath := filepath.Join(s.folder, "legacy.csv"), filepath.Join(s.folder, "current.csv")
	if err := errors.Join(os.WriteFile(legacyPath, legacy, 0o600), os.WriteFile(currentPath, current, 0o600)); err != nil {
		return nil, err
	}
	if _, err := measure(s.onefold("import", legacyPath, currentPath, "--system", "shop", "--release")); err != nil {
		return nil, err
	}
	if err := cmp.Or(s.settle(s.database), s.serve()); err != nil {
		return nil, err
	}
	jar, err := cookiejar.New(nil)
	o := &operator{origin: "http://" + s.address, client: http.Client{Jar: jar}, err: err}
	o.submit("/console/sign-in", "/console/sign-in", url.Values{"key": {s.key}})
	o.submit("/console/batches/3/draw", "/console/batches/3/draw", url.Values{"size": {"299"}})
	o.search = o.submit("/console", "/console/search", url.Values{"q": {"person500@example.org"}})
	return o, o.err
}

// An operator is signed in to a console, and keeps their first error.
type operator struct {
	origin, search string
	client         http.Client
	err            error
}

// open posts the form if there is one. It returns the page that it comes to, and its address.
func (o *operator) open(address string, form url.Values) (page, arrived string) {
	var answer *http.Response
	var err error
	if form == nil {
		answer, err = o.client.Get(o.origin + address)
	} else {
		answer, err = o.client.PostForm(o.origin+address, form)
	}
	if err != nil {
		o.err = cmp.Or(o.err, err)
		return "", ""
	}
	defer answer.Body.Close()
	body, err := io.ReadAll(answer.Body)
	if arrived = answer.Request.URL.RequestURI(); answer.StatusCode != http.StatusOK || form == nil && arrived != address {
		err = fmt.Errorf("%s led to %s, which answered %s", address, arrived, answer.Status)
	}
	o.err = cmp.Or(o.err, err)
	return string(body), arrived
}

func (o *operator) submit(from, to string, form url.Values) (arrived string) {
	page, _ := o.open(from, nil)
	for _, field := range regexp.MustCompile(`type="hidden" name="(\w+)" value="([^"]*)"`).FindAllStringSubmatch(page, -1) {
		form.Set(field[1], field[2])
	}
	_, arrived = o.open(to, form)
	return arrived
}

func (o *operator) find(way []string) string {
	address := way[0]
	if address == "search" {
		address = o.search
	}
	for _, pattern := range way[1:] {
		page, _ := o.open(address, nil)
		link, _, _ := strings.Cut(regexp.MustCompile(pattern).FindString(page), `"`)
		address = "/console/" + link
	}
	return address
}
