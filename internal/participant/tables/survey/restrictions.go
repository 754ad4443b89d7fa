package survey

import (
	"slices"

	"github.com/onefold/onefold/internal/participant/tables/catalog"
)

// restrictedStates gives the state that each word for a restriction leads to.
var restrictedStates = map[string]string{
	"ban": "banned", "banned": "banned", "suspend": "suspended", "suspended": "suspended", "suspension": "suspended",
	"blocked": "blocked", "silenced": "silenced", "frozen": "frozen", "locked": "locked", "disabled": "disabled",
}

// RestrictedState returns the restriction that a column is named after, such as "banned", or "".
func RestrictedState(c *catalog.Column) string {
	for _, word := range wordsOf(c.Name) {
		if state := restrictedStates[word]; state != "" {
			return state
		}
	}
	return ""
}

// Restriction reports whether a column seems to say that an account is banned, the more so the greater it is.
func Restriction(c *catalog.Column) bool {
	name := wordsOf(c.Name)
	ordered := c.Kind == catalog.Boolean || c.Kind == catalog.Integer || c.Kind == catalog.Time || c.Kind == catalog.Text && (name.ends("at") || Expiry(c))
	return ordered && RestrictedState(c) != "" && !name.ends("by id count reason")
}

// Expiry reports whether a restriction's column says when it ends.
func Expiry(c *catalog.Column) bool {
	return wordsOf(c.Name).has("until till expire expiry expiration end")
}

// Enabling reports whether a column seems to say that an account may be used.
func Enabling(c *catalog.Column) bool {
	name := slices.DeleteFunc(wordsOf(c.Name), func(word string) bool { return among(word, "is account user") })
	return (c.Kind == catalog.Boolean || c.Kind == catalog.Integer) && among(name.joined(), "active enabled")
}
