package export

import "github.com/onefold/onefold/internal/rules/contact"

// Whole reads a field as a whole number that is not negative, and reports whether it had a value.
func (r *Row) Whole(field Field) (number int64, given bool, err error) {
	text := r.Get(field)
	if text == "" {
		return 0, false, nil
	}
	parsed, ok := parseMoney(text, "")
	// A word such as N/A is neither zero nor absent, and a guess would lose or invent value.
	if !ok || parsed < 0 || contact.IsBlank(text) {
		return 0, true, r.Invalid(field, "this is not a whole number of 0 or more: write it like 1200")
	}
	return int64(parsed), true, nil
}
