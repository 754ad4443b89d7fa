package problem

import (
	"cmp"
	"errors"
	"reflect"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

var strict = json.RejectUnknownMembers(true)

// DecodeJSON reads text, which is the given field of a request or all of it, into target. It
// refuses unknown or repeated names and broken UTF-8. Its error names the field, never the value.
func DecodeJSON[T any](field string, text []byte, target T, options ...json.Options) error {
	err := json.Unmarshal(text, target, append(options, strict)...)
	if err == nil {
		return nil
	}
	if semantic, ok := errors.AsType[*json.SemanticError](err); ok {
		place := fieldAt(field, semantic.JSONPointer)
		if errors.Is(err, json.ErrUnknownName) {
			return Invalid("%s is not a known field: check its spelling, or remove it", place)
		}
		return Invalid("%s has the wrong form: send %s", place, describe(semantic.GoType))
	}
	syntax, ok := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case !ok:
		return Invalid("%s is not JSON: send one JSON object", fieldAt(field, ""))
	case errors.Is(err, jsontext.ErrDuplicateName):
		return Invalid("%s appears twice: send it once", fieldAt(field, syntax.JSONPointer))
	}
	return Invalid("%s is not JSON at byte %d: send one JSON object, in UTF-8", fieldAt(field, ""), syntax.ByteOffset)
}

func fieldAt(field string, pointer jsontext.Pointer) string {
	const maxBytes = 200
	path := strings.TrimPrefix(field+strings.ReplaceAll(string(pointer), "/", "."), ".")
	return cmp.Or(strings.ToValidUTF8(path[:min(len(path), maxBytes)], ""), "the body")
}

func describe(t reflect.Type) string {
	switch {
	case t == nil:
		return "what /openapi.json describes"
	case t == reflect.TypeFor[time.Time]():
		return "an RFC 3339 time, such as 2027-01-31T09:00:00Z"
	case t.Kind() == reflect.String:
		return "a string"
	case t.Kind() == reflect.Bool:
		return "true or false"
	case t.Kind() == reflect.Int64 || t.Kind() == reflect.Int:
		return "a whole number that fits in 64 bits"
	case t.Kind() == reflect.Slice:
		return "an array"
	}
	return "an object"
}
