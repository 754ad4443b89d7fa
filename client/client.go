// Package client calls onefold's HTTP API. All but New is generated from the OpenAPI document.
//
// Each call has two forms. Prefer the one that ends in WithResponse: its answer has a field for each
// status, such as JSON200, and ApplicationProblemJSONDefault for a refusal.
package client

import (
	"context"
	"net/http"
)

//go:generate sh -c "go run ../cmd/onefold openapi > ../docs/openapi.json"
//go:generate go run github.com/oapi-codegen/oapi-codegen/v2/cmd/oapi-codegen@v2.9.0 -config oapi-codegen.yaml ../docs/openapi.json

// New returns a client of the server at a URL, which sends an API key with every request.
func New(server, key string, options ...ClientOption) (*ClientWithResponses, error) {
	authorize := WithRequestEditorFn(func(_ context.Context, r *http.Request) error {
		r.Header.Set("Authorization", "Bearer "+key)
		return nil
	})
	return NewClientWithResponses(server, append([]ClientOption{authorize}, options...)...)
}
