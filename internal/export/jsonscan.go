package export

import (
	"errors"
	"strings"

	"github.com/tidwall/gjson"
)

// These functions only find where JSON values begin and end, which no library tells without
// decoding them. gjson validates and decodes whatever is not a plain string.

const maxJSONDepth = 64

var (
	errJSONEnds   = errors.New("the JSON ends in the middle of a value: export the file again")
	errJSONSyntax = errors.New("this is not valid JSON: look for a missing quote, comma or brace")
	errJSONDepth  = errors.New("the JSON is nested more than 64 deep: export plain account records")
	errNotObject  = errors.New("expected a JSON object, one for each row: remove anything else")
)

func skipSpace(text string, at int) int {
	for at < len(text) && text[at] <= ' ' && (text[at] == ' ' || text[at] == '\n' || text[at] == '\r' || text[at] == '\t') {
		at++
	}
	return at
}

// skipToObject passes the space and commas between rows.
func skipToObject(text string, at int) int {
	for at = skipSpace(text, at); at < len(text) && text[at] == ','; {
		at = skipSpace(text, at+1)
	}
	return at
}

// stringEnd returns the offset past the string that opens at text[at].
func stringEnd(text string, at int) (int, error) {
	for {
		n := strings.IndexByte(text[at+1:], '"')
		if n < 0 {
			return 0, errJSONEnds
		}
		at += n + 1
		backslashes := 0
		for text[at-1-backslashes] == '\\' {
			backslashes++
		}
		if backslashes%2 == 0 {
			return at + 1, nil
		}
	}
}

// valueEnd returns the offset past the value at text[at].
func valueEnd(text string, at int) (end int, err error) {
	for depth := 0; at < len(text); {
		switch text[at] {
		case '"':
			if at, err = stringEnd(text, at); err != nil || depth == 0 {
				return at, err
			}
			continue
		case '{', '[':
			if depth++; depth > maxJSONDepth {
				return 0, errJSONDepth
			}
		case '}', ']':
			if depth--; depth <= 0 {
				return at + 1 + depth, nil
			}
		case ',', ' ', '\n', '\r', '\t':
			if depth == 0 {
				return at, nil
			}
		}
		at++
	}
	return 0, errJSONEnds
}

// expect passes space, then one of two bytes, and says which it was.
func expect(text string, at int, either, or byte) (next int, found byte, err error) {
	if at = skipSpace(text, at); at == len(text) {
		return at, 0, errJSONEnds
	}
	if text[at] != either && text[at] != or {
		return at, 0, errJSONSyntax
	}
	return at + 1, text[at], nil
}

// eachMember visits each quoted key of the object at text[at], with where its value starts. visit
// returns where the value ends. On an error, the offset returned is where it was met.
func eachMember(text string, at int, visit func(key string, value int) (int, error)) (int, error) {
	at, found, err := expect(text, at+1, '"', '}')
	for err == nil && found == '"' {
		var keyEnd, next int
		if keyEnd, err = stringEnd(text, at-1); err != nil {
			break
		}
		if next, _, err = expect(text, keyEnd, ':', ':'); err != nil {
			break
		}
		if next, err = visit(text[at-1:keyEnd], skipSpace(text, next)); err != nil {
			break
		}
		if at, found, err = expect(text, next, ',', '}'); found == ',' {
			at, found, err = expect(text, at, '"', '"')
		}
	}
	return at, err
}

// cellOf turns one JSON value into text.
func cellOf(value string) (string, error) {
	switch {
	case value == "null":
		return "", nil
	case value == "true", value == "false":
		return value, nil
	case len(value) > 1 && value[0] == '"' && strings.IndexByte(value, '\\') < 0:
		return value[1 : len(value)-1], nil
	case !gjson.Valid(value):
		return "", errJSONSyntax
	case value[0] == '"':
		return gjson.Parse(value).Str, nil
	default:
		return value, nil // A number stays as written: IDs pass 2^53.
	}
}
