package api

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"slices"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
)

// A shortcut spares a busy route Huma's reflection. It fits only requests in which Huma would find no
// fault, so every other one goes the usual way, and gets the usual refusal.
type shortcut[I any] struct {
	fits func(*http.Request) bool
	read func(*http.Request) (*I, error)
}

var jsonType = []string{"application/json"}

// registerBusy registers a route with a shortcut in front. Both ways lead to serve.
func registerBusy[I, B any](s *server, r route, op huma.Operation, cut shortcut[I], serve func(context.Context, access.Caller, *I) (*either[B], error)) {
	answer := func(request *http.Request) (*either[B], error) {
		caller, err := s.admit(request.Context(), request.Header.Get("Authorization"), r.permission)
		if err != nil {
			return nil, err
		}
		in, err := cut.read(request)
		if err != nil {
			return nil, err
		}
		return serve(request.Context(), caller, in)
	}
	op.Middlewares = slices.Insert(op.Middlewares, 0, func(ctx huma.Context, next func(huma.Context)) {
		request, w := humago.Unwrap(ctx)
		if request.URL.RawQuery != "" || !cut.fits(request) {
			next(ctx)
		} else if out, err := answer(request); err != nil {
			WriteProblem(w, request, err)
		} else {
			w.Header()["Content-Type"] = jsonType
			w.WriteHeader(out.Status)
			_ = jsonFormat.Marshal(w, &out.Body) // fails only if the caller has gone
		}
	})
	register(s, op, serve)
}

const maxSmallBody = 4 << 10

var errTooSlow = problem.Invalid("the body came too slowly: send it again")

var smallBody = shortcut[rawRequest]{
	fits: func(r *http.Request) bool { return r.ContentLength > 0 && r.ContentLength <= maxSmallBody },
	read: func(r *http.Request) (*rawRequest, error) {
		body := make([]byte, r.ContentLength)
		_, err := io.ReadFull(r.Body, body)
		if errors.Is(err, os.ErrDeadlineExceeded) {
			err = errTooSlow
		}
		return &rawRequest{body}, err
	},
}

var validAccount = shortcut[Named[id.Account]]{
	fits: func(r *http.Request) bool { return id.Check("it", r.PathValue("id")) == nil },
	read: func(r *http.Request) (*Named[id.Account], error) {
		return &Named[id.Account]{id.Account(r.PathValue("id"))}, nil
	},
}
