package console_test

import (
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/access"
)

// An operator uses the console over plain HTTP, with cookies of their own.
type operator struct {
	*world
	client *http.Client
}

// A page is an answer, after any redirects.
type page struct {
	*operator
	status int
	// address has no scheme or host.
	address, html string
}

func (w *world) stranger() *operator {
	jar, err := cookiejar.New(nil)
	check(w.t, err)
	return &operator{w, &http.Client{Jar: jar}}
}

func (w *world) signIn(name string, role access.Role) *operator {
	w.t.Helper()
	o := w.stranger()
	o.get("/console/sign-in").submit("key", w.key(name, role)).expect(http.StatusOK, name)
	return o
}

func (o *operator) read(answer *http.Response, err error) page {
	o.t.Helper()
	check(o.t, err)
	defer answer.Body.Close()
	body, err := io.ReadAll(answer.Body)
	check(o.t, err)
	return page{o, answer.StatusCode, answer.Request.URL.RequestURI(), string(body)}
}

func (o *operator) get(address string) page {
	o.t.Helper()
	return o.read(o.client.Get(o.URL + address))
}

var (
	hiddenField = regexp.MustCompile(`<input type="hidden" name="(\w+)" value="([^"]*)">`)
	anchor      = regexp.MustCompile(`href="(/console[^"]*)`)
	markup      = regexp.MustCompile(`(?s)<samp.*?</samp>|<code.*?</code>|<[^>]*>`)
)

// submit posts the page's hidden fields and some pairs to its own address.
func (p page) submit(pairs ...string) page {
	p.t.Helper()
	return p.post(p.address, pairs...)
}

func (p page) post(address string, pairs ...string) page {
	p.t.Helper()
	form := url.Values{}
	for _, field := range hiddenField.FindAllStringSubmatch(p.html, -1) {
		form.Set(field[1], html.UnescapeString(field[2]))
	}
	for pair := range slices.Chunk(pairs, 2) {
		form.Set(pair[0], pair[1])
	}
	return p.read(p.client.PostForm(p.URL+address, form))
}

func (p page) links() (addresses []string) {
	for _, found := range anchor.FindAllStringSubmatch(p.html, -1) {
		addresses = append(addresses, strings.TrimSuffix(html.UnescapeString(found[1]), "#list"))
	}
	return addresses
}

// follow opens the first link whose address has the text.
func (p page) follow(text string) page {
	p.t.Helper()
	for _, address := range p.links() {
		if strings.Contains(address, text) {
			return p.get(address)
		}
	}
	p.t.Fatalf("%s has no link to %s:\n%s", p.address, text, p.text())
	return p
}

// text leaves out commands, and errors that are quoted.
func (p page) text() string {
	return strings.Join(strings.Fields(html.UnescapeString(markup.ReplaceAllString(p.html, " "))), " ")
}

func (p page) expect(status int, texts ...string) page {
	p.t.Helper()
	if p.status != status || slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(p.text(), text) }) {
		p.t.Fatalf("%s answered %d, want %d and %q:\n%s", p.address, p.status, status, texts, p.text())
	}
	return p
}

func (p page) lacks(texts ...string) page {
	p.t.Helper()
	for _, text := range texts {
		if strings.Contains(p.html, text) {
			p.t.Errorf("%s has %q", p.address, text)
		}
	}
	return p
}

func (p page) isSignIn() bool { return strings.HasPrefix(p.address, "/console/sign-in") }
