// Package id holds the identifiers that callers choose. They are compared exactly.
package id

import (
	"strings"
	"unicode/utf8"

	"github.com/onefold/onefold/internal/problem"
)

// MaxBytes is the longest identifier.
const MaxBytes = 200

type (
	// Account is the company's own ID for an account.
	Account string
	// Event makes an event safe to send again.
	Event string
	// Order is an order's stable ID, unique across accounts.
	Order string
	// Merge makes a proposal safe to send again.
	Merge string
	// Correction makes an undo or a reconciliation safe to send again.
	Correction string
)

// Check refuses a value that cannot be an identifier. PostgreSQL's text holds neither NUL nor
// broken UTF-8, so no database gets them.
func Check[T ~string](field string, value T) error {
	switch text := string(value); {
	case text == "":
		return problem.Invalid("%s is missing: give a string of 1 to %d bytes", field, MaxBytes)
	case len(text) > MaxBytes:
		return problem.Invalid("%s has %d bytes: shorten it to %d", field, len(text), MaxBytes)
	case !utf8.ValidString(text) || strings.ContainsRune(text, 0):
		return problem.Invalid("%s is not text: send UTF-8 without NUL", field)
	}
	return nil
}

// CheckOptional is Check for a value that may be absent.
func CheckOptional[T ~string](field string, value T) error {
	if value == "" {
		return nil
	}
	return Check(field, value)
}
