package console

import (
	"net/url"
	"slices"
	"strings"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/store"
)

const (
	accountsPath, mergesPath, reviewsPath = home + "/accounts", home + "/merges", home + "/reviews"
	batchesPath, factsPath, auditPath     = home + "/batches", home + "/facts", home + "/audit"
	participantsPath, searchPath          = home + "/participants", home + "/search"

	pageSize = 25
	// guard comes before an ID that a browser or the router would read as part of the path.
	guard = "~"
)

// pathOf returns the page of one thing in a list.
func pathOf[T ~string](list string, name T) string {
	segment := string(name)
	if segment == "." || segment == ".." || segment == "/" || strings.HasPrefix(segment, guard) {
		segment = guard + segment
	}
	return list + "/" + url.PathEscape(segment)
}

// named reverses pathOf.
func named[T ~string](v *visit) T { return T(strings.TrimPrefix(v.PathValue("id"), guard)) }

func (v *visit) checkPath() error {
	if id.CheckOptional("", named[string](v)) != nil {
		return errNoPage
	}
	return nil
}

func (v *visit) query(name string) string {
	return strings.TrimSpace(strings.ToValidUTF8(v.URL.Query().Get(name), "\uFFFD"))
}

// exact is Field for IDs, which may begin or end with a space.
func (v *visit) exact(name string) string {
	return strings.ToValidUTF8(v.PostForm.Get(name), "\uFFFD")
}

// with adds pairs of names and values to a path, but for those whose value is empty.
func with(path string, pairs ...string) string {
	query := url.Values{}
	for pair := range slices.Chunk(pairs, 2) {
		if pair[1] != "" {
			query.Set(pair[0], pair[1])
		}
	}
	return strings.TrimSuffix(path+"?"+query.Encode(), "?")
}

// A pager leads through a list. An address is empty if there is no such page.
type pager struct{ First, Next string }

func (v *visit) pageAt() ledger.PageAt {
	return ledger.PageAt{After: store.Cursor(v.query("after")), Limit: pageSize}
}

// pager keeps the rest of the query. The next page also gets the pairs, which the first one drops.
func (v *visit) pager(next store.Cursor, pairs ...string) (p pager) {
	query := v.URL.Query()
	query.Del("lang")
	pairs = append(pairs, "after", string(next))
	for pair := range slices.Chunk(pairs, 2) {
		query.Del(pair[0])
	}
	if v.query("after") != "" {
		p.First = v.URL.EscapedPath() + "?" + query.Encode() + "#list"
	}
	for pair := range slices.Chunk(pairs, 2) {
		query.Set(pair[0], pair[1])
	}
	if next != "" {
		p.Next = v.URL.EscapedPath() + "?" + query.Encode() + "#list"
	}
	return p
}

// A listing is a page of a list, with the way to others.
type listing[T any] struct {
	Items []T
	Pager pager
}

func listed[T any](v *visit, page ledger.Page[T]) listing[T] {
	return listing[T]{page.Items, v.pager(page.Next)}
}
