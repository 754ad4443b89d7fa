// Package api is the HTTP interface: it parses, authorizes, calls a use case and renders. The
// OpenAPI document is generated from the routes that are registered here.
package api

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/app"
	"github.com/onefold/onefold/internal/problem"
)

const bearerScheme = "key"

type server struct {
	*app.App
	api      huma.API
	throttle *throttle
}

var newline = []byte("\n")

var jsonFormat = huma.Format{
	Marshal: func(w io.Writer, v any) error {
		// Errors quote paths, which may be any bytes.
		if err := json.MarshalWrite(w, v, jsontext.AllowInvalidUTF8(true)); err != nil {
			return err
		}
		_, err := w.Write(newline)
		return err
	},
	Unmarshal: func(text []byte, v any) error {
		if err := checkShape(text); err != nil {
			return err
		}
		return problem.DecodeJSON("", text, v)
	},
}

// New returns the API's handler. Each key may send rateLimit requests a second, or any number if it is 0.
func New(a *app.App, rateLimit int) http.Handler {
	mux := router{http.NewServeMux()}
	addRoutes(mux, a, rateLimit)
	return mux
}

// Document returns the OpenAPI document, which needs no database.
func Document() ([]byte, error) {
	text, err := addRoutes(router{http.NewServeMux()}, &app.App{}, 0).OpenAPI().MarshalJSON()
	if err == nil {
		err = (*jsontext.Value)(&text).Indent(jsontext.WithIndent("  "))
	}
	return text, err
}

func addRoutes(mux router, a *app.App, rateLimit int) huma.API {
	config := huma.DefaultConfig("onefold", "1")
	config.Info.Description = "Makes two accounts of one person into one. Errors are RFC 9457 problem documents with a stable code."
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil
	config.RejectUnknownQueryParameters = true
	config.Formats = map[string]huma.Format{
		"application/json": jsonFormat, "json": jsonFormat,
		// This is what curl -d claims to send.
		"application/x-www-form-urlencoded": jsonFormat,
	}
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		bearerScheme: {Type: "http", Scheme: "bearer", Description: `A key from "onefold keys create".`},
	}
	s := &server{a, humago.New(mux, config), &throttle{perSecond: rateLimit}}
	s.accountRoutes()
	s.assetRoutes()
	s.eventRoutes()
	s.mergeRoutes()
	s.correctionRoutes()
	s.proofRoutes()
	s.caseRoutes()
	s.claimRoutes()
	s.linkRoutes()
	s.changeRoutes()
	s.paymentRoutes(mux.ServeMux)
	s.privacyRoutes()
	s.operationRoutes()
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		WriteProblem(w, r, problem.New(problem.NotFound, "there is no route for %s with this path: see /openapi.json", r.Method))
	})
	return s.api
}

// A route describes one operation.
type route struct {
	// pattern is the method and the path.
	pattern     string
	id, summary string
	permission  access.Permission
	// status is the usual one, if not 200.
	status int
}

type callerKey struct{}

// answer is a response with a JSON body.
type answer[T any] struct{ Body T }

// handle registers a route whose answer is always the same status and a body.
func handle[I, O any](s *server, r route, serve func(context.Context, access.Caller, *I) (O, error)) {
	register(s, s.operation(r), func(ctx context.Context, caller access.Caller, in *I) (*answer[O], error) {
		body, err := serve(ctx, caller, in)
		return &answer[O]{body}, err
	})
}

func register[I, O any](s *server, op huma.Operation, serve func(context.Context, access.Caller, *I) (*O, error)) {
	huma.Register(s.api, op, func(ctx context.Context, in *I) (*O, error) {
		caller, _ := ctx.Value(callerKey{}).(access.Caller)
		out, err := serve(ctx, caller, in)
		if err != nil {
			return nil, problemOf(ctx, err)
		}
		return out, nil
	})
}

func (s *server) operation(r route) huma.Operation {
	method, path, _ := strings.Cut(r.pattern, " ")
	return huma.Operation{
		OperationID: r.id, Method: method, Path: path, Summary: r.summary, DefaultStatus: r.status,
		Description:  fmt.Sprintf("Roles: %v.", r.permission.Roles()),
		Tags:         []string{strings.Split(path, "/")[2]},
		Security:     []map[string][]string{{bearerScheme: {}}},
		MaxBodyBytes: maxBodyBytes, BodyReadTimeout: bodyTimeout,
		Middlewares: huma.Middlewares{s.authorize(r.permission)},
	}
}

// authorize turns a caller away before the request is read. The use case checks again, as it must
// for every way in.
func (s *server) authorize(permission access.Permission) func(huma.Context, func(huma.Context)) {
	return func(ctx huma.Context, next func(huma.Context)) {
		caller, err := s.admit(ctx.Context(), ctx.Header("Authorization"), permission)
		if err != nil {
			r, w := humago.Unwrap(ctx)
			WriteProblem(w, r, err)
			return
		}
		next(huma.WithValue(ctx, callerKey{}, caller))
	}
}

// admit returns the caller whose key an Authorization header holds, if they may go on.
func (s *server) admit(ctx context.Context, authorization string, permission access.Permission) (access.Caller, error) {
	caller, err := s.Keys.Authenticate(ctx, BearerKey(authorization))
	if err != nil {
		return caller, err
	}
	return caller, cmp.Or(caller.May(permission), s.throttle.admit(caller))
}

// BearerKey returns the key in an Authorization header, or "".
func BearerKey(authorization string) string {
	scheme, key, _ := strings.Cut(authorization, " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(key)
}
