package web

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/words"
)

// A Visit is one request from a browser, and its answer.
type Visit struct {
	*http.Request
	Area     *Area
	Language words.Language
	// Browser stands for this browser until it is closed. It is a keyed hash of a cookie, so it may be stored.
	Browser string
	Client  netip.Addr

	w         http.ResponseWriter
	formToken string
}

// Field returns what was typed into a form, without the space around it.
func (v *Visit) Field(name string) string {
	return strings.TrimSpace(strings.ToValidUTF8(v.PostForm.Get(name), "\uFFFD"))
}

// A Page is what a template is given.
type Page[T any] struct {
	Data T
	// CSRF goes into every form that posts: {{template "csrf" $}}.
	CSRF string
	// Switch is the address of this page in the other language.
	Switch string
}

// Render answers with the template of that name.
func Render[T any](v *Visit, status int, name string, data T) error {
	query := v.URL.Query()
	if query.Set("lang", string(words.Korean)); v.Language == words.Korean {
		query.Set("lang", string(words.English))
	}
	other := url.URL{RawQuery: query.Encode()}
	if from, err := url.Parse(v.Referer()); v.Method == http.MethodPost && err == nil && from.Host == v.Host && isLocal(from.EscapedPath()) {
		// A link cannot post again, so it goes back to the form.
		other.Path, other.RawPath = from.Path, from.RawPath
	}
	var page bytes.Buffer
	if err := v.Area.templates[v.Language]().ExecuteTemplate(&page, name, Page[T]{data, v.formToken, other.String()}); err != nil {
		return err
	}
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.WriteHeader(status)
	_, _ = page.WriteTo(v.w) // fails only if the browser has gone
	return nil
}

// Attach answers with a file for the browser to save. Its name must need no quoting.
func (v *Visit) Attach(name, contentType string, content []byte) error {
	v.w.Header().Set("Content-Type", contentType)
	v.w.Header().Set("Content-Disposition", "attachment; filename="+name)
	_, _ = v.w.Write(content) // fails only if the browser has gone
	return nil
}

// Redirect sends the browser to a path of this site, and never to another.
func (v *Visit) Redirect(path string) error {
	if !isLocal(path) {
		return problem.Invalid("the address to go on to is not a page of this site: start again")
	}
	v.leaveFor(path)
	return nil
}

func (v *Visit) leaveFor(address string) {
	v.w.Header().Set("Location", address)
	v.w.WriteHeader(http.StatusSeeOther)
}

// Browsers read a backslash as a slash, and skip tabs and line breaks.
func isLocal(path string) bool {
	return strings.HasPrefix(path, "/") && !strings.HasPrefix(path, "//") && !strings.ContainsAny(path, "\\\t\r\n")
}

// Say returns a message in the visitor's language.
func (v *Visit) Say(id string, values words.Values) (string, error) {
	return v.Area.words.Say(v.Language, id, values)
}

// Explain returns an error as a problem to show. One that is not meant for visitors is logged.
func (v *Visit) Explain(err error) *problem.Problem {
	if known, ok := errors.AsType[*problem.Problem](err); ok {
		return known
	}
	if !errors.Is(err, context.Canceled) {
		slog.ErrorContext(v.Context(), "a page failed", "route", v.Pattern, "error", err)
	}
	if ledger.Transient(err) {
		return problem.New(problem.Unavailable, "the database did not answer in time: try again")
	}
	return problem.New(problem.Internal, "onefold failed: the server's log has the cause")
}
