package api

import (
	"context"
	"encoding/base64"

	"github.com/danielgtaylor/huma/v2"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/id"
	"github.com/onefold/onefold/internal/rules/points"
	"github.com/onefold/onefold/internal/store"
)

// Named is a path that names an account, an event or a merge.
type Named[T ~string] struct {
	ID T `path:"id" doc:"Percent-encoded."`
}

// Resolve checks the ID.
func (n *Named[T]) Resolve(huma.Context) []error { return refuse("path.id", id.Check("it", n.ID)) }

// InWallet is the query of a route about points.
type InWallet struct {
	Wallet points.Wallet `query:"wallet" default:"points"`
}

// Resolve checks the wallet's name.
func (w *InWallet) Resolve(huma.Context) []error {
	return refuse("query.wallet", id.Check("it", w.Wallet))
}

func refuse(location string, err error) []error {
	if err == nil {
		return nil
	}
	return []error{&huma.ErrorDetail{Location: location, Message: err.Error()}}
}

// Paged is the query of a list.
type Paged struct {
	Limit  int    `query:"limit" minimum:"1" maximum:"1000" default:"100"`
	Cursor string `query:"cursor" maxLength:"4096" doc:"The next_cursor of the page before."`
}

func (p Paged) paged() Paged { return p }

// A List is a page of items.
type List[T any] struct {
	Items      []T    `json:"items"`
	NextCursor string `json:"next_cursor,omitempty" doc:"Absent on the last page."`
}

// handleList registers a route that answers with a page.
func handleList[I interface{ paged() Paged }, T any](s *server, r route, serve func(context.Context, access.Caller, *I, ledger.PageAt) (ledger.Page[T], error)) {
	handle(s, r, func(ctx context.Context, caller access.Caller, in *I) (List[T], error) {
		query := (*in).paged()
		after, err := base64.RawURLEncoding.DecodeString(query.Cursor)
		if err != nil {
			return List[T]{}, store.ErrBadCursor
		}
		page, err := serve(ctx, caller, in, ledger.PageAt{After: store.Cursor(after), Limit: query.Limit})
		return List[T]{page.Items, base64.RawURLEncoding.EncodeToString([]byte(page.Next))}, err
	})
}

// with is a request about one thing, with a body.
type with[T ~string, B any] struct {
	Named[T]
	Body B
}

// A Justification is why an operator acts.
type Justification struct {
	Reason string `json:"reason" minLength:"1" maxLength:"2000" doc:"Goes into the audit log, encrypted."`
}
