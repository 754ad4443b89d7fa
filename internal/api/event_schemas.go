package api

import (
	"maps"
	"reflect"
	"slices"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/casing"

	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/rules/event"
)

const schemaPath = "#/components/schemas/"

// describeEvents gives the two routes that parse their own bodies a schema for each type of event.
func (s *server) describeEvents() {
	document := s.api.OpenAPI()
	registry := document.Components.Schemas
	anyEvent := &huma.Schema{Description: "A fact or a decision. Its type says what its data is."}
	anyEvent.Discriminator = &huma.Discriminator{PropertyName: "type", Mapping: map[string]string{}}
	for _, eventType := range slices.Sorted(maps.Keys(event.Types)) {
		variant := huma.SchemaFromType(registry, reflect.TypeFor[event.Event]())
		variant.Title = string(eventType)
		variant.Properties["type"].Enum = []any{string(eventType)}
		variant.Properties["data"] = registry.Schema(reflect.TypeOf(event.Types[eventType]()), true, "")
		// A name for each lets a generated client have a type for each, such as OrderPaidEvent.
		name := casing.Camel(string(eventType)) + "Event"
		registry.Map()[name] = variant
		anyEvent.OneOf = append(anyEvent.OneOf, &huma.Schema{Ref: schemaPath + name})
		anyEvent.Discriminator.Mapping[string(eventType)] = schemaPath + name
	}
	registry.Map()["Event"] = anyEvent
	reference := &huma.Schema{Ref: schemaPath + "Event"}
	maxItems := ledger.MaxBatch

	one, batch := document.Paths["/v1/events"].Post, document.Paths["/v1/events/batch"].Post
	one.RequestBody.Content["application/json"].Schema = reference
	alsoAnswers(one, "202", "The fact is held, and will be applied.")
	batch.RequestBody.Content["application/json"].Schema = &huma.Schema{
		Type: huma.TypeObject, Required: []string{"events"}, AdditionalProperties: false,
		Properties: map[string]*huma.Schema{"events": {Type: huma.TypeArray, Items: reference, MaxItems: &maxItems}},
	}
}

// Schema says that a result is a receipt or a problem.
func (Result) Schema(registry huma.Registry) *huma.Schema {
	return &huma.Schema{OneOf: []*huma.Schema{
		registry.Schema(reflect.TypeFor[ledger.Receipt](), true, ""),
		registry.Schema(reflect.TypeFor[Problem](), true, ""),
	}}
}
