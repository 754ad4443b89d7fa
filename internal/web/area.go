package web

import (
	"crypto/rand"
	"crypto/subtle"
	"html/template"
	"io/fs"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/vault"
	"github.com/onefold/onefold/internal/words"
)

const (
	contentPolicy = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; " +
		"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

	maxFormBytes = 64 << 10
	formTimeout  = 30 * time.Second

	browserCookie, languageCookie = "browser", "language"
	browserSecretLength           = 26

	browserPurpose vault.Purpose = "browser"
	formPurpose    vault.Purpose = "form token"
)

// ErrForeignForm refuses a form that did not come from a page that this browser was shown.
var ErrForeignForm = problem.New(problem.Forbidden, "the form did not come from this site, or cookies are off: open the page again")

var sameOrigin = http.NewCrossOriginProtection()

// An Area is a set of pages with templates, messages and assets of its own.
type Area struct {
	*Site
	words     *words.Catalog
	templates map[words.Language]func() *template.Template
	// Fail shows an error that a page returned.
	Fail   func(*Visit, error)
	routes []string
}

// NewArea adds embedded files: templates/*.html, each of which defines pages or parts of them by name,
// words/en.yaml, words/ko.yaml and assets/*. funcs, if set, gives the templates more functions.
func (s *Site) NewArea(files fs.FS, funcs func(words.Language) template.FuncMap) *Area {
	s.assets.addAll(files)
	a := &Area{Site: s, words: words.NewCatalog(shared, files), templates: map[words.Language]func() *template.Template{}}
	for _, language := range words.Languages {
		a.templates[language] = sync.OnceValue(func() *template.Template {
			t := template.New("").Option("missingkey=error").Funcs(a.funcs(language))
			if funcs != nil {
				t.Funcs(funcs(language))
			}
			return template.Must(template.Must(t.ParseFS(shared, "templates/*.html")).ParseFS(files, "templates/*.html"))
		})
	}
	return a
}

// Words returns the area's messages.
func (a *Area) Words() *words.Catalog { return a.words }

// Routes returns the patterns that were handled.
func (a *Area) Routes() []string { return slices.Clone(a.routes) }

// Handle adds a route. Any method but GET is given a form that passed the checks against forgery.
func (a *Area) Handle(pattern string, serve func(*Visit) error) {
	a.routes = append(a.routes, pattern)
	a.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		v := a.visit(w, r)
		var err error
		if r.Method != http.MethodGet && r.Method != http.MethodHead {
			err = v.readForm()
		}
		if err == nil {
			err = serve(v)
		}
		if err != nil {
			a.Fail(v, err)
		}
	})
}

func (a *Area) visit(w http.ResponseWriter, r *http.Request) *Visit {
	header := w.Header()
	header.Set("Content-Security-Policy", contentPolicy)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	// Paths hold tickets and IDs.
	header.Set("Referrer-Policy", "same-origin")
	header.Set("X-Robots-Tag", "noindex")
	if a.isSecure(r) {
		header.Set("Strict-Transport-Security", "max-age=31536000")
	}

	v := &Visit{Request: r, Area: a, Client: a.clientOf(r), w: w}
	secret := v.cookie(browserCookie)
	if len(secret) != browserSecretLength {
		secret = rand.Text()
		v.setCookie(browserCookie, secret, 0)
	}
	v.Browser, v.formToken = a.ledger.Vault.Fingerprint(browserPurpose, secret), a.ledger.Vault.Fingerprint(formPurpose, secret)

	asked := r.URL.Query().Get("lang")
	if v.Language = words.Match(a.Language, asked, v.cookie(languageCookie), r.Header.Get("Accept-Language")); asked != "" {
		v.setCookie(languageCookie, string(v.Language), 365*24*time.Hour)
	}
	return v
}

func (v *Visit) readForm() error {
	_ = http.NewResponseController(v.w).SetReadDeadline(time.Now().Add(formTimeout)) // a recorder has no deadlines
	v.Body = http.MaxBytesReader(v.w, v.Body, maxFormBytes)
	if v.ParseForm() != nil {
		return problem.Invalid("the form is broken, or longer than %d KiB: shorten it", maxFormBytes>>10)
	}
	if sameOrigin.Check(v.Request) != nil || subtle.ConstantTimeCompare([]byte(v.PostForm.Get("csrf")), []byte(v.formToken)) != 1 {
		return ErrForeignForm
	}
	return nil
}
